package symtab

import (
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/analysis/symbols"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// CalleeName returns the function of its own symbol table that op calls, or "".
func CalleeName(op *ir.Op) string {
	if name := op.Attr("callee"); symbols.IsCall(op) && len(name.Elems()) == 0 {
		return name.Text()
	}
	return ""
}

// IsReturn reports whether op goes back to the caller.
func IsReturn(op *ir.Op) bool {
	return op.Opcode() == spec.OpReturn || op.Opcode() == spec.OpReturnValue || op.Opcode() == dialect.OpFuncReturn
}

// FitsSignature reports whether a call passes and takes the very types that a function has.
func FitsSignature(call, function *ir.Op) bool {
	signature := function.Attr("function_type").Type()
	results := make([]*ir.Type, call.NumResults())
	for i, result := range call.Results() {
		results[i] = result.Type()
	}
	isOf := func(v *ir.Value, t *ir.Type) bool { return v.Type() == t }
	return slices.Equal(results, signature.Results()) && slices.EqualFunc(call.AppendOperands(nil), signature.Inputs(), isOf)
}
