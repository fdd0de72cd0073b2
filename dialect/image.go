package dialect

import (
	"slices"
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

var (
	imageType        = ofKind("any SPIR-V image type", ir.TypeImage)
	sampledImageType = ofKind("any SPIR-V sampled image type", ir.TypeSampledImage)

	intTexel4   = exactVector(intType, 4)
	floatTexel4 = exactVector(floatType, 4)
	texel4      = either(intTexel4, floatTexel4)
	depthTexel  = either(intType, floatType)
	numbers     = either(floatOrVector, intOrVector)

	plainImage   = value("image", imageType)
	sampledImage = value("sampled_image", sampledImageType)
	depthToMatch = value("dref", float32Type)
)

// A texelAccess is an op that reads or writes texels, and so takes image operands.
type texelAccess struct {
	inMLIR bool
	use    imageUse
	fields []field               // before the image operands
	texel  *opdef.TypeConstraint // of the result; nil for a write
	rules  []opdef.Rule
}

func texelAccessRow(name string) row {
	short, found := strings.CutPrefix(name, "Image")
	if !found {
		return row{}
	}
	short, sparse := strings.CutPrefix(short, "Sparse")
	floatAt, anyAt := value("coordinate", floatOrVector), value("coordinate", numbers)
	sampling := []opdef.Rule{singleSampled, resultIsSampledType}
	comparing := []opdef.Rule{singleSampled, depthIsSampledType}
	gathering := []opdef.Rule{gatherableDim, singleSampled, resultIsSampledType}
	var access texelAccess
	switch short {
	case "SampleImplicitLod":
		access = texelAccess{true, useImplicitLod, []field{sampledImage, floatAt}, texel4, sampling}
	case "SampleExplicitLod":
		access = texelAccess{true, useExplicitLod, []field{sampledImage, anyAt}, texel4, sampling}
	case "SampleProjImplicitLod":
		access = texelAccess{false, useImplicitLod, []field{sampledImage, anyAt}, texel4, sampling}
	case "SampleProjExplicitLod":
		access = texelAccess{false, useExplicitLod, []field{sampledImage, anyAt}, texel4, sampling}
	case "SampleDrefImplicitLod":
		access = texelAccess{false, useImplicitLod, []field{sampledImage, floatAt, depthToMatch}, depthTexel, comparing}
	case "SampleDrefExplicitLod":
		access = texelAccess{false, useExplicitLod, []field{sampledImage, floatAt, depthToMatch}, depthTexel, comparing}
	case "SampleProjDrefImplicitLod":
		access = texelAccess{true, useImplicitLod, []field{sampledImage, anyAt, depthToMatch}, depthTexel, comparing}
	case "SampleProjDrefExplicitLod":
		access = texelAccess{false, useExplicitLod, []field{sampledImage, anyAt, depthToMatch}, depthTexel, comparing}
	case "Gather":
		access = texelAccess{false, useGather, []field{sampledImage, floatAt, value("component", intType)}, texel4, gathering}
	case "DrefGather":
		access = texelAccess{true, useDrefGather, []field{sampledImage, floatAt, depthToMatch}, texel4, gathering}
	case "Fetch":
		access = texelAccess{true, useTexels, []field{plainImage, value("coordinate", intOrVector)}, either(floatTexel4, intTexel4),
			[]opdef.Rule{notCube, needsSampler, resultIsSampledType}}
	case "Read":
		access = texelAccess{true, useTexels, []field{plainImage, anyAt}, numbers, []opdef.Rule{needsNoSampler, resultIsSampledType}}
	case "Write":
		access = texelAccess{true, useTexels, []field{plainImage, anyAt, value("texel", numbers)}, nil,
			[]opdef.Rule{needsNoSampler, notSubpassData, texelIsSampledType}}
	default:
		return row{}
	}
	switch {
	case sparse && (access.texel == nil || strings.Contains(name, "Proj")): // those have an opcode, but are only reserved
		return row{}
	case sparse:
		return access.row(name).extra().returns(value("result", withResidency(access.texel)))
	}
	dense := access.row(name)
	if !access.inMLIR {
		dense.extra()
	}
	if access.texel != nil {
		dense.returns(value("result", access.texel))
	}
	return dense
}

func (a texelAccess) row(name string) row {
	operands, traits := literal("image_operands", enumAttr(spec.KindImageOperands)), ir.Removable
	rules := a.rules
	if a.use == useExplicitLod {
		rules = append(slices.Clip(rules), hasLodOrGrad)
	} else {
		operands = optional(operands)
	}
	if a.use == useTexels {
		traits = 0 // the access may be volatile
	}
	fields := append(slices.Clip(a.fields), operands, variadic(value("operand_arguments", spirvType)))
	return mlirOp(name, traits, fields...).format(a.format()).verify(rules...).
		verify(imageOperandsRule(a.use, len(a.fields))).portable(portableImageOperands(a.use, len(a.fields)))
}

func (a texelAccess) format() string {
	var values, types []string
	for _, f := range a.fields {
		values, types = append(values, "$"+f.Name), append(types, "type($"+f.Name+")")
	}
	format := strings.Join(values, ", ") + " image($image_operands){, $operand_arguments} attr-dict : " +
		strings.Join(types, ", ") + "{, type($operand_arguments)}"
	if a.texel != nil {
		format += " -> type($result)"
	}
	return format
}

// withResidency is the result of a sparse access.
func withResidency(texel *opdef.TypeConstraint) *opdef.TypeConstraint {
	return &opdef.TypeConstraint{Summary: "struct of an integer and " + texel.Summary, Accepts: func(t *ir.Type) bool {
		return t.Kind() == ir.TypeStruct && t.Len() == 2 && isInt(t.At(0)) && texel.Accepts(t.At(1))
	}}
}

// imageTypeOf returns the image type of an op's first operand, which may be a sampled image.
func imageTypeOf(op *ir.Op) *ir.Type {
	t := op.Operand(0).Type()
	if t.Kind() == ir.TypeSampledImage {
		return t.Elem()
	}
	return t
}

// sampledWithSampler is the Sampled operand that is written NeedSampler.
const sampledWithSampler = 1

func claimsOfImage(claim string, condition func(ir.Image) bool) opdef.Rule {
	return claims(claim, func(op *ir.Op) bool { return condition(imageTypeOf(op).Image()) })
}

const (
	sayDim     = "the Dim operand of the underlying image must "
	saySampled = "the sampled operand of the underlying image must be "
	sayMatch   = " component type must match the image sampled type"
)

var (
	notCube        = claimsOfImage(sayDim+"not be Cube", func(i ir.Image) bool { return i.Dim != spec.DimCube })
	notSubpassData = claimsOfImage(sayDim+"not be SubpassData", func(i ir.Image) bool { return i.Dim != spec.DimSubpassData })
	gatherableDim  = claimsOfImage(sayDim+"be Dim2D or Cube or Rect",
		func(i ir.Image) bool { return i.Dim == spec.Dim2D || i.Dim == spec.DimCube || i.Dim == spec.DimRect })
	singleSampled = claimsOfImage("the MS operand of the underlying image type must be SingleSampled",
		func(i ir.Image) bool { return i.Multisampled == 0 })
	needsSampler   = claimsOfImage(saySampled+"NeedSampler", func(i ir.Image) bool { return i.Sampled == sampledWithSampler })
	needsNoSampler = claimsOfImage(saySampled+"SamplerUnknown or NoSampler", func(i ir.Image) bool { return i.Sampled != sampledWithSampler })

	resultIsSampledType = claims("the result"+sayMatch, readsSampledType)
	depthIsSampledType  = claims("type of 'result' matches image type of 'sampled_image'", readsSampledType)
	texelIsSampledType  = claims("the texel"+sayMatch, func(op *ir.Op) bool { return isSampledType(op, op.Operand(2).Type()) })
)

func readsSampledType(op *ir.Op) bool {
	if op.Type().Kind() == ir.TypeStruct {
		return isSampledType(op, op.Type().At(1))
	}
	return isSampledType(op, op.Type())
}

// isSampledType reports whether texel fits the op's image. An image of void, as in OpenCL, takes any.
func isSampledType(op *ir.Op, texel *ir.Type) bool {
	sampled := imageTypeOf(op).Elem()
	return sampled.Kind() == ir.TypeNone || sampled == texel.Scalar()
}
