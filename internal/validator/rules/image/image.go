// Package image checks the types of images, and the instructions that sample, read, write and query them.
package image

import (
	"fmt"
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

// Register adds the family's rules.
func Register(t *check.Table) {
	t.On(checkImageType, spec.OpTypeImage)
	t.On(checkSampledImageType, spec.OpTypeSampledImage)
	t.On(checkSampledImage, spec.OpSampledImage)
	t.On(checkImageOf, spec.OpImage)
	t.On(checkTexelPointer, spec.OpImageTexelPointer, spec.OpUntypedImageTexelPointerEXT)
	for _, row := range accesses {
		t.On(row.does.check, row.plain)
		if row.sparse != spec.OpNop {
			t.On((row.does | sparse).check, row.sparse)
		}
	}
	t.On(func(c *check.Context, in *stream.Inst) { c.Errorf(in, "%v is reserved, and cannot be used", in.Opcode) },
		spec.OpImageSparseSampleProjImplicitLod, spec.OpImageSparseSampleProjExplicitLod,
		spec.OpImageSparseSampleProjDrefImplicitLod, spec.OpImageSparseSampleProjDrefExplicitLod)
	t.On(shape.Signature(shape.Bool, shape.Int), spec.OpImageSparseTexelsResident)
	registerQueries(t)
	registerVendors(t)
}

// An image is the parameters of an OpTypeImage.
type image struct {
	stream.Type
	texel                 stream.Type // the sampled type
	dim                   spec.Dim
	arrayed, multisampled bool
	usage                 usage
	format                spec.ImageFormat
}

// usage is an image's operand Sampled.
type usage uint32

const (
	unknownUsage usage = iota
	forSampling
	forStorage
)

var (
	anImage       = shape.Of(spec.OpTypeImage)
	aSampledImage = shape.Of(spec.OpTypeSampledImage)
	aSampler      = shape.Of(spec.OpTypeSampler)
)

// describe takes the type of an image or a sampled image.
func describe(c *check.Context, t stream.Type) image {
	if t.Opcode == spec.OpTypeSampledImage {
		t = c.Type(t.ID(0))
	}
	return image{t, c.Type(t.ID(0)), spec.Dim(t.Arg(1)), t.Arg(3) != 0, t.Arg(4) != 0, usage(t.Arg(5)), spec.ImageFormat(t.Arg(6))}
}

// imageAt returns the image in a slot, if that has the shape wanted.
func imageAt(c *check.Context, in *stream.Inst, slot shape.Slot, want shape.Shape) (image, bool) {
	return describe(c, c.TypeOf(in.ID(int(slot)))), shape.Expect(c, in, slot, want)
}

// axes returns how many coordinates find a texel within one layer.
func (m image) axes() uint32 {
	switch m.dim {
	case spec.Dim1D, spec.DimBuffer:
		return 1
	case spec.Dim3D, spec.DimCube:
		return 3
	}
	return 2
}

// layered adds the coordinate of the layer, if there is one.
func (m image) layered(coordinates uint32) uint32 {
	if m.arrayed {
		return coordinates + 1
	}
	return coordinates
}

// mipmapped are the dimensions of images that have levels of detail.
var mipmapped = []spec.Dim{spec.Dim1D, spec.Dim2D, spec.Dim3D, spec.DimCube}

func dimName(dim spec.Dim) string { return spec.KindDim.Lookup(uint32(dim)).GrammarName() }

// needDim reports an image that has none of the dimensions; what names the thing that needs them.
func (m image) needDim(c *check.Context, in *stream.Inst, what fmt.Stringer, dims ...spec.Dim) {
	if !slices.Contains(dims, m.dim) {
		var names []string
		for _, dim := range dims {
			names = append(names, dimName(dim))
		}
		c.Errorf(in, "%v needs a %s image, not a %s one", what, check.Or(names), dimName(m.dim))
	}
}

func (m image) needOneSample(c *check.Context, in *stream.Inst, what fmt.Stringer) {
	if m.multisampled {
		c.Errorf(in, "%v cannot take a multisampled image", what)
	}
}

// needCoordinates checks that an operand has at least so many components.
func needCoordinates(c *check.Context, in *stream.Inst, slot shape.Slot, s shape.Shape, least uint32) {
	if lanes := c.TypeOf(in.ID(int(slot))).Lanes(); shape.Expect(c, in, slot, s) && lanes == 0 {
		c.Errorf(in, "the coordinates of %v must have a length that specializing cannot change", in.Opcode)
	} else if lanes < least {
		c.Errorf(in, "%v needs %d coordinates for this image, but %v has %d", in.Opcode, least, in.ID(int(slot)), lanes)
	}
}
