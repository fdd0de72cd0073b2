package image

import (
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

var combines = shape.Signature(aSampledImage, anImage, aSampler)

func checkSampledImage(c *check.Context, in *stream.Inst) {
	if combines(c, in); c.Faulty(in) {
		return
	}
	const depth = 2
	given, want := c.TypeOf(in.ID(0)), describe(c, c.Type(in.Type))
	if !slices.Equal(given.Args[:depth], want.Args[:depth]) || !slices.Equal(given.Args[depth+1:], want.Args[depth+1:]) {
		c.Errorf(in, "the result of %v is made of the image type %v, from which that of %v may differ only in Depth", in.Opcode, want.Inst, in.ID(0))
	}
	for _, use := range c.Uses(in.Result) {
		switch block := c.BlockOf(use.Inst); {
		case block == nil || c.IsNonSemantic(use.Inst) || c.IsDebugInfo(use.Inst):
		case block != c.BlockOf(in):
			c.Errorf(use.Inst, "%v comes from an OpSampledImage, so only its own block may use it", in).Notef(in, "made here")
		case !takesSampledImage(c, use.Opcode):
			c.Errorf(use.Inst, "%v comes from an OpSampledImage, and %v does not take one", in, use.Opcode).Notef(in, "made here")
		}
	}
}

func takesSampledImage(c *check.Context, opcode spec.Opcode) bool {
	switch opcode {
	case spec.OpCopyObject, spec.OpConvertSampledImageToUNV:
		return true
	case spec.OpStore:
		return c.Can(spec.CapabilityBindlessTextureNV)
	}
	return opcode.Instruction().Class == spec.ClassImage
}

func checkImageOf(c *check.Context, in *stream.Inst) {
	if m, ok := imageAt(c, in, 0, aSampledImage); ok && m.Result != in.Type {
		c.Errorf(in, "the result of %v must have the image type of %v, which is %v", in.Opcode, in.ID(0), m.Inst)
	}
}

func checkTexelPointer(c *check.Context, in *stream.Inst) {
	result, slot := c.Type(in.Type), shape.Slot(0)
	untyped := in.Opcode == spec.OpUntypedImageTexelPointerEXT
	t := c.TypeOf(in.ID(0)).Pointee()
	if untyped {
		slot, t = 1, c.Type(in.ID(0))
	}
	if !shape.Expect(c, in, shape.Result, shape.Pointer.In(spec.StorageClassImage)) || !shape.Expect(c, in, slot, shape.Pointer) {
		return
	}
	m, texel := describe(c, t), result.Pointee()
	halves := c.Can(spec.CapabilityAtomicFloat16VectorNV) && texel.IsVector() && texel.Element().IsFloat() && texel.Width() == 16 &&
		(texel.Lanes() == 2 && m.format == spec.ImageFormatRg16f || texel.Lanes() == 4 && m.format == spec.ImageFormatRgba16f)
	switch {
	case untyped && c.TypeOf(in.ID(1)).Opcode != spec.OpTypeUntypedPointerKHR:
		c.Errorf(in, "the image of %v must be an untyped pointer", in.Opcode)
	case t.Opcode != spec.OpTypeImage:
		c.Errorf(in, "%v needs a pointer to an image, and %v is none", in.Opcode, in.ID(int(slot)))
	case texel.Exists() && texel != m.texel && !halves:
		c.Errorf(in, "the result of %v must point to the image's sampled type, %v, not to %v", in.Opcode, m.texel, texel)
	case m.dim == spec.DimSubpassData || m.dim == spec.DimTileImageDataEXT:
		c.Errorf(in, "the texels of a %v image have no pointers", m.dim)
	case c.Vulkan() && !halves && !slices.Contains(atomicFormats, m.format):
		vuid := "StandaloneSpirv-OpImageTexelPointer-04658"
		if untyped {
			vuid = "StandaloneSpirv-OpUntypedImageTexelPointerEXT-11416"
		}
		c.Errorf(in, "in Vulkan, %v needs an image of the format %s, not %v", in.Opcode, check.Or(atomicFormats), m.format).VUID(vuid)
	default:
		m.checkTexelAddress(c, in, slot+1)
	}
}

var atomicFormats = []spec.ImageFormat{spec.ImageFormatR32i, spec.ImageFormatR32ui, spec.ImageFormatR32f, spec.ImageFormatR64i, spec.ImageFormatR64ui}

func (m image) checkTexelAddress(c *check.Context, in *stream.Inst, coordinate shape.Slot) {
	if m.arrayed {
		m.needDim(c, in, in.Opcode, spec.Dim1D, spec.Dim2D, spec.DimCube)
	}
	want, got := min(m.layered(m.axes()), 3), c.TypeOf(in.ID(int(coordinate))).Lanes()
	if in.Opcode == spec.OpUntypedImageTexelPointerEXT {
		needCoordinates(c, in, coordinate, integers, m.layered(m.axes()))
	} else if shape.Expect(c, in, coordinate, integers) && got != want {
		c.Errorf(in, "%v needs exactly %d coordinates for this image, not %d", in.Opcode, want, got)
	}
	if sample, known := c.Integer(in.ID(int(coordinate + 1))); shape.Expect(c, in, coordinate+1, shape.Int) && !m.multisampled && (!known || sample != 0) {
		c.Errorf(in, "the image has one sample, so the operand 'sample' of %v must be the constant 0", in.Opcode)
	}
}
