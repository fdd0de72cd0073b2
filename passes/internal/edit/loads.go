package edit

import (
	"github.com/spvir/spvir/internal/ops"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// ReplaceRead erases a load or an extract, and hands its uses to a value that it is known to give. More precision
// than the decorations ask for does no harm, but NonUniform must stay.
func ReplaceRead(b *ir.Builder, read *ir.Op, v *ir.Value, decorations *ir.Attr) {
	const nonUniform = "non_uniform"
	if op, said := v.Op(), decorations.Get(nonUniform); said != nil && (op == nil || op.Attr(nonUniform) == nil && !op.Has(ir.ConstantLike)) {
		b.At(read)
		v = b.Simple(ops.Info(spec.OpCopyObject), v.Type(), v.Type().Context().With(nil, nonUniform, said), v).Result()
	}
	OfferName(v, read.Result().Name())
	read.Result().ReplaceUsesWith(v)
	read.Erase()
}

// OfferName names a value that has no name yet, unless it is a constant, which others share.
func OfferName(v *ir.Value, name string) {
	if op := v.Op(); name != "" && v.Name() == "" && !op.Has(ir.ConstantLike) && op.Opcode() != spec.OpUndef {
		v.SetName(name)
	}
}

// WithIndices returns decorations, which may be nil, with the literal indices of an extract or an insert.
func WithIndices(ctx *ir.Context, decorations *ir.Attr, path ...int64) *ir.Attr {
	indices := make([]*ir.Attr, len(path))
	for i, index := range path {
		indices[i] = ctx.I32Attr(index)
	}
	return ctx.With(decorations, "indices", ctx.ArrayAttr(indices...))
}
