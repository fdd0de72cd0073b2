package image

import (
	"fmt"

	"github.com/spvir/spvir/internal/opdef"
	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func imageQueryRow(name string) Row {
	switch name {
	case "Image":
		return MlirOp(name, ir.Pure, sampledImage).Returns(Derived("result", imageType, "sampled_image", imageInside)).
			Format("$sampled_image attr-dict : type($sampled_image)").
			Verify(Claims("type of 'result' matches image type of 'sampled_image'", func(op *ir.Op) bool { return imageTypeOf(op) == op.Type() }))
	case "SampledImage":
		sampler := &opdef.TypeConstraint{Summary: "any SPIR-V sampler type",
			Accepts: func(t *ir.Type) bool { return t.Opcode() == spec.OpTypeSampler }}
		// Not Pure: its result may only be used in its own block.
		return SpelledOut(name, sampledImageType, plainImage, Value("sampler", sampler)).Extra().Traits(ir.Removable).Verify(resultSamplesImage)
	case "ImageTexelPointer":
		return SpelledOut(name, PointerType,
			Value("image", PointerType), Value("coordinate", IntOrVector), Value("sample", IntType)).Extra().Verify(pointsIntoImage)

	case "ImageQuerySize":
		return SpelledOut(name, IntOrVector, plainImage).Verify(verifyHasOneSize, verifySizeLength).
			Available(Needing(spec.CapabilityImageQuery, spec.CapabilityKernel))
	case "ImageQuerySizeLod":
		return SpelledOut(name, IntOrVector, plainImage, Value("level_of_detail", IntType)).Extra().
			Verify(mipmappable, singleSampled, verifySizeLength)
	case "ImageQueryLod":
		return SpelledOut(name, FloatOrVector, sampledImage, Value("coordinate", numbers)).Extra().Traits(ir.Removable).Verify(mipmappable)
	case "ImageQueryLevels":
		return SpelledOut(name, IntType, plainImage).Extra().Verify(mipmappable)
	case "ImageQuerySamples", "ImageQueryFormat", "ImageQueryOrder":
		return SpelledOut(name, IntType, plainImage).Extra()
	case "ImageSparseTexelsResident":
		return ExtraOp(name, ir.Pure, Value("resident_code", IntType)).
			Returns(Derived("result", BoolType, "", AlwaysBool)).Format("$resident_code attr-dict : type($resident_code)")
	}
	return Row{}
}

func imageInside(sampled *ir.Type, _ *ir.Attr) (*ir.Type, error) {
	if sampled.Kind() != ir.TypeSampledImage {
		return nil, fmt.Errorf("'sampled_image' must be %s, but got '%s'", sampledImageType.Summary, sampled)
	}
	return sampled.Elem(), nil
}

var (
	mipmappable = claimsOfImage(sayDim+"be Dim1D or Dim2D or Dim3D or Cube", func(i ir.Image) bool { return hasLevels(i.Dim) })

	resultSamplesImage = Claims("the result's image type is that of 'image', apart from its depth", func(op *ir.Op) bool {
		given, sampled := imageTypeOf(op), op.Type().Elem()
		image := given.Image()
		image.Depth = sampled.Image().Depth
		return image == sampled.Image() && given.Elem() == sampled.Elem()
	})

	pointsIntoImage = Claims("'image' points to an image, and the result into the Image storage class", func(op *ir.Op) bool {
		return PointeeAt(op, 0).Kind() == ir.TypeImage && op.Type().Storage() == spec.StorageClassImage
	})
)

func verifyHasOneSize(op *ir.Op, _ *opdef.Scope) error {
	switch image := imageTypeOf(op).Image(); {
	case image.Dim == spec.DimBuffer || image.Dim == spec.DimRect:
	case !hasLevels(image.Dim):
		return opdef.Faultf(op, "the Dim operand of the image type must be 1D, 2D, 3D, Buffer, Cube, or Rect")
	case image.Multisampled == 0 && image.Sampled == sampledWithSampler:
		return opdef.Faultf(op, "if Dim is 1D, 2D, 3D, or Cube, it must also have either an MS of 1 or a Sampled of 0 or 2")
	}
	return nil
}

func verifySizeLength(op *ir.Op, _ *opdef.Scope) error {
	image := imageTypeOf(op).Image()
	length := coordinateCount(image.Dim) + int64(image.Arrayed)
	if image.Dim == spec.DimCube {
		length-- // a face has two dimensions
	}
	if op.Type().Len() != length {
		return opdef.Faultf(op, "expected the result to have %d component(s), but found %d component(s)", length, op.Type().Len())
	}
	return nil
}
