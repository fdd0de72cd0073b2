package compute

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// Floats in another encoding than IEEE's are for storing, converting and multiplying matrices.
func registerEncodings(t *check.Table) {
	t.On(func(c *check.Context, in *stream.Inst) { expectIEEE(c, in, c.Type(in.Type)) },
		spec.OpFNegate, spec.OpFAdd, spec.OpFSub, spec.OpFMul, spec.OpFDiv, spec.OpFRem, spec.OpFMod, spec.OpFmaKHR,
		spec.OpVectorTimesScalar, spec.OpMatrixTimesScalar, spec.OpVectorTimesMatrix, spec.OpMatrixTimesVector, spec.OpMatrixTimesMatrix, spec.OpOuterProduct)
	t.On(checkExtendedEncodings, spec.OpExtInst)
	t.On(checkMicroscaling, spec.OpFConvert)
	t.On(checkDotEncoding, spec.OpDot)
	t.On(func(c *check.Context, in *stream.Inst) { expectIEEE(c, in, c.TypeOf(in.ID(0))) }, floatTests...)
}

func expectIEEE(c *check.Context, in *stream.Inst, t stream.Type) {
	if component := t.Component(); component.IsFloat() && len(component.Args) > 1 {
		c.Errorf(in, "%s cannot compute with %v; convert to an IEEE float first", c.InstructionName(in), t)
	}
}

func checkExtendedEncodings(c *check.Context, in *stream.Inst) {
	if set := c.Set(in.ID(0)); set == nil || set.Name != "GLSL.std.450" && set.Name != "OpenCL.std" {
		return
	}
	expectIEEE(c, in, c.Type(in.Type))
	for _, at := range c.IDOperands(in) {
		expectIEEE(c, in, c.TypeOf(in.ID(int(at))))
	}
}

func checkDotEncoding(c *check.Context, in *stream.Inst) {
	if t := c.Type(in.Type); len(t.Args) == 1 || spec.FPEncoding(t.Arg(1)) != spec.FPEncodingBFloat16KHR {
		expectIEEE(c, in, t)
	} else if !c.Can(spec.CapabilityBFloat16DotProductKHR) {
		c.Errorf(in, "OpDot on %v needs the capability BFloat16DotProductKHR", t)
	}
}

func checkMicroscaling(c *check.Context, in *stream.Inst) {
	t := c.Type(in.Type).Component()
	if !c.Vulkan() || len(t.Args) == 1 {
		return
	}
	if encoding := spec.FPEncoding(t.Arg(1)); t.Width() < 8 || encoding == spec.FPEncodingFloat8UnsignedE8M0EXT || encoding == spec.FPEncodingMXInt8EXT {
		c.Errorf(in, "in Vulkan, OpFConvert converts from a microscaling format such as %v, but not to one", t).VUID("StandaloneSpirv-OpFConvert-12466")
	}
}
