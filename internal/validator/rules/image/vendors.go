package image

import (
	"slices"
	"strings"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func registerVendors(t *check.Table) {
	fragment := check.Stages(spec.ExecutionModelFragment)
	t.On(shape.Signature(anyNumbers, anImage, shape.I32), spec.OpColorAttachmentReadEXT)
	t.On(checkColorAttachment, spec.OpColorAttachmentReadEXT)
	t.On(shape.Signature(shape.F32, shape.I32), spec.OpDepthAttachmentReadEXT)
	t.On(shape.Signature(shape.I32, shape.I32), spec.OpStencilAttachmentReadEXT)
	t.On(fragment, spec.OpColorAttachmentReadEXT, spec.OpDepthAttachmentReadEXT, spec.OpStencilAttachmentReadEXT)

	t.On(shape.Signature(shape.Int, shape.Skip, shape.Int.OrVector()), spec.OpFragmentMaskFetchAMD)
	t.On(shape.Signature(fourNumbers, shape.Skip, shape.Int.OrVector(), shape.Int), spec.OpFragmentFetchAMD)
	t.On(shape.Signature(shape.Of(spec.OpTypeStruct), aSampledImage, shape.Float.Vector(), shape.Int, shape.Bool), spec.OpImageSampleFootprintNV)

	t.On(checkProcessing, processing...)
	t.OnModule(checkProcessedTextures)

	handle := shape.Either(shape.Int.Bits(32, 64), shape.I32.Vector(2))
	t.On(shape.Signature(anImage, handle), spec.OpConvertUToImageNV, spec.OpConvertHandleToImageINTEL)
	t.On(shape.Signature(aSampler, handle), spec.OpConvertUToSamplerNV, spec.OpConvertHandleToSamplerINTEL)
	t.On(shape.Signature(aSampledImage, handle), spec.OpConvertUToSampledImageNV, spec.OpConvertHandleToSampledImageINTEL)
	t.On(shape.Signature(handle, anImage), spec.OpConvertImageToUNV)
	t.On(shape.Signature(handle, aSampler), spec.OpConvertSamplerToUNV)
	t.On(shape.Signature(handle, aSampledImage), spec.OpConvertSampledImageToUNV)
	t.On(checkAddressingMode, spec.OpSamplerImageAddressingModeNV)
	t.OnModule(needAddressingMode)

	for i := range spec.Instructions() {
		if inst := &spec.Instructions()[i]; strings.HasPrefix(inst.Name, "SubgroupAvc") || strings.HasSuffix(inst.Name, "VmeImageINTEL") {
			t.Exempt("motion estimation passes opaque values that only Intel's driver judges", inst)
		}
	}
}

func checkColorAttachment(c *check.Context, in *stream.Inst) {
	m := describe(c, c.TypeOf(in.ID(0)))
	if m.needDim(c, in, in.Opcode, spec.DimTileImageDataEXT); c.Type(in.Type).Component() != m.texel {
		c.Errorf(in, "the result of %v must be made of the image's sampled type, %v", in.Opcode, m.texel)
	}
}

func checkGatherMode(c *check.Context, in *stream.Inst) {
	const linear, last = 0, 3
	mode, known := c.Integer(in.ID(3))
	switch {
	case !shape.Expect(c, in, 3, shape.I32) || !known:
	case mode > last:
		c.Errorf(in, "the modes of %v are 0 to %d, not %d", in.Opcode, last, int64(mode))
	case mode == linear && !c.Can(spec.CapabilityImageGatherLinearQCOM):
		c.Lackf(in, "gathering in mode %d needs the capability ImageGatherLinearQCOM", mode)
	case mode != linear && !c.Can(spec.CapabilityImageGatherExtendedModesQCOM):
		c.Lackf(in, "gathering in mode %d needs the capability ImageGatherExtendedModesQCOM", mode)
	}
}

func checkAddressingMode(c *check.Context, in *stream.Inst) {
	if width := in.Arg(0); width != 32 && width != 64 {
		c.Errorf(in, "the handles of images have 32 or 64 bits, not %d", width)
	} else if in.Index > 0 && c.Insts[in.Index-1].Opcode == in.Opcode {
		c.Errorf(in, "a module has only one %v", in.Opcode)
	}
}

func needAddressingMode(c *check.Context) {
	if c.Can(spec.CapabilityBindlessTextureNV) && !slices.ContainsFunc(c.Insts, func(in stream.Inst) bool { return in.Opcode == spec.OpSamplerImageAddressingModeNV }) {
		c.Lackf(c.Def(0), "a module with the capability BindlessTextureNV needs an OpSamplerImageAddressingModeNV")
	}
}
