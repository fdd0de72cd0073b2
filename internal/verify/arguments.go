package verify

import (
	"errors"
	"fmt"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// checkArguments checks an op whose row was made from the grammar against its instruction.
func (v *verifier) checkArguments(op *ir.Op, row *opdef.Row) error {
	if err := checkUniformResult(op, row); err != nil {
		return err
	}
	list := op.Attr(opdef.Arguments)
	arguments, values := list.Elems(), 0
	if list == nil {
		unit := v.scope.Context.UnitAttr()
		arguments = make([]*ir.Attr, 0, 16)
		for range op.NumOperands() {
			arguments = append(arguments, unit)
		}
	}
	v.cursor.Reset(row.Inst.Operands)
	for i, argument := range arguments {
		kind := v.cursor.Next()
		if kind == spec.KindNone {
			return fmt.Errorf("has %d operands, but takes only %d", len(arguments), i)
		}
		if err := opdef.CheckArgument(argument, kind, &v.scope); err != nil {
			return fmt.Errorf("operand #%d %w", i, err)
		}
		if stream.IsEnum(kind) && !v.cursor.Enum(kind, argument.Enum()) {
			return fmt.Errorf("operand #%d is the unknown %s %d", i, kind, argument.Enum())
		}
		if argument.Kind() == ir.AttrUnit {
			values++
		}
	}
	if missing := v.cursor.Missing(); missing != nil {
		return fmt.Errorf("lacks the operand '%s'", missing.Name)
	}
	if values != op.NumOperands() {
		return fmt.Errorf("expected %d operands, but found %d", values, op.NumOperands())
	}
	return nil
}

func checkUniformResult(op *ir.Op, row *opdef.Row) error {
	switch isSymbol := op.Attr("sym_name") != nil; {
	case !isSymbol && op.Attr("type") != nil:
		return errors.New("has a 'type' attribute but defines no symbol")
	case isSymbol && row.Result.Name == "":
		return errors.New("has no result to be a symbol")
	case isSymbol && (op.NumResults() > 0 || !op.Parent().Has(ir.SymbolTable)):
		return errors.New("can define a symbol only in a module-like op's block, and then no value")
	}
	return nil
}
