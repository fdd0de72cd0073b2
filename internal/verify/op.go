package verify

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// check returns the first thing that is wrong with op itself, in the order MLIR finds them.
func (v *verifier) check(op *ir.Op, row *opdef.Row) error {
	if err := checkDialectAttrs(op); err != nil {
		return err
	}
	if err := checkInSPIRVModule(op); err != nil || op.Has(ir.Unregistered) {
		return err
	}
	if err := checkCounts(op, row); err != nil {
		return err
	}
	if err := checkAttrFields(op, row); err != nil {
		return err
	}
	typeErr := checkTypes(op, row)
	if typeErr != nil && !opdef.TouchesUnmodelledType(op) {
		return typeErr
	}
	if err := v.checkPlace(op); err != nil {
		return err
	}
	if err := checkEdges(op); err != nil {
		return err
	}
	if v.scope.Context.TypesUseSymbols() {
		if err := v.checkTypeSymbols(op); err != nil {
			return err
		}
	}
	if row.Syntax == opdef.SyntaxUniform {
		return v.checkArguments(op, row)
	}
	if typeErr != nil {
		return nil // the rules rely on the constraints
	}
	return v.checkRules(op, row)
}

func (v *verifier) checkRules(op *ir.Op, row *opdef.Row) error {
	if row.Verify != nil {
		if err := row.Verify(op, &v.scope); err != nil {
			if op.Has(ir.Terminator|ir.ConstantLike) || !opdef.TouchesUnmodelledType(op) {
				return err
			}
			return nil
		}
	}
	if row.Refuse == nil || op.Attr(opdef.SpecRules) != nil {
		return nil
	}
	err := row.Refuse(op, &v.scope)
	if err != nil && v.options.Translated {
		v.refused = append(v.refused, op)
		return nil
	}
	return err
}

// checkInSPIRVModule keeps other dialects out of a spirv.module and its functions.
func checkInSPIRVModule(op *ir.Op) error {
	if strings.HasPrefix(op.Name(), "spirv.") {
		return nil
	}
	switch parent := op.Parent(); {
	case parent.Opcode() == opdef.OpModule:
		return opdef.Faultf(op, "'spirv.module' can only contain spirv.* ops")
	case parent.Opcode() == spec.OpFunction && parent.Parent().Opcode() == opdef.OpModule:
		return opdef.Faultf(op, "functions in 'spirv.module' can only contain spirv.* ops")
	}
	return nil
}

func checkCounts(op *ir.Op, row *opdef.Row) error {
	if regions := len(op.Regions()); regions != row.Regions {
		return errors.New([...]string{"requires zero regions", "requires one region"}[row.Regions])
	}
	switch results, quantifier := op.NumResults(), row.Result.Quantifier; {
	case row.Result.Name == "" && results > 0:
		return errors.New("requires zero results")
	case row.Result.Name != "" && quantifier == spec.One && results != 1:
		return errors.New("requires one result")
	case quantifier == spec.Optional && results > 1:
		return fmt.Errorf("result group starting at #0 requires 0 or 1 element, but found %d", results)
	}
	switch edges := len(op.Edges()); {
	case edges == row.Edges || row.Edges == opdef.AnyEdges && edges > 0:
	case row.Edges == opdef.AnyEdges:
		return errors.New("requires at least 1 successors but found 0")
	case row.Edges == 1:
		return fmt.Errorf("requires 1 successor but found %d", edges)
	default:
		return fmt.Errorf("requires %d successors but found %d", row.Edges, edges)
	}
	return opdef.CheckOperandCount(op.NumOwnOperands(), row.Shape())
}

func checkAttrFields(op *ir.Op, row *opdef.Row) error {
	for _, field := range row.Shape().Attrs {
		switch value := op.Attr(field.Name); {
		case value == nil && field.Quantifier == spec.One:
			return fmt.Errorf("requires attribute '%s'", field.Name)
		case value != nil && !field.Attr.Allows(value):
			return fmt.Errorf("attribute '%s' failed to satisfy constraint: %s", field.Name, field.Attr.Summary)
		}
	}
	return nil
}

func checkTypes(op *ir.Op, row *opdef.Row) error {
	shape, count := row.Shape(), op.NumOwnOperands()
	for i, field := range shape.Operands {
		for at, end := shape.Span(i, count); at < end; at++ {
			if t := op.Operand(at).Type(); !field.Type.Accepts(t) {
				return wrongType("operand", at, field, t)
			}
		}
	}
	for at := range op.NumResults() {
		if t := op.ResultAt(at).Type(); !row.Result.Type.Accepts(t) {
			return wrongType("result", at, &row.Result, t)
		}
	}
	return nil
}

func wrongType(what string, index int, f *opdef.Field, t *ir.Type) error {
	summary := f.Type.Summary
	if f.Quantifier == spec.Variadic {
		summary = "variadic of " + summary
	}
	return fmt.Errorf("%s #%d must be %s, but got '%s'", what, index, summary, t)
}

func (v *verifier) checkPlace(op *ir.Op) error {
	switch {
	case op.Has(ir.InFunction) && v.scope.Function == nil && op.Parent().Opcode() != spec.OpSpecConstantOp:
		return errors.New("failed to verify that op must appear in a function-like op's block")
	case op.Has(ir.InModule) && !op.Parent().Has(ir.SymbolTable):
		return errors.New("failed to verify that op must appear in a module-like op's block")
	case op.Has(ir.Terminator) && op.Next() != nil:
		return errors.New("must be the last operation in the parent block")
	case op.Has(ir.SymbolTable) && op.Region().First() != op.Region().Last():
		return errors.New("expects region #0 to have 0 or 1 blocks")
	}
	return nil
}
