package program

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func graphRow(name string) Row {
	if !strings.HasPrefix(name, "ARM.Graph") {
		return Row{}
	}
	boolAttr := &opdef.AttrConstraint{Summary: "bool attribute", Kind: ir.AttrInt,
		Accepts: func(a *ir.Attr) bool { return a.Type().IsBool() }}
	graphs := ByExtension(spec.V1_0, "SPV_ARM_graph", spec.CapabilityGraphARM)
	graphs.Extensions = append(graphs.Extensions, "SPV_ARM_tensors")
	switch name {
	case "ARM.Graph":
		return MlirOp(name, functionLike|ir.InModule, functionType, argAttrs, resultAttrs, Optional(Attr("entry_point", boolAttr)), symbolName).
			Region().Custom().Verify(verifyGraphType, verifySignature, verifySignatureAttrs).Available(graphs)
	case "ARM.GraphConstant":
		return MlirOp(name, constantLike, Literal("graph_constant_id", I32Attr)).
			Returns(Value("output", TensorType)).Format("attr-dict : type($output)").Verify(verifyInGraph).Available(graphs)
	case "ARM.GraphEntryPoint":
		return MlirOp(name, ir.InModule, Attr("fn", SymbolAttr), Optional(Attr("name", StringAttr)),
			Attr("interface", SymbolArrayAttr)).Custom().Available(graphs)
	case "ARM.GraphOutputs":
		return MlirOp(name, ir.Terminator, Variadic(Value("value", Widened(TensorType, isTensors)))).
			Format("$value attr-dict : type($value)").Verify(verifyInGraph, verifyGraphOutputs).Available(graphs)
	}
	return Row{}
}

// isTensors takes in the arrays of tensors that the specification has, and MLIR lacks.
func isTensors(t *ir.Type) bool {
	for t.Kind() == ir.TypeArray || t.Kind() == ir.TypeRuntimeArray {
		t = t.Elem()
	}
	return t.Kind() == ir.TypeTensorARM
}

func verifyGraphType(op *ir.Op, _ *opdef.Scope) error {
	t := opdef.Signature(op)
	if len(t.Results()) == 0 {
		return errors.New("there should be at least one result")
	}
	for i, input := range t.Inputs() {
		if !isTensors(input) {
			return fmt.Errorf("type of argument #%d must be a TensorArmType, but got '%s'", i, input)
		}
	}
	for i, result := range t.Results() {
		if !isTensors(result) {
			return fmt.Errorf("type of result #%d must be a TensorArmType, but got '%s'", i, result)
		}
	}
	return nil
}

func verifyInGraph(_ *ir.Op, scope *opdef.Scope) error {
	if scope.Function.Opcode() != spec.OpGraphARM {
		return errors.New("failed to verify that op must appear in a spirv.ARM.Graph op's block")
	}
	return nil
}

func verifyGraphOutputs(op *ir.Op, scope *opdef.Scope) error {
	t := opdef.Signature(scope.Function)
	if t == nil {
		return nil
	}
	if scope.Function.Attr(opdef.SpecRules) != nil {
		if op.NumOperands() > 0 || slices.ContainsFunc(scope.Function.Body().Args(), (*ir.Value).IsUsed) {
			return errors.New("ends a graph that lists its inputs and outputs as ops, and so must have no operands, and its arguments no uses")
		}
		return nil
	}
	if len(t.Results()) != op.NumOperands() {
		return fmt.Errorf("is returning %d value(s) but enclosing spirv.ARM.Graph requires %d result(s)", op.NumOperands(), len(t.Results()))
	}
	for i, output := range op.Operands() {
		if output.Type() != t.Results()[i] {
			return opdef.Faultf(op, "type of return operand %d ('%s') doesn't match graph result type ('%s') in graph @%s",
				i, output.Type(), t.Results()[i], scope.Function.SymbolName())
		}
	}
	return nil
}
