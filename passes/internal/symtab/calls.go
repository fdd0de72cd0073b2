package symtab

import (
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func IsCall(op *ir.Op) bool {
	return op.Opcode() == spec.OpFunctionCall || op.Opcode() == dialect.OpFuncCall
}

func CalledBy(call *ir.Op, symbols map[string]*ir.Op) *ir.Op {
	if name := call.Attr("callee"); len(name.Elems()) == 0 {
		return symbols[name.Text()]
	}
	return nil
}

func IsReturn(op *ir.Op) bool {
	return op.Opcode() == spec.OpReturn || op.Opcode() == spec.OpReturnValue || op.Opcode() == dialect.OpFuncReturn
}

func FitsSignature(call, function *ir.Op) bool {
	signature := function.Attr("function_type").Type()
	results := make([]*ir.Type, call.NumResults())
	for i, result := range call.Results() {
		results[i] = result.Type()
	}
	isOf := func(v *ir.Value, t *ir.Type) bool { return v.Type() == t }
	return slices.Equal(results, signature.Results()) && slices.EqualFunc(call.AppendOperands(nil), signature.Inputs(), isOf)
}
