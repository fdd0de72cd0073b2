package program

import (
	"errors"
	"fmt"

	"github.com/spvir/spvir/internal/opdef"
	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

const functionLike = ir.FunctionLike | ir.Isolated

var (
	dictArrayAttr = ArrayOf("Array of dictionary attributes", func(a *ir.Attr) bool { return a.Kind() == ir.AttrDict })
	argAttrs      = Optional(Attr("arg_attrs", dictArrayAttr))
	resultAttrs   = Optional(Attr("res_attrs", dictArrayAttr))
	functionType  = Attr("function_type", &opdef.AttrConstraint{Summary: "type attribute of function type", Kind: ir.AttrType,
		Accepts: func(a *ir.Attr) bool { return a.Type().Kind() == ir.TypeFunction }})
)

func functionRow(name string) Row {
	switch name {
	case "func":
		return MlirOp(name, functionLike|ir.InModule, functionType, argAttrs, resultAttrs, symbolName,
			Attr("function_control", EnumAttr(spec.KindFunctionControl)), linkage).Region().Custom().
			Verify(verifyOneResult, verifySignature).Refuse(refuseUndecoratedPointers).VerifyRegions(verifySignatureAttrs)
	case "FunctionCall":
		return MlirOp(name, ir.InFunction, ID("callee", SymbolAttr), Variadic(Value("arguments", SpirvType)), argAttrs, resultAttrs).
			Returns(Optional(Value("return_value", SpirvType))).Custom().Verify(verifyFunctionCall)
	case "Return":
		return MlirOp(name, ir.InFunction|ir.Terminator).Format("attr-dict").Verify(verifyReturn)
	case "ReturnValue":
		return MlirOp(name, ir.InFunction|ir.Terminator, Value("value", SpirvType)).Format("$value attr-dict : type($value)").
			Verify(verifyReturnValue)
	}
	return Row{}
}

func verifyOneResult(op *ir.Op, _ *opdef.Scope) error {
	if len(opdef.Signature(op).Results()) > 1 {
		return errors.New("cannot have more than one result")
	}
	return nil
}

// verifySignature checks that a function's attributes and body agree with its type.
func verifySignature(op *ir.Op, _ *opdef.Scope) error {
	inputs, results := opdef.Signature(op).Inputs(), opdef.Signature(op).Results()
	if attrs := op.Attr("arg_attrs"); attrs != nil && len(attrs.Elems()) != len(inputs) {
		return fmt.Errorf("expects argument attribute array to have the same number of elements as the number of "+
			"function arguments, got %d, but expected %d", len(attrs.Elems()), len(inputs))
	}
	if attrs := op.Attr("res_attrs"); attrs != nil && len(attrs.Elems()) != len(results) {
		return fmt.Errorf("expects result attribute array to have the same number of elements as the number of "+
			"function results, got %d, but expected %d", len(attrs.Elems()), len(results))
	}
	if op.Body() == nil {
		return nil
	}
	args := op.Body().Args()
	if len(args) != len(inputs) {
		return fmt.Errorf("entry block must have %d arguments to match function signature", len(inputs))
	}
	for i, arg := range args {
		if arg.Type() != inputs[i] {
			return fmt.Errorf("type of entry block argument #%d('%s') must match the type of the corresponding argument "+
				"in function signature('%s')", i, arg.Type(), inputs[i])
		}
	}
	return nil
}

// refuseUndecoratedPointers wants each physical pointer to say whether it aliases.
func refuseUndecoratedPointers(op *ir.Op, _ *opdef.Scope) error {
	isPhysical := func(t *ir.Type) bool {
		return t.Kind() == ir.TypePointer && t.Storage() == spec.StorageClassPhysicalStorageBuffer
	}
	attrs := op.Attr("arg_attrs").Elems()
	for i, t := range opdef.Signature(op).Inputs() {
		has := func(decoration spec.Decoration) bool {
			if attrs == nil {
				return false
			}
			single := attrs[i].Get("spirv.decoration")
			return single != nil && spec.Decoration(single.Enum()) == decoration || attrs[i].Get("spirv."+decoration.AttrName()) != nil
		}
		switch {
		case t.Kind() != ir.TypePointer:
		case isPhysical(t.Elem()):
			if !has(spec.DecorationAliasedPointer) && !has(spec.DecorationRestrictPointer) {
				return errors.New("with a pointer points to a physical buffer pointer must be decorated either 'AliasedPointer' or 'RestrictPointer'")
			}
		case isPhysical(t) || t.Elem().Kind() == ir.TypeArray && isPhysical(t.Elem().Elem()):
			if !has(spec.DecorationAliased) && !has(spec.DecorationRestrict) {
				return errors.New("with physical buffer pointer must be decorated either 'Aliased' or 'Restrict'")
			}
		}
	}
	return nil
}

func verifyFunctionCall(op *ir.Op, scope *opdef.Scope) error {
	name := op.Attr("callee").Text()
	callee := scope.Symbols[name]
	if callee.Opcode() != spec.OpFunction {
		return fmt.Errorf("callee function '%s' not found in nearest symbol table", name)
	}
	t := opdef.Signature(callee)
	if t == nil {
		return nil // the callee's own fault
	}
	if len(t.Inputs()) != op.NumOperands() {
		return fmt.Errorf("has incorrect number of operands for callee: expected %d, but provided %d", len(t.Inputs()), op.NumOperands())
	}
	if err := checkCallOperands(op, 0, t); err != nil {
		return err
	}
	if len(t.Results()) != op.NumResults() {
		return fmt.Errorf("has incorrect number of results has for callee: expected %d, but provided %d", len(t.Results()), op.NumResults())
	}
	if op.NumResults() == 1 && op.Type() != t.Results()[0] {
		return fmt.Errorf("result type mismatch: expected '%s', but provided '%s'", t.Results()[0], op.Type())
	}
	return nil
}

// checkCallOperands compares the operands from first on with the inputs of a function type.
func checkCallOperands(call *ir.Op, first int, callee *ir.Type) error {
	for i, input := range callee.Inputs() {
		if found := call.Operand(first + i).Type(); found != input {
			return fmt.Errorf("operand type mismatch: expected operand type '%s', but provided '%s' for operand number %d", input, found, i)
		}
	}
	return nil
}

// returnedBy gives the type of the spirv.func around an op. MLIR lets spirv.Return end any other function.
func returnedBy(scope *opdef.Scope) *ir.Type {
	if scope.Function.Opcode() != spec.OpFunction {
		return nil
	}
	return opdef.Signature(scope.Function)
}

func verifyReturn(_ *ir.Op, scope *opdef.Scope) error {
	if t := returnedBy(scope); t != nil && len(t.Results()) > 0 {
		return errors.New("cannot be used in functions returning value")
	}
	return nil
}

func verifyReturnValue(op *ir.Op, scope *opdef.Scope) error {
	switch t, found := returnedBy(scope), op.Operand(0).Type(); {
	case t == nil:
	case len(t.Results()) != 1:
		return fmt.Errorf("returns 1 value but enclosing function requires %d results", len(t.Results()))
	case found != t.Results()[0]:
		return fmt.Errorf(" return value's type ('%s') mismatch with function's result type ('%s')", found, t.Results()[0])
	}
	return nil
}
