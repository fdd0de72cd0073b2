package image

import (
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func registerQueries(t *check.Table) {
	t.On(shape.Signature(shape.Int, anImage), spec.OpImageQueryFormat, spec.OpImageQueryOrder, spec.OpImageQueryLevels, spec.OpImageQuerySamples)
	t.On(shape.Signature(shape.Int.OrVector(), anImage, shape.I32), spec.OpImageQuerySize, spec.OpImageQuerySizeLod)
	t.On(shape.Signature(shape.Float.Vector(2), aSampledImage), spec.OpImageQueryLod)
	t.On(checkQuery, spec.OpImageQueryFormat, spec.OpImageQueryOrder, spec.OpImageQueryLevels, spec.OpImageQuerySamples,
		spec.OpImageQuerySize, spec.OpImageQuerySizeLod, spec.OpImageQueryLod)
	t.On(check.NeedsDerivatives, spec.OpImageQueryLod)
}

func checkQuery(c *check.Context, in *stream.Inst) {
	m := describe(c, c.TypeOf(in.ID(0)))
	switch in.Opcode {
	case spec.OpImageQueryLevels, spec.OpImageQuerySizeLod, spec.OpImageQueryLod:
		if m.needDim(c, in, in.Opcode, mipmapped...); c.Vulkan() && m.usage != forSampling {
			c.Errorf(in, "in Vulkan, %v needs an image with Sampled 1", in.Opcode).VUID("StandaloneSpirv-OpImageQuerySizeLod-04659")
		}
	case spec.OpImageQuerySamples:
		if m.needDim(c, in, in.Opcode, spec.Dim2D); !m.multisampled {
			c.Errorf(in, "%v needs a multisampled image", in.Opcode)
		}
	}
	switch in.Opcode {
	case spec.OpImageQuerySizeLod:
		m.needOneSample(c, in, in.Opcode)
		m.checkSize(c, in)
	case spec.OpImageQuerySize:
		m.needDim(c, in, in.Opcode, spec.Dim1D, spec.Dim2D, spec.Dim3D, spec.DimCube, spec.DimRect, spec.DimBuffer)
		if slices.Contains(mipmapped, m.dim) && !m.multisampled && m.usage == forSampling {
			c.Errorf(in, "the image has levels of detail, so its size needs OpImageQuerySizeLod")
		}
		m.checkSize(c, in)
	case spec.OpImageQueryLod:
		want := floats
		if c.Can(spec.CapabilityKernel) {
			want = numbers
		}
		needCoordinates(c, in, 1, want, m.axes())
	}
	if m.dim == spec.DimTileImageDataEXT {
		c.Errorf(in, "%v cannot take a %v image", in.Opcode, m.dim)
	}
	if load := c.Def(in.ID(0)); load.Opcode == spec.OpLoad && c.TypeOf(load.ID(0)).Storage() == spec.StorageClassTileAttachmentQCOM {
		c.Errorf(in, "an image in TileAttachmentQCOM cannot be queried").VUID("StandaloneSpirv-TileAttachmentQCOM-10697")
	}
}

func (m image) checkSize(c *check.Context, in *stream.Inst) {
	want := m.layered(m.axes())
	if m.dim == spec.DimCube { // a face has two sides
		want--
	}
	if got := c.Type(in.Type).Lanes(); got != want && got != 0 {
		c.Errorf(in, "the size of this image has %d components, not %d", want, got)
	}
}
