package interfaces

import (
	"cmp"
	"math"
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/stream/measure"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// A capture is an output, or a member of one, that transform feedback writes to a buffer.
type capture struct {
	owner
	buffer, offset, size uint64
	stride               *stream.Decoration // may be nil
}

// checkFeedback judges where an entry point's outputs go in the buffers of transform feedback.
func checkFeedback(c *check.Context, e *check.EntryPoint, variables []*stream.Inst) {
	var captures []capture
	for _, v := range variables {
		if storageOf(v) != spec.StorageClassOutput {
			continue
		}
		t := c.DataType(v)
		captures = addCapture(c, captures, owner{v, stream.Whole}, v.Result, t)
		if c.OnAnyMember(t, spec.DecorationOffset) != nil {
			for i := range t.Args {
				captures = addCapture(c, captures, owner{v, stream.Member(i)}, t.Result, t.Member(i))
			}
		}
	}
	slices.SortStableFunc(captures, func(a, b capture) int {
		return cmp.Or(cmp.Compare(a.buffer, b.buffer), cmp.Compare(a.offset, b.offset))
	})
	for i := 1; i < len(captures); i++ {
		switch a, b := captures[i-1], captures[i]; {
		case a.buffer != b.buffer:
		case b.offset < a.offset+a.size:
			c.Errorf(b.variable, "%s at offset %d overlaps %s in XfbBuffer %d of %q; offset %d would fit", b.name(c), b.offset, a.name(c), b.buffer, e.Name, a.offset+a.size).
				VUID("StandaloneSpirv-XfbBuffer-04696").Notef(a.variable, "%s is declared here", a.name(c))
		case a.stride != nil && b.stride != nil && a.stride.Value() != b.stride.Value():
			c.Errorf(b.variable, "%s gives XfbBuffer %d the stride %d, but %s gives it %d", b.name(c), b.buffer, b.stride.Value(), a.name(c), a.stride.Value()).
				VUID("StandaloneSpirv-XfbBuffer-04693").Notef(a.variable, "%s is declared here", a.name(c))
		}
	}
}

// addCapture adds an output if it has an offset and a buffer. A member may inherit its variable's buffer and stride.
func addCapture(c *check.Context, captures []capture, who owner, decorated stream.ID, t stream.Type) []capture {
	inherited := func(kind spec.Decoration) *stream.Decoration {
		return cmp.Or(c.MemberDecoration(decorated, who.member, kind), c.Decoration(who.variable.Result, kind))
	}
	offset, buffer := c.MemberDecoration(decorated, who.member, spec.DecorationOffset), inherited(spec.DecorationXfbBuffer)
	if offset == nil || buffer == nil {
		return captures
	}
	vuid, alignment := "StandaloneSpirv-Offset-04691", c.Measures().Alignment(t, measure.Matrices{}, measure.Scalar)
	if alignment == 8 {
		vuid = "StandaloneSpirv-Offset-04687"
	}
	if uint64(offset.Value())%alignment != 0 {
		c.Errorf(who.variable, "%s is captured at offset %d, but %v must be aligned to %d", who.name(c), offset.Value(), t, alignment).VUID(vuid)
	}
	size := alignment // the least that a struct takes
	if leaf := c.Measures().Leaf(t); !leaf.IsStruct() {
		if leaf.IsMatrix() {
			leaf = leaf.Element()
		}
		vectors := min(c.Measures().Locations(t), math.MaxUint32) / max(c.Measures().Locations(leaf), 1)
		size *= vectors * uint64(leaf.Lanes())
	}
	return append(captures, capture{who, uint64(buffer.Value()), uint64(offset.Value()), size, inherited(spec.DecorationXfbStride)})
}
