package passes

import (
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func isGlobalVariable(op *ir.Op) bool {
	return op.Opcode() == dialect.OpGlobalVariable || op.Opcode() == spec.OpUntypedVariableKHR
}

// isPrivate reports whether op is a symbol that nothing outside the text can name.
func isPrivate(op *ir.Op) bool {
	visibility := op.Attr("sym_visibility").Text()
	return (visibility == "private" || visibility == "nested") && !op.Has(ir.Unregistered) && !isExported(op)
}

func isExported(op *ir.Op) bool {
	_, kind, linked := linkageOf(op)
	return linked && kind != spec.LinkageTypeImport
}

// linkageOf returns the name that a function or a variable is linked by, and how.
func linkageOf(op *ir.Op) (name string, kind spec.LinkageType, linked bool) {
	linkage := op.Attr("linkage_attributes")
	return linkage.Get("linkage_name").Text(), spec.LinkageType(linkage.Get("linkage_type").Enum()), linkage != nil
}

func withoutNames(c *ir.Context, op *ir.Op) *ir.Attr {
	return c.With(c.With(op.Attrs(), "sym_name", nil), opdef.Name, nil)
}

// addressesByVariable returns the addressof ops in a module.
func addressesByVariable(module *ir.Op) map[string][]*ir.Op {
	addresses := map[string][]*ir.Op{}
	for op := range module.Walk() {
		if op.Opcode() == dialect.OpAddressOf {
			name := op.Attr("variable").Text()
			addresses[name] = append(addresses[name], op)
		}
	}
	return addresses
}

func isCall(op *ir.Op) bool {
	return op.Opcode() == spec.OpFunctionCall || op.Opcode() == dialect.OpFuncCall
}

func calledBy(call *ir.Op, symbols map[string]*ir.Op) *ir.Op {
	if name := call.Attr("callee"); len(name.Elems()) == 0 {
		return symbols[name.Text()]
	}
	return nil
}
