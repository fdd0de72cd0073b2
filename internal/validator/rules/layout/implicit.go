package layout

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// layoutDecoration returns one that lays out a type itself, or nil.
func layoutDecoration(c *check.Context, t stream.Type) *stream.Decoration {
	if t.IsPointer() { // its stride lays out what it points to
		return nil
	}
	for _, kind := range [...]spec.Decoration{spec.DecorationBlock, spec.DecorationBufferBlock, spec.DecorationArrayStride, spec.DecorationArrayStrideIdEXT, spec.DecorationOffset} {
		if d := c.Decoration(t.Result, kind); d != nil {
			return d
		}
	}
	for _, kind := range [...]spec.Decoration{
		spec.DecorationOffset, spec.DecorationOffsetIdEXT, spec.DecorationMatrixStride, spec.DecorationRowMajor, spec.DecorationColMajor,
	} {
		if d := c.OnAnyMember(t, kind); d != nil {
			return d
		}
	}
	return nil
}

var holdsLayout = check.Holds(func(c *check.Context, t stream.Type) bool { return layoutDecoration(c, t) != nil })

// checkImplicit refuses a layout in a variable that the driver lays out.
func checkImplicit(c *check.Context, v *stream.Inst, t stream.Type) {
	if !holdsLayout(c, t) {
		return
	}
	f := c.Errorf(v, "the %v variable %v cannot have an explicit layout; give it a type without offsets, strides or Block", spec.StorageClass(v.Arg(0)), v).
		VUID("StandaloneSpirv-None-10684")
	if f == nil {
		return
	}
	for layoutDecoration(c, t) == nil {
		part := t.Element()
		for i := 0; !holdsLayout(c, part); i++ {
			part = t.Member(i)
		}
		t = part
	}
	d := layoutDecoration(c, t)
	f.Notef(d.Inst, "%s has %v", c.DecorationTarget(d), d.Kind)
}
