package target

import (
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/analysis/availability"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/passes/internal/lists"
	"github.com/spvir/spvir/passes/internal/walk"
	"github.com/spvir/spvir/spec"
)

// ReplicateConstants writes composites that repeat one value as replicated ones.
func ReplicateConstants(job *frame.Job) error {
	c, promoted := job.Module.Context, false
	for op := range job.Op.Walk() {
		switch op.Opcode() {
		case spec.OpConstant:
			promoted = replicateConstant(c, op) || promoted
		case spec.OpSpecConstantComposite:
			promoted = replicateSpecConstant(c, op) || promoted
		}
	}
	if required, stated := availability.Requires(job.Op); stated && promoted {
		required.Capabilities = lists.Union(required.Capabilities, []spec.Capability{spec.CapabilityReplicatedCompositesEXT})
		required.Extensions = lists.Union(required.Extensions, []string{"SPV_EXT_replicated_composites"})
		job.Op.SetAttr(c, availability.RequiresAttr, c.VCEAttr(required))
	}
	return nil
}

func replicateConstant(c *ir.Context, op *ir.Op) bool {
	part, repeats := repeatedPart(c, op.Attr("value"), op.Type())
	if !repeats || walk.InSpecConstantOp(op) || needsPlainConstant(op.Result()) {
		return false
	}
	op.SetInfo(dialect.Info(spec.OpConstantCompositeReplicateEXT))
	op.SetAttr(c, "value", part)
	return true
}

// repeatedPart returns the innermost part that value is made of alone, and whether it is there more than once.
func repeatedPart(c *ir.Context, value *ir.Attr, t *ir.Type) (part *ir.Attr, repeats bool) {
	switch {
	case value.IsSplat() && value.Len() > 1:
		return c.NumberAttr(value.Type().Elem(), value.BitsAt(0)), true
	case t.Kind() == ir.TypeStruct || t.Elem() == nil || !allEqual(value.Elems()):
		return value, false
	}
	part, repeats = repeatedPart(c, value.Elems()[0], t.Elem())
	return part, repeats || value.Len() > 1
}

func allEqual(attrs []*ir.Attr) bool {
	return len(attrs) > 0 && slices.Equal(attrs[1:], attrs[:len(attrs)-1])
}

// needsPlainConstant reports whether a user may insist on OpConstantComposite, as reading a subpass does.
func needsPlainConstant(v *ir.Value) bool {
	for use := range v.Uses() {
		row := opdef.Of(use.Op())
		if row.Syntax == opdef.SyntaxUniform || row.Inst != nil && row.Inst.Class == spec.ClassImage {
			return true
		}
	}
	return false
}

func replicateSpecConstant(c *ir.Context, op *ir.Op) bool {
	// Drivers find the workgroup size by its instruction.
	parts := op.Attr("constituents").Elems()
	if len(parts) < 2 || !allEqual(parts) || parts[0].Kind() != ir.AttrSymbol || op.Attr("built_in") != nil {
		return false
	}
	op.SetInfo(dialect.Info(spec.OpSpecConstantCompositeReplicateEXT))
	op.SetAttrs(c.With(c.With(op.Attrs(), "constituents", nil), "constituent", parts[0]))
	return true
}
