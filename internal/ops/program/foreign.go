package program

import (
	"errors"
	"fmt"

	"github.com/spvir/spvir/internal/opdef"
	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
)

// foreignOp starts the row of an op from one of the dialects that surround SPIR-V in MLIR.
func foreignOp(name string, traits ir.Traits, fields ...Field) Row {
	r := MlirOp("", traits, fields...).Custom()
	r.Name = name
	return r
}

// ForeignRow makes the row of an op whose name does not begin with "spirv.".
func ForeignRow(name string) Row {
	visibility := Optional(Attr("sym_visibility", StringAttr))
	inputs, results := Variadic(Value("inputs", AnyType)), Variadic(Value("results", AnyType))
	noInline := Optional(Attr("no_inline", AnyAttr))
	switch name {
	case "builtin.module":
		return foreignOp(name, ir.Isolated|ir.SymbolTable, Optional(symbolName), visibility).Region()
	case "builtin.unrealized_conversion_cast":
		return foreignOp(name, ir.Pure, inputs).Returns(results).
			Format("{$inputs : type($inputs)} to type($results) attr-dict")
	case "func.func":
		return foreignOp(name, functionLike, symbolName, functionType, visibility, argAttrs, resultAttrs, noInline).Region().
			Verify(verifyVisibility, verifySignature, verifySignatureAttrs)
	case "func.return":
		return foreignOp(name, ir.Terminator, inputs).Format("attr-dict{ $inputs : type($inputs)}").Verify(verifyFuncReturn)
	case "func.call":
		return foreignOp(name, 0, Attr("callee", SymbolAttr), inputs, argAttrs, resultAttrs, noInline).Returns(results).
			Verify(verifyFuncCall)
	case "func.call_indirect":
		return foreignOp(name, 0, Value("callee", OfKind("function type", ir.TypeFunction)), inputs,
			argAttrs, resultAttrs).Returns(results).Verify(verifyIndirectCall)
	case "func.constant":
		return foreignOp(name, constantLike, Attr("value", SymbolAttr)).Returns(Value("result", AnyType)).
			Format("attr-dict $value : type($result)").Verify(verifyFuncConstant)
	case "arith.constant":
		return foreignOp(name, constantLike, Attr("value", AnyAttr)).Returns(Value("result", AnyType)).
			Verify(verifyArithConstant)
	case "ub.poison":
		return foreignOp(name, constantLike, Optional(Attr("value", AnyAttr))).Returns(Value("result", AnyType)).
			Format("attr-dict : type($result)")
	case "gpu.module":
		return foreignOp(name, ir.Isolated|ir.SymbolTable, symbolName, Optional(Attr("targets", ArrayAttr))).Region()
	}
	return Row{}
}

func verifyVisibility(op *ir.Op, _ *opdef.Scope) error {
	switch visibility := op.Attr("sym_visibility"); {
	case !op.Parent().Has(ir.SymbolTable|ir.Unregistered) && op.Parent() != nil:
		return errors.New("symbol's parent must have the SymbolTable trait")
	case visibility == nil || visibility.Text() == "public":
		if op.Body() == nil {
			return errors.New("symbol declaration cannot have public visibility")
		}
	case visibility.Text() != "private" && visibility.Text() != "nested":
		return fmt.Errorf(`visibility expected to be one of ["public", "private", "nested"], but got %s`, visibility)
	}
	return nil
}

func verifyFuncReturn(op *ir.Op, _ *opdef.Scope) error {
	function := op.Parent()
	if function.Opcode() != opdef.OpFuncFunc {
		return errors.New("expects parent op 'func.func'")
	}
	if opdef.Signature(function) == nil {
		return nil
	}
	results := opdef.Signature(function).Results()
	if op.NumOperands() != len(results) {
		return fmt.Errorf("has %d operands, but enclosing function (@%s) returns %d", op.NumOperands(), function.SymbolName(), len(results))
	}
	for i, operand := range op.Operands() {
		if operand.Type() != results[i] {
			return opdef.Faultf(op, "type of return operand %d ('%s') doesn't match function result type ('%s') in function @%s",
				i, operand.Type(), results[i], function.SymbolName())
		}
	}
	return nil
}

func verifyFuncCall(op *ir.Op, scope *opdef.Scope) error {
	name := op.Attr("callee").Text()
	if scope.Symbols[name].Opcode() != opdef.OpFuncFunc {
		return fmt.Errorf("'%s' does not reference a valid function", name)
	}
	if t := opdef.Signature(scope.Symbols[name]); t != nil {
		return checkFuncCall(op, 0, t)
	}
	return nil
}

func verifyIndirectCall(op *ir.Op, _ *opdef.Scope) error {
	return checkFuncCall(op, 1, op.Operand(0).Type())
}

func checkFuncCall(op *ir.Op, firstInput int, callee *ir.Type) error {
	if op.NumOperands()-firstInput != len(callee.Inputs()) {
		return errors.New("incorrect number of operands for callee")
	}
	if err := checkCallOperands(op, firstInput, callee); err != nil {
		return err
	}
	if op.NumResults() != len(callee.Results()) {
		return errors.New("incorrect number of results for callee")
	}
	for i, result := range op.Results() {
		if result.Type() != callee.Results()[i] {
			return fmt.Errorf("result type mismatch at index %d", i)
		}
	}
	return nil
}

func verifyFuncConstant(op *ir.Op, scope *opdef.Scope) error {
	switch name := op.Attr("value").Text(); {
	case scope.Symbols[name].Opcode() != opdef.OpFuncFunc:
		return fmt.Errorf("reference to undefined function '%s'", name)
	case opdef.Signature(scope.Symbols[name]) != op.Type():
		return errors.New("reference to function with mismatched type")
	}
	return nil
}

func verifyArithConstant(op *ir.Op, _ *opdef.Scope) error {
	switch t := op.Type(); {
	case op.Attr("value").Type() != t:
		return errors.New("failed to verify that all of {value, result} have same type")
	case t.Scalar().IsInt() && t.Scalar().Sign() != ir.Signless:
		return errors.New("integer return type must be signless")
	}
	return nil
}
