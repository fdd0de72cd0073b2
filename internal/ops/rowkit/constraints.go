package rowkit

import (
	"strconv"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
)

// MLIR's words for classes of type. They are narrower than what is accepted: extensions
// bring other widths and lengths.
const (
	sayBool       = "bool"
	SayInt        = "8/16/32/64-bit integer"
	SayFloat      = "16/32/64-bit float"
	sayAnyFloat   = SayFloat + " or BFloat16"
	sayLengths    = " values of length 2/3/4/8/16"
	sayScalar     = SayInt + " or " + sayAnyFloat + " or " + sayBool
	sayVector     = "vector of " + sayBool + " or " + SayInt + " or " + sayAnyFloat + sayLengths
	SayPointer    = "any SPIR-V pointer type"
	sayAggregates = "any SPIR-V array type or any SPIR-V runtime array type or any SPIR-V struct type or " +
		"any SPIR-V cooperative matrix type or any SPIR-V matrix type"
	sayTensor = "any SPIR-V tensorArm type"
)

// The classes that several families share.
var (
	AnyType = &opdef.TypeConstraint{Summary: "any type", Accepts: func(*ir.Type) bool { return true }}

	BoolType     = &opdef.TypeConstraint{Summary: sayBool, Accepts: (*ir.Type).IsBool, Builtin: ir.TypeInt}
	IntType      = &opdef.TypeConstraint{Summary: SayInt, Accepts: IsInt, InMLIR: IsMLIRInt, Builtin: ir.TypeInt}
	FloatType    = &opdef.TypeConstraint{Summary: SayFloat, Accepts: IsFloat}
	AnyFloatType = &opdef.TypeConstraint{Summary: sayAnyFloat, Accepts: IsAnyFloat, InMLIR: isMLIRScalar}
	ScalarType   = &opdef.TypeConstraint{Summary: sayScalar, Accepts: IsScalar, InMLIR: isMLIRScalar}
	VectorType   = &opdef.TypeConstraint{Summary: sayVector, Accepts: IsVector, InMLIR: isMLIRVector, Builtin: ir.TypeVector}
	PointerType  = OfKind(SayPointer, ir.TypePointer)
	StructType   = OfKind("any SPIR-V struct type", ir.TypeStruct)
	TensorType   = OfKind(sayTensor, ir.TypeTensorARM)

	BoolOrVector  = OrVectorOf(BoolType)
	IntOrVector   = OrVectorOf(IntType)
	FloatOrVector = OrVectorOf(FloatType)

	ScalarOrVector = Either(ScalarType, VectorType)
	CompositeType  = &opdef.TypeConstraint{Accepts: IsComposite, InMLIR: isMLIRType,
		Summary: sayVector + " or " + sayAggregates + " or " + sayTensor}
	SpirvType = &opdef.TypeConstraint{Accepts: IsSPIRVType, InMLIR: isMLIRType,
		Summary: "void or " + sayBool + " or " + SayInt + " or " + sayAnyFloat + " or " + sayVector + " or " + SayPointer +
			" or " + sayAggregates + " or any SPIR-V sampled image type or any SPIR-V image type or " + sayTensor}
)

func IsMLIRInt(t *ir.Type) bool {
	return t.IsInt() && (t.Width() == 8 || t.Width() == 16 || t.Width() == 32 || t.Width() == 64)
}

func IsInt(t *ir.Type) bool { return t.IsInt() && t.Width() > 0 }

// IsFloat leaves out bf16 and the like, for which the specification has no arithmetic.
func IsFloat(t *ir.Type) bool {
	return t.IsFloat() && !t.IsEncoded() && (t.Width() == 16 || t.Width() == 32 || t.Width() == 64)
}

func IsAnyFloat(t *ir.Type) bool { return IsFloat(t) || t.IsEncoded() }

func IsScalar(t *ir.Type) bool { return t.IsBool() || IsInt(t) || IsAnyFloat(t) }

// HasLanes reports whether t is a vector with a shape that SPIR-V can have.
func HasLanes(t *ir.Type) bool {
	return t.Kind() == ir.TypeVector && len(t.Shape()) == 1 && t.Shape()[0] > 1
}

func IsVector(t *ir.Type) bool {
	return HasLanes(t) && (IsScalar(t.Elem()) || t.Elem().Kind() == ir.TypePointer)
}

func isMLIRScalar(t *ir.Type) bool {
	return t.IsBool() || IsMLIRInt(t) || IsFloat(t) || t.IsEncoded() && t.Width() == 16
}

func IsMLIRLength(n int64) bool { return n >= 2 && n <= 4 || n == 8 || n == 16 }

func isMLIRVector(t *ir.Type) bool { return IsMLIRLength(t.Len()) && isMLIRScalar(t.Elem()) }

// isMLIRType judges a type that IsSPIRVType accepts, without looking into aggregates.
func isMLIRType(t *ir.Type) bool {
	switch t.Kind() {
	case ir.TypeVector:
		return isMLIRVector(t)
	case ir.TypeInt, ir.TypeFloat:
		return isMLIRScalar(t)
	}
	return t.Kind() != ir.TypeInstruction
}

func IsComposite(t *ir.Type) bool {
	switch t.Kind() {
	case ir.TypeArray, ir.TypeRuntimeArray, ir.TypeStruct, ir.TypeCoopMatrix, ir.TypeMatrix, ir.TypeTensorARM:
		return true
	}
	return IsVector(t)
}

func IsSPIRVType(t *ir.Type) bool {
	switch t.Kind() {
	case ir.TypeNone, ir.TypePointer, ir.TypeImage, ir.TypeSampledImage, ir.TypeInstruction:
		return true
	}
	return IsScalar(t) || IsComposite(t)
}

func OfKind(summary string, kind ir.TypeKind) *opdef.TypeConstraint {
	return &opdef.TypeConstraint{Summary: summary, Accepts: func(t *ir.Type) bool { return t.Kind() == kind }}
}

func inMLIR(c *opdef.TypeConstraint, t *ir.Type) bool {
	return c.Accepts(t) && (c.InMLIR == nil || c.InMLIR(t))
}

func Either(a, b *opdef.TypeConstraint) *opdef.TypeConstraint {
	return &opdef.TypeConstraint{
		Summary: a.Summary + " or " + b.Summary,
		Accepts: func(t *ir.Type) bool { return a.Accepts(t) || b.Accepts(t) },
		InMLIR:  func(t *ir.Type) bool { return inMLIR(a, t) || inMLIR(b, t) },
	}
}

// OrVectorOf is a scalar or a vector of it.
func OrVectorOf(scalar *opdef.TypeConstraint) *opdef.TypeConstraint {
	return &opdef.TypeConstraint{
		Summary: scalar.Summary + " or fixed-length vector of " + scalar.Summary + sayLengths,
		Accepts: func(t *ir.Type) bool { return scalar.Accepts(t.Scalar()) && (t.Kind() != ir.TypeVector || HasLanes(t)) },
		InMLIR: func(t *ir.Type) bool {
			return inMLIR(scalar, t.Scalar()) && (t.Kind() != ir.TypeVector || IsMLIRLength(t.Len()))
		},
	}
}

// FixedVectorOf is a vector of a class of scalar.
func FixedVectorOf(scalar *opdef.TypeConstraint) *opdef.TypeConstraint {
	return &opdef.TypeConstraint{
		Summary: "fixed-length vector of " + scalar.Summary + sayLengths,
		Accepts: func(t *ir.Type) bool { return HasLanes(t) && scalar.Accepts(t.Elem()) },
		InMLIR:  func(t *ir.Type) bool { return IsMLIRLength(t.Len()) && inMLIR(scalar, t.Elem()) },
		Builtin: ir.TypeVector,
	}
}

// CoopMatrixOf is a cooperative matrix of a class of scalar.
func CoopMatrixOf(scalar *opdef.TypeConstraint) *opdef.TypeConstraint {
	return &opdef.TypeConstraint{
		Summary: "Cooperative Matrix of " + scalar.Summary + " values",
		Accepts: func(t *ir.Type) bool { return t.Kind() == ir.TypeCoopMatrix && scalar.Accepts(t.Elem()) },
		InMLIR:  func(t *ir.Type) bool { return inMLIR(scalar, t.Elem()) },
	}
}

// Widened keeps MLIR's words for a class, and accepts the further types that the
// specification allows.
func Widened(narrow *opdef.TypeConstraint, more func(*ir.Type) bool) *opdef.TypeConstraint {
	return &opdef.TypeConstraint{
		Summary: narrow.Summary,
		Accepts: func(t *ir.Type) bool { return narrow.Accepts(t) || more(t) },
		InMLIR:  func(t *ir.Type) bool { return inMLIR(narrow, t) },
		Builtin: narrow.Builtin,
	}
}

// SignlessInt is an integer of one width, which MLIR wants signless.
func SignlessInt(summary string, width int) *opdef.TypeConstraint {
	return &opdef.TypeConstraint{Summary: summary,
		Accepts: func(t *ir.Type) bool { return t.IsInt() && t.Width() == width },
		InMLIR:  func(t *ir.Type) bool { return t.Sign() == ir.Signless }}
}

var Float32Type = &opdef.TypeConstraint{Summary: "Float32", Accepts: func(t *ir.Type) bool { return IsFloat(t) && t.Width() == 32 }}

var Int32Type = &opdef.TypeConstraint{Summary: "Int32", Builtin: ir.TypeInt, InMLIR: func(t *ir.Type) bool { return t.Sign() == ir.Signless },
	Accepts: func(t *ir.Type) bool { return t.IsInt() && t.Width() == 32 }}

func ExactVector(scalar *opdef.TypeConstraint, length int64) *opdef.TypeConstraint {
	return &opdef.TypeConstraint{
		Summary: "vector of " + scalar.Summary + " values of length " + strconv.FormatInt(length, 10),
		Accepts: func(t *ir.Type) bool { return HasLanes(t) && t.Len() == length && scalar.Accepts(t.Elem()) },
		Builtin: ir.TypeVector,
	}
}
