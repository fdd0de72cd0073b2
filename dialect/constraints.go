package dialect

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
)

// MLIR's words for classes of type. They are narrower than what is accepted: extensions
// bring other widths and lengths.
const (
	sayBool       = "bool"
	sayInt        = "8/16/32/64-bit integer"
	sayFloat      = "16/32/64-bit float"
	sayAnyFloat   = sayFloat + " or BFloat16"
	sayLengths    = " values of length 2/3/4/8/16"
	sayScalar     = sayInt + " or " + sayAnyFloat + " or " + sayBool
	sayVector     = "vector of " + sayBool + " or " + sayInt + " or " + sayAnyFloat + sayLengths
	sayPointer    = "any SPIR-V pointer type"
	sayAggregates = "any SPIR-V array type or any SPIR-V runtime array type or any SPIR-V struct type or " +
		"any SPIR-V cooperative matrix type or any SPIR-V matrix type"
	sayTensor = "any SPIR-V tensorArm type"
)

// The classes that several families share.
var (
	anyType = &opdef.TypeConstraint{Summary: "any type", Accepts: func(*ir.Type) bool { return true }}

	boolType     = &opdef.TypeConstraint{Summary: sayBool, Accepts: (*ir.Type).IsBool, Builtin: ir.TypeInt}
	intType      = &opdef.TypeConstraint{Summary: sayInt, Accepts: isInt, InMLIR: isMLIRInt, Builtin: ir.TypeInt}
	floatType    = &opdef.TypeConstraint{Summary: sayFloat, Accepts: isFloat}
	anyFloatType = &opdef.TypeConstraint{Summary: sayAnyFloat, Accepts: isAnyFloat, InMLIR: isMLIRScalar}
	scalarType   = &opdef.TypeConstraint{Summary: sayScalar, Accepts: isScalar, InMLIR: isMLIRScalar}
	vectorType   = &opdef.TypeConstraint{Summary: sayVector, Accepts: isVector, InMLIR: isMLIRVector, Builtin: ir.TypeVector}
	pointerType  = ofKind(sayPointer, ir.TypePointer)
	structType   = ofKind("any SPIR-V struct type", ir.TypeStruct)
	tensorType   = ofKind(sayTensor, ir.TypeTensorARM)

	boolOrVector  = orVectorOf(boolType)
	intOrVector   = orVectorOf(intType)
	floatOrVector = orVectorOf(floatType)

	scalarOrVector = either(scalarType, vectorType)
	compositeType  = &opdef.TypeConstraint{Accepts: isComposite, InMLIR: isMLIRType,
		Summary: sayVector + " or " + sayAggregates + " or " + sayTensor}
	spirvType = &opdef.TypeConstraint{Accepts: isSPIRVType, InMLIR: isMLIRType,
		Summary: "void or " + sayBool + " or " + sayInt + " or " + sayAnyFloat + " or " + sayVector + " or " + sayPointer +
			" or " + sayAggregates + " or any SPIR-V sampled image type or any SPIR-V image type or " + sayTensor}
)

func isMLIRInt(t *ir.Type) bool {
	return t.IsInt() && (t.Width() == 8 || t.Width() == 16 || t.Width() == 32 || t.Width() == 64)
}

func isInt(t *ir.Type) bool { return t.IsInt() && t.Width() > 1 }

// isFloat leaves out bf16 and the like, for which the specification has no arithmetic.
func isFloat(t *ir.Type) bool {
	return t.IsFloat() && !t.IsEncoded() && (t.Width() == 16 || t.Width() == 32 || t.Width() == 64)
}

func isAnyFloat(t *ir.Type) bool { return isFloat(t) || t.IsEncoded() }

func isScalar(t *ir.Type) bool { return t.IsBool() || isInt(t) || isAnyFloat(t) }

// hasLanes reports whether t is a vector with a shape that SPIR-V can have.
func hasLanes(t *ir.Type) bool {
	return t.Kind() == ir.TypeVector && len(t.Shape()) == 1 && t.Shape()[0] > 1
}

func isVector(t *ir.Type) bool {
	return hasLanes(t) && (isScalar(t.Elem()) || t.Elem().Kind() == ir.TypePointer)
}

func isMLIRScalar(t *ir.Type) bool {
	return t.IsBool() || isMLIRInt(t) || isFloat(t) || t.IsEncoded() && t.Width() == 16
}

func isMLIRLength(n int64) bool { return n >= 2 && n <= 4 || n == 8 || n == 16 }

func isMLIRVector(t *ir.Type) bool { return isMLIRLength(t.Len()) && isMLIRScalar(t.Elem()) }

// isMLIRType judges a type that isSPIRVType accepts, without looking into aggregates.
func isMLIRType(t *ir.Type) bool {
	switch t.Kind() {
	case ir.TypeVector:
		return isMLIRVector(t)
	case ir.TypeInt, ir.TypeFloat:
		return isMLIRScalar(t)
	}
	return t.Kind() != ir.TypeInstruction
}

func isComposite(t *ir.Type) bool {
	switch t.Kind() {
	case ir.TypeArray, ir.TypeRuntimeArray, ir.TypeStruct, ir.TypeCoopMatrix, ir.TypeMatrix, ir.TypeTensorARM:
		return true
	}
	return isVector(t)
}

func isSPIRVType(t *ir.Type) bool {
	switch t.Kind() {
	case ir.TypeNone, ir.TypePointer, ir.TypeImage, ir.TypeSampledImage, ir.TypeInstruction:
		return true
	}
	return isScalar(t) || isComposite(t)
}

func ofKind(summary string, kind ir.TypeKind) *opdef.TypeConstraint {
	return &opdef.TypeConstraint{Summary: summary, Accepts: func(t *ir.Type) bool { return t.Kind() == kind }}
}

func inMLIR(c *opdef.TypeConstraint, t *ir.Type) bool {
	return c.Accepts(t) && (c.InMLIR == nil || c.InMLIR(t))
}

func either(a, b *opdef.TypeConstraint) *opdef.TypeConstraint {
	return &opdef.TypeConstraint{
		Summary: a.Summary + " or " + b.Summary,
		Accepts: func(t *ir.Type) bool { return a.Accepts(t) || b.Accepts(t) },
		InMLIR:  func(t *ir.Type) bool { return inMLIR(a, t) || inMLIR(b, t) },
	}
}

// orVectorOf is a scalar or a vector of it.
func orVectorOf(scalar *opdef.TypeConstraint) *opdef.TypeConstraint {
	return &opdef.TypeConstraint{
		Summary: scalar.Summary + " or fixed-length vector of " + scalar.Summary + sayLengths,
		Accepts: func(t *ir.Type) bool { return scalar.Accepts(t.Scalar()) && (t.Kind() != ir.TypeVector || hasLanes(t)) },
		InMLIR: func(t *ir.Type) bool {
			return inMLIR(scalar, t.Scalar()) && (t.Kind() != ir.TypeVector || isMLIRLength(t.Len()))
		},
	}
}

// fixedVectorOf is a vector of a class of scalar.
func fixedVectorOf(scalar *opdef.TypeConstraint) *opdef.TypeConstraint {
	return &opdef.TypeConstraint{
		Summary: "fixed-length vector of " + scalar.Summary + sayLengths,
		Accepts: func(t *ir.Type) bool { return hasLanes(t) && scalar.Accepts(t.Elem()) },
		InMLIR:  func(t *ir.Type) bool { return isMLIRLength(t.Len()) && inMLIR(scalar, t.Elem()) },
		Builtin: ir.TypeVector,
	}
}

// coopMatrixOf is a cooperative matrix of a class of scalar.
func coopMatrixOf(scalar *opdef.TypeConstraint) *opdef.TypeConstraint {
	return &opdef.TypeConstraint{
		Summary: "Cooperative Matrix of " + scalar.Summary + " values",
		Accepts: func(t *ir.Type) bool { return t.Kind() == ir.TypeCoopMatrix && scalar.Accepts(t.Elem()) },
		InMLIR:  func(t *ir.Type) bool { return inMLIR(scalar, t.Elem()) },
	}
}

// widened keeps MLIR's words for a class, and accepts the further types that the
// specification allows.
func widened(narrow *opdef.TypeConstraint, more func(*ir.Type) bool) *opdef.TypeConstraint {
	return &opdef.TypeConstraint{
		Summary: narrow.Summary,
		Accepts: func(t *ir.Type) bool { return narrow.Accepts(t) || more(t) },
		InMLIR:  func(t *ir.Type) bool { return inMLIR(narrow, t) },
		Builtin: narrow.Builtin,
	}
}
