package dialect

import (
	"errors"
	"fmt"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
)

// foreignOp starts the row of an op from one of the dialects that surround SPIR-V in MLIR.
func foreignOp(name string, traits ir.Traits, fields ...field) row {
	r := mlirOp("", traits, fields...).custom()
	r.Name = name
	return r
}

func foreignRow(name string) row {
	visibility := optional(attr("sym_visibility", stringAttr))
	inputs, results := variadic(value("inputs", anyType)), variadic(value("results", anyType))
	noInline := optional(attr("no_inline", anyAttr))
	switch name {
	case "builtin.module":
		return foreignOp(name, ir.Isolated|ir.SymbolTable, optional(symbolName), visibility).region()
	case "builtin.unrealized_conversion_cast":
		return foreignOp(name, ir.Pure, inputs).returns(results).
			format("{$inputs : type($inputs)} to type($results) attr-dict")
	case "func.func":
		return foreignOp(name, functionLike, symbolName, functionType, visibility, argAttrs, resultAttrs, noInline).region().
			verify(verifyVisibility, verifySignature, verifySignatureAttrs)
	case "func.return":
		return foreignOp(name, ir.Terminator, inputs).format("attr-dict{ $inputs : type($inputs)}").verify(verifyFuncReturn)
	case "func.call":
		return foreignOp(name, 0, attr("callee", symbolAttr), inputs, argAttrs, resultAttrs, noInline).returns(results).
			verify(verifyFuncCall)
	case "func.call_indirect":
		return foreignOp(name, 0, value("callee", ofKind("function type", ir.TypeFunction)), inputs,
			argAttrs, resultAttrs).returns(results).verify(verifyIndirectCall)
	case "func.constant":
		return foreignOp(name, constantLike, attr("value", symbolAttr)).returns(value("result", anyType)).
			format("attr-dict $value : type($result)").verify(verifyFuncConstant)
	case "arith.constant":
		return foreignOp(name, constantLike, attr("value", anyAttr)).returns(value("result", anyType)).
			verify(verifyArithConstant)
	case "ub.poison":
		return foreignOp(name, constantLike, optional(attr("value", anyAttr))).returns(value("result", anyType)).
			format("attr-dict : type($result)")
	case "gpu.module":
		return foreignOp(name, ir.Isolated|ir.SymbolTable, symbolName, optional(attr("targets", arrayAttr))).region()
	}
	return row{}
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
	if function.Opcode() != OpFuncFunc {
		return errors.New("expects parent op 'func.func'")
	}
	if signature(function) == nil {
		return nil
	}
	results := signature(function).Results()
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
	if scope.Symbols[name].Opcode() != OpFuncFunc {
		return fmt.Errorf("'%s' does not reference a valid function", name)
	}
	if t := signature(scope.Symbols[name]); t != nil {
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
	case scope.Symbols[name].Opcode() != OpFuncFunc:
		return fmt.Errorf("reference to undefined function '%s'", name)
	case signature(scope.Symbols[name]) != op.Type():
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
