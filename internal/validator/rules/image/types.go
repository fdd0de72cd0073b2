package image

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

func checkImageType(c *check.Context, in *stream.Inst) {
	m := describe(c, c.Type(in.Result))
	for i, parameter := range [...]struct {
		name string
		most uint32
	}{{"Depth", 2}, {"Arrayed", 1}, {"MS", 1}, {"Sampled", 2}} {
		if value := in.Arg(2 + i); value > parameter.most {
			c.Errorf(in, "an image's %s is at most %d, not %d", parameter.name, parameter.most, value)
		}
	}
	attachment := m.dim == spec.DimSubpassData || m.dim == spec.DimTileImageDataEXT
	switch {
	case !m.texel.IsInt() && !m.texel.IsFloat() && m.texel.Opcode != spec.OpTypeVoid:
		c.Errorf(in, "an image's sampled type is a number or void, and %v is an %v", m.texel.Inst, m.texel.Opcode).VUID("StandaloneSpirv-OpTypeImage-04656")
	case attachment && m.usage != forStorage:
		c.Errorf(in, "a %v image must have Sampled 2", m.dim).VUID("StandaloneSpirv-OpTypeImage-06214")
	case attachment && m.format != spec.ImageFormatUnknown:
		c.Errorf(in, "a %v image must have the format Unknown, not %v", m.dim, m.format)
	case m.dim == spec.DimTileImageDataEXT && (m.texel.Opcode == spec.OpTypeVoid || in.Arg(2) != 0 || m.arrayed):
		c.Errorf(in, "a %v image must have a sampled type, Depth 0 and Arrayed 0", m.dim)
	case !attachment && m.multisampled && m.usage == forStorage && !c.Can(spec.CapabilityStorageImageMultisample):
		c.Lackf(in, "a multisampled storage image needs the capability StorageImageMultisample")
	case c.Vulkan():
		m.checkInVulkan(c)
	case c.Env.IsOpenCL():
		m.checkInOpenCL(c)
	}
}

func (m image) checkInVulkan(c *check.Context) {
	switch width := m.texel.Width(); {
	case width != 32 && !(width == 64 && m.texel.IsInt()):
		c.Errorf(m.Inst, "in Vulkan, an image's sampled type is a 32-bit number or a 64-bit integer, not %v", m.texel).VUID("StandaloneSpirv-OpTypeImage-04656")
	case m.usage == unknownUsage:
		c.Errorf(m.Inst, "in Vulkan, an image's Sampled is 1 or 2").VUID("StandaloneSpirv-OpTypeImage-04657")
	case m.dim == spec.DimSubpassData && m.arrayed:
		c.Errorf(m.Inst, "in Vulkan, a SubpassData image cannot be arrayed").VUID("StandaloneSpirv-OpTypeImage-06214")
	case m.dim == spec.DimRect:
		c.Errorf(m.Inst, "Vulkan has no Rect images").VUID("StandaloneSpirv-OpTypeImage-09638")
	case m.format != spec.ImageFormatUnknown && (m.texel.IsInt() != holdsIntegers(m.format) || (width == 64) != isWide(m.format)):
		c.Errorf(m.Inst, "the format %v does not go with the sampled type %v", m.format, m.texel).VUID("StandaloneSpirv-Image-04965")
	}
}

func holdsIntegers(format spec.ImageFormat) bool { return format >= spec.ImageFormatRgba32i }

func isSigned(format spec.ImageFormat) bool {
	return spec.ImageFormatRgba32i <= format && format <= spec.ImageFormatR8i || format == spec.ImageFormatR64i
}

func isWide(format spec.ImageFormat) bool {
	return format == spec.ImageFormatR64i || format == spec.ImageFormatR64ui
}

func (m image) checkInOpenCL(c *check.Context) {
	switch {
	case m.texel.Opcode != spec.OpTypeVoid:
		c.Errorf(m.Inst, "in OpenCL, an image's sampled type is void, not %v", m.texel)
	case m.arrayed && m.dim != spec.Dim1D && m.dim != spec.Dim2D:
		c.Errorf(m.Inst, "in OpenCL, only 1D and 2D images can be arrayed")
	case m.multisampled || m.usage != unknownUsage:
		c.Errorf(m.Inst, "in OpenCL, an image has MS 0 and Sampled 0")
	case len(m.Args) < 8:
		c.Errorf(m.Inst, "in OpenCL, an image needs an access qualifier")
	}
}

func checkSampledImageType(c *check.Context, in *stream.Inst) {
	switch m := describe(c, c.Type(in.Result)); {
	case m.Opcode != spec.OpTypeImage:
		c.Errorf(in, "a sampled image is made of an image type, and %v is an %v", m.Inst, m.Opcode)
	case m.usage == forStorage:
		c.Errorf(in, "an image with Sampled 2 is for storage, and cannot be combined with a sampler").VUID("StandaloneSpirv-OpTypeImage-04657")
	case m.dim == spec.DimBuffer && c.Version() >= spec.V1_6:
		c.Errorf(in, "from SPIR-V %v on, a Buffer image cannot be combined with a sampler", spec.V1_6)
	}
}
