// Package implied holds the two things that MLIR changes as it serializes, on which text written
// for it relies. The attribute opdef.SpecRules says that an op is meant as it stands.
package implied

import (
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/analysis/layout"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// NeedsBlock reports whether op is a buffer variable whose struct is to get the Block
// decoration that it lacks.
func NeedsBlock(op *ir.Op) bool {
	t := op.Attr("type").Type()
	if op.Opcode() != dialect.OpGlobalVariable || op.Attr(opdef.SpecRules) != nil || t.Kind() != ir.TypePointer {
		return false
	}
	switch t.Storage() {
	case spec.StorageClassUniform, spec.StorageClassStorageBuffer, spec.StorageClassPushConstant:
		return len(t.Elem().Members()) > 0 && !layout.IsBlock(t.Elem())
	}
	return false
}

// IsVacant reports whether a block is left out: it is one of a function's own, nothing names
// it, and it holds only a plain spirv.Unreachable.
func IsVacant(block *ir.Block) bool {
	op := block.First()
	if op.Opcode() != spec.OpUnreachable || op.Attrs() != nil || block.Parent().Opcode() != spec.OpFunction {
		return false
	}
	for range block.References() {
		return false
	}
	return block.Prev() != nil && block.Name == "" && block.Attrs == nil
}

// MarkAsWritten keeps the encoder from changing a module that was decoded.
func MarkAsWritten(m *ir.Module) {
	for op := range m.Root.Body().Ops() {
		if NeedsBlock(op) {
			op.SetAttr(m.Context, opdef.SpecRules, m.Context.UnitAttr())
		}
		for block := op.Body(); block != nil; block = block.Next() {
			if IsVacant(block) {
				block.First().SetAttr(m.Context, opdef.SpecRules, m.Context.UnitAttr())
			}
		}
	}
}
