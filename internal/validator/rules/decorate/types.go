package decorate

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func isBlock(c *check.Context, t stream.Type) bool {
	return t.IsStruct() && (c.Has(t.Result, spec.DecorationBlock) || c.Has(t.Result, spec.DecorationBufferBlock))
}

var holdsBlock = check.Holds(isBlock)

func checkBlockNesting(c *check.Context) {
	var latest stream.ID
	for _, d := range c.AllDecorations() {
		t := c.Type(d.Target)
		if d.Kind != spec.DecorationBlock && d.Kind != spec.DecorationBufferBlock || d.Target == latest || !t.IsStruct() || c.Faulty(t.Inst) {
			continue
		}
		latest = d.Target
		for i := range t.Args {
			if part := t.Member(i); c.Measures().Leaf(part).IsStruct() && holdsBlock(c, part) {
				c.Errorf(t.Inst, "a block cannot hold another, but %s is %v", c.MemberLabel(d.Target, stream.Member(i)), part)
			}
		}
	}
}

func checkGLSLLayout(c *check.Context, in *stream.Inst) {
	if kind := spec.Decoration(in.Arg(1)); c.Vulkan() && (kind == spec.DecorationGLSLShared || kind == spec.DecorationGLSLPacked) {
		c.Errorf(in, "Vulkan has no decoration %v; give each member an Offset", kind).VUID("StandaloneSpirv-GLSLShared-04669")
	}
}

func checkStride(c *check.Context, d *stream.Decoration, _ *stream.Inst) {
	if t := c.Type(d.Target); t.IsArray() && isBlock(c, t.Element()) {
		c.Errorf(d.Inst, "%v is an array of blocks, each a resource of its own, so it cannot have %v", d.Target, d.Kind)
	}
}

var text = shape.Int.Bits(8)

func checkText(c *check.Context, d *stream.Decoration, _ *stream.Inst) {
	if t := c.Type(d.Target); d.Member == stream.Whole && !text.Holds(t.Element()) {
		c.Errorf(d.Inst, "%v is for arrays of 8-bit integers, not for %v", d.Kind, t)
	}
}

var holdsDescriptor = check.Holds(func(_ *check.Context, t stream.Type) bool {
	switch t.Opcode {
	case spec.OpTypeBufferEXT, spec.OpTypeImage, spec.OpTypeSampledImage, spec.OpTypeSampler, spec.OpTypeAccelerationStructureKHR, spec.OpTypeTensorARM:
		return true
	}
	return false
})

// checkHeapLayout judges the offsets and strides that are constants, since only the device knows a descriptor's size.
func checkHeapLayout(c *check.Context, d *stream.Decoration, target *stream.Inst) {
	id := stream.ID(d.Value())
	switch bytes, known := c.Integer(id); {
	case !shape.I32.Holds(c.TypeOf(id)) || !c.Def(id).IsConstant():
		c.Errorf(d.Inst, "the parameter of %v must be a constant 32-bit integer, but %v is not", d.Kind, id)
	case d.Inst.Opcode != spec.OpMemberDecorate && !holdsDescriptor(c, c.Type(d.Target)): // any struct may take it that way
		c.Errorf(d.Inst, "%v is for types that hold descriptors, and %v holds none", d.Kind, c.Type(d.Target))
	case d.Member == stream.Whole && known && bytes == 0:
		c.Errorf(d.Inst, "the stride of %v cannot be 0", d.Target)
	default:
		checkStride(c, d, target)
	}
}
