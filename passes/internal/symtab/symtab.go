// Package symtab answers questions about the symbols and entry points of a module, and renames them.
package symtab

import (
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// IsGlobalVariable reports whether op declares one, with or without a typed pointer.
func IsGlobalVariable(op *ir.Op) bool {
	return op.Opcode() == dialect.OpGlobalVariable || op.Opcode() == spec.OpUntypedVariableKHR
}

// IsPrivate reports whether op is a symbol that nothing outside the text can name.
func IsPrivate(op *ir.Op) bool {
	visibility := op.Attr("sym_visibility").Text()
	return (visibility == "private" || visibility == "nested") && !op.Has(ir.Unregistered) && !IsExported(op)
}

// IsExported reports whether other modules may link to op.
func IsExported(op *ir.Op) bool {
	_, kind, linked := LinkageOf(op)
	return linked && kind != spec.LinkageTypeImport
}

// LinkageOf returns the name that a function or a variable is linked by, and how.
func LinkageOf(op *ir.Op) (name string, kind spec.LinkageType, linked bool) {
	linkage := op.Attr("linkage_attributes")
	return linkage.Get("linkage_name").Text(), spec.LinkageType(linkage.Get("linkage_type").Enum()), linkage != nil
}

// WithoutNames returns the attributes of op but for its symbol and its debug name.
func WithoutNames(c *ir.Context, op *ir.Op) *ir.Attr {
	return c.With(c.With(op.Attrs(), "sym_name", nil), opdef.Name, nil)
}
