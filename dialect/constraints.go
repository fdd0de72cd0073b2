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

	boolType     = &opdef.TypeConstraint{Summary: sayBool, Accepts: (*ir.Type).IsBool}
	intType      = &opdef.TypeConstraint{Summary: sayInt, Accepts: isInt, InMLIR: isMLIRInt}
	floatType    = &opdef.TypeConstraint{Summary: sayFloat, Accepts: isFloat, InMLIR: isMLIRFloat}
	anyFloatType = &opdef.TypeConstraint{Summary: sayAnyFloat, Accepts: isAnyFloat}
	scalarType   = &opdef.TypeConstraint{Summary: sayScalar, Accepts: isScalar}
	vectorType   = &opdef.TypeConstraint{Summary: sayVector, Accepts: isVector}
	pointerType  = ofKind(sayPointer, ir.TypePointer)
	structType   = ofKind("any SPIR-V struct type", ir.TypeStruct)
	tensorType   = ofKind(sayTensor, ir.TypeTensorARM)

	boolOrVector  = orVectorOf(boolType)
	intOrVector   = orVectorOf(intType)
	floatOrVector = orVectorOf(floatType)

	scalarOrVector = either(scalarType, vectorType)
	compositeType  = &opdef.TypeConstraint{Summary: sayVector + " or " + sayAggregates + " or " + sayTensor, Accepts: isComposite}
	spirvType      = &opdef.TypeConstraint{Accepts: isSPIRVType,
		Summary: "void or " + sayBool + " or " + sayInt + " or " + sayAnyFloat + " or " + sayVector + " or " + sayPointer +
			" or " + sayAggregates + " or any SPIR-V sampled image type or any SPIR-V image type or " + sayTensor}
)

func isMLIRInt(t *ir.Type) bool {
	return t.IsInt() && (t.Width() == 8 || t.Width() == 16 || t.Width() == 32 || t.Width() == 64)
}

func isInt(t *ir.Type) bool { return t.IsInt() && t.Width() > 1 }

func isMLIRFloat(t *ir.Type) bool {
	return t.IsFloat() && !t.IsEncoded() && (t.Width() == 16 || t.Width() == 32 || t.Width() == 64)
}

// isFloat leaves out bf16 and the like, for which the specification has no arithmetic.
func isFloat(t *ir.Type) bool { return isMLIRFloat(t) }

func isAnyFloat(t *ir.Type) bool { return isMLIRFloat(t) || t.IsFloat() && t.IsEncoded() }

func isScalar(t *ir.Type) bool { return t.IsBool() || isInt(t) || isAnyFloat(t) }

func isVector(t *ir.Type) bool {
	return t.Kind() == ir.TypeVector && len(t.Shape()) == 1 && t.Shape()[0] > 1 &&
		(isScalar(t.Elem()) || t.Elem().Kind() == ir.TypePointer)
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
		Accepts: func(t *ir.Type) bool { return scalar.Accepts(t.Scalar()) && (t.Kind() != ir.TypeVector || isVector(t)) },
		InMLIR:  func(t *ir.Type) bool { return inMLIR(scalar, t.Scalar()) },
	}
}
