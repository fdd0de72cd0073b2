package image

import (
	"slices"
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

var (
	imageType        = OfKind("any SPIR-V image type", ir.TypeImage)
	sampledImageType = OfKind("any SPIR-V sampled image type", ir.TypeSampledImage)

	intTexel4   = ExactVector(IntType, 4)
	floatTexel4 = ExactVector(FloatType, 4)
	texel4      = Either(intTexel4, floatTexel4)
	depthTexel  = Either(IntType, FloatType)
	numbers     = Either(FloatOrVector, IntOrVector)

	plainImage   = Value("image", imageType)
	sampledImage = Value("sampled_image", sampledImageType)
	depthToMatch = Value("dref", Float32Type)
)

// A texelAccess is an op that reads or writes texels, and so takes image operands.
type texelAccess struct {
	inMLIR bool
	use    imageUse
	fields []Field               // before the image operands
	texel  *opdef.TypeConstraint // of the result; nil for a write
	rules  []opdef.Rule
}

func texelAccessRow(name string) Row {
	short, found := strings.CutPrefix(name, "Image")
	if !found {
		return Row{}
	}
	short, sparse := strings.CutPrefix(short, "Sparse")
	floatAt, anyAt := Value("coordinate", FloatOrVector), Value("coordinate", numbers)
	sampling := []opdef.Rule{singleSampled, resultIsSampledType}
	comparing := []opdef.Rule{singleSampled, depthIsSampledType}
	gathering := []opdef.Rule{gatherableDim, singleSampled, resultIsSampledType}
	var access texelAccess
	switch short {
	case "SampleImplicitLod":
		access = texelAccess{true, useImplicitLod, []Field{sampledImage, floatAt}, texel4, sampling}
	case "SampleExplicitLod":
		access = texelAccess{true, useExplicitLod, []Field{sampledImage, anyAt}, texel4, sampling}
	case "SampleProjImplicitLod":
		access = texelAccess{false, useImplicitLod, []Field{sampledImage, anyAt}, texel4, sampling}
	case "SampleProjExplicitLod":
		access = texelAccess{false, useExplicitLod, []Field{sampledImage, anyAt}, texel4, sampling}
	case "SampleDrefImplicitLod":
		access = texelAccess{false, useImplicitLod, []Field{sampledImage, floatAt, depthToMatch}, depthTexel, comparing}
	case "SampleDrefExplicitLod":
		access = texelAccess{false, useExplicitLod, []Field{sampledImage, floatAt, depthToMatch}, depthTexel, comparing}
	case "SampleProjDrefImplicitLod":
		access = texelAccess{true, useImplicitLod, []Field{sampledImage, anyAt, depthToMatch}, depthTexel, comparing}
	case "SampleProjDrefExplicitLod":
		access = texelAccess{false, useExplicitLod, []Field{sampledImage, anyAt, depthToMatch}, depthTexel, comparing}
	case "Gather":
		access = texelAccess{false, useGather, []Field{sampledImage, floatAt, Value("component", IntType)}, texel4, gathering}
	case "DrefGather":
		access = texelAccess{true, useDrefGather, []Field{sampledImage, floatAt, depthToMatch}, texel4, gathering}
	case "Fetch":
		access = texelAccess{true, useTexels, []Field{plainImage, Value("coordinate", IntOrVector)}, Either(floatTexel4, intTexel4),
			[]opdef.Rule{notCube, needsSampler, resultIsSampledType}}
	case "Read":
		access = texelAccess{true, useTexels, []Field{plainImage, anyAt}, numbers, []opdef.Rule{needsNoSampler, resultIsSampledType}}
	case "Write":
		access = texelAccess{true, useTexels, []Field{plainImage, anyAt, Value("texel", numbers)}, nil,
			[]opdef.Rule{needsNoSampler, notSubpassData, texelIsSampledType}}
	default:
		return Row{}
	}
	switch {
	case sparse && (access.texel == nil || strings.Contains(name, "Proj")): // those have an opcode, but are only reserved
		return Row{}
	case sparse:
		return access.row(name).Extra().Returns(Value("result", withResidency(access.texel)))
	}
	dense := access.row(name)
	if !access.inMLIR {
		dense.Extra()
	}
	if access.texel != nil {
		dense.Returns(Value("result", access.texel))
	}
	return dense
}

func (a texelAccess) row(name string) Row {
	operands, traits := Literal("image_operands", EnumAttr(spec.KindImageOperands)), ir.Removable
	rules := a.rules
	if a.use == useExplicitLod {
		rules = append(slices.Clip(rules), hasLodOrGrad)
	} else {
		operands = Optional(operands)
	}
	if a.use == useTexels {
		traits = 0 // the access may be volatile
	}
	fields := append(slices.Clip(a.fields), operands, Variadic(Value("operand_arguments", SpirvType)))
	return MlirOp(name, traits, fields...).Format(a.format()).Verify(rules...).
		Verify(imageOperandsRule(a.use, len(a.fields))).Portable(portableImageOperands(a.use, len(a.fields)))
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
		return t.Kind() == ir.TypeStruct && t.Len() == 2 && IsInt(t.At(0)) && texel.Accepts(t.At(1))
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
	return Claims(claim, func(op *ir.Op) bool { return condition(imageTypeOf(op).Image()) })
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

	resultIsSampledType = Claims("the result"+sayMatch, readsSampledType)
	depthIsSampledType  = Claims("type of 'result' matches image type of 'sampled_image'", readsSampledType)
	texelIsSampledType  = Claims("the texel"+sayMatch, func(op *ir.Op) bool { return isSampledType(op, op.Operand(2).Type()) })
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
