package dialect

import (
	"errors"
	"strconv"
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

var (
	float32Type  = &opdef.TypeConstraint{Summary: "Float32", Accepts: func(t *ir.Type) bool { return isFloat(t) && t.Width() == 32 }}
	float64Type  = &opdef.TypeConstraint{Summary: "Float64", Accepts: func(t *ir.Type) bool { return isFloat(t) && t.Width() == 64 }}
	squareMatrix = &opdef.TypeConstraint{Summary: "square matrix", Accepts: func(t *ir.Type) bool { return t.Kind() == ir.TypeMatrix && lengthIsRows(t, t) }}
	int32Type    = &opdef.TypeConstraint{Summary: "Int32", Builtin: ir.TypeInt, InMLIR: func(t *ir.Type) bool { return t.Sign() == ir.Signless },
		Accepts: func(t *ir.Type) bool { return t.IsInt() && t.Width() == 32 }}
)

func glRow(name string) row {
	short, found := strings.CutPrefix(name, "GL.")
	if !found {
		return row{}
	}
	switch short {
	case "Acos", "Acosh", "Asin", "Asinh", "Atan", "Atanh", "Cos", "Cosh", "Exp", "Exp2", "Log", "Log2",
		"Sin", "Sinh", "Tan", "Tanh":
		return glOp(componentwise(name, narrowFloats(), 1))
	case "Pow":
		return glOp(componentwise(name, narrowFloats(), 2))
	case "Ceil", "FAbs", "FSign", "Floor", "Fract", "InverseSqrt", "Normalize", "Round", "RoundEven", "Sqrt":
		return glOp(componentwise(name, floatOrVector, 1))
	case "FMax", "FMin", "Reflect":
		return glOp(componentwise(name, floatOrVector, 2))
	case "FClamp", "Fma":
		return glOp(componentwise(name, floatOrVector, 3))
	case "FindILsb", "SAbs", "SSign":
		return glOp(componentwise(name, intOrVector, 1))
	case "FindSMsb", "FindUMsb":
		return glOp(componentwise(name, orVectorOf(int32Type), 1))
	case "SMax", "SMin", "UMax", "UMin":
		return glOp(componentwise(name, intOrVector, 2))
	case "SClamp", "UClamp":
		return glOp(componentwise(name, intOrVector, 3))
	case "Cross":
		return glOp(crossProduct(name, 3))
	case "Distance":
		return glOp(vectorDistance(name))
	case "Length":
		return glOp(vectorLength(name))
	case "Ldexp":
		return glOp(scaledByExponent(name))
	case "FMix":
		return glOp(linearBlend(name))
	case "FrexpStruct":
		return glOp(splitting(name, verifyFrexpStruct)).portable(exponentOf32Bits)

	case "Degrees", "Radians":
		return componentwise(name, narrowFloats(), 1).extra()
	case "Atan2":
		return componentwise(name, narrowFloats(), 2).extra()
	case "Trunc":
		return componentwise(name, floatOrVector, 1).extra()
	case "NMax", "NMin", "Step":
		return componentwise(name, floatOrVector, 2).extra()
	case "FaceForward", "NClamp", "SmoothStep":
		return componentwise(name, floatOrVector, 3).extra()
	case "ModfStruct":
		return splitting(name, verifyModfStruct).extra()
	case "PackHalf2x16":
		return glOp(repacking(name, exactVector(float32Type, 2), int32Type))
	case "PackSnorm4x8":
		return glOp(repacking(name, exactVector(float32Type, 4), int32Type))
	case "UnpackHalf2x16":
		return glOp(repacking(name, int32Type, exactVector(float32Type, 2)))
	case "UnpackSnorm4x8":
		return glOp(repacking(name, int32Type, exactVector(float32Type, 4)))
	case "PackSnorm2x16", "PackUnorm2x16":
		return repacking(name, exactVector(float32Type, 2), int32Type).extra()
	case "PackUnorm4x8":
		return repacking(name, exactVector(float32Type, 4), int32Type).extra()
	case "UnpackSnorm2x16", "UnpackUnorm2x16":
		return repacking(name, int32Type, exactVector(float32Type, 2)).extra()
	case "UnpackUnorm4x8":
		return repacking(name, int32Type, exactVector(float32Type, 4)).extra()

	case "PackDouble2x32":
		return repacking(name, exactVector(int32Type, 2), float64Type).extra()
	case "UnpackDouble2x32":
		return repacking(name, float64Type, exactVector(int32Type, 2)).extra()

	case "Determinant":
		return spelledOut(name, floatType, value("matrix", squareMatrix)).extra().verify(resultIsComponent)
	case "MatrixInverse":
		return unaryOp(name, squareMatrix).extra().verify(oneType)
	case "Refract":
		return spelledOut(name, floatOrVector, value("i", floatOrVector), value("n", floatOrVector), value("eta", floatType)).extra().
			verify(agree(identical, saySameType("i, n, result"), 0, 1, theResult))

	case "Modf":
		return storingPart(name, "whole", pointsTo, "must store the whole part in a value of the result's type")
	case "Frexp":
		return storingPart(name, "exp", pointsToExponent, "must store an integer for each component of the result")
	case "InterpolateAtCentroid":
		return interpolation(name)
	case "InterpolateAtSample":
		return interpolation(name, value("sample", intType))
	case "InterpolateAtOffset":
		return interpolation(name, value("offset", floatVector))
	}
	return row{}
}

func glOp(r row) row { return extended(r, spec.CapabilityShader) }

func narrowFloats() *opdef.TypeConstraint {
	return orVectorOf(&opdef.TypeConstraint{Summary: "16/32-bit float", Accepts: func(t *ir.Type) bool { return isFloat(t) && t.Width() < 64 }})
}

// storingPart is an op that gives one part of x, and stores the other through a pointer.
func storingPart(name, pointer string, fits likeness, message string) row {
	return spelledOut(name, floatOrVector, value("x", floatOrVector), value(pointer, pointerType)).extra().traits(0).
		verify(agree(identical, saySameType("x, result"), 0, theResult), agree(fits, message, 1, theResult))
}

func exactVector(scalar *opdef.TypeConstraint, length int64) *opdef.TypeConstraint {
	return &opdef.TypeConstraint{
		Summary: "vector of " + scalar.Summary + " values of length " + strconv.FormatInt(length, 10),
		Accepts: func(t *ir.Type) bool { return hasLanes(t) && t.Len() == length && scalar.Accepts(t.Elem()) },
		Builtin: ir.TypeVector,
	}
}

func repacking(name string, from, to *opdef.TypeConstraint) row {
	return spelledOut(name, to, value("operand", from)).format("attr-dict $operand : type($operand) -> type($result)")
}

// splitting is the family of ops that give two parts of a float in a struct.
func splitting(name string, rule opdef.Rule) row {
	return repacking(name, floatOrVector, structType).verify(verifyFirstPart, rule)
}

func verifyFirstPart(op *ir.Op, _ *opdef.Scope) error {
	switch pair := op.Type(); {
	case pair.Len() != 2:
		return opdef.Faultf(nil, "result type must be a struct type with two memebers")
	case pair.At(0) != typeAt(op, 0):
		return opdef.Faultf(nil, "member zero of the resulting struct type must be the same type as the operand")
	}
	return nil
}

func verifyModfStruct(op *ir.Op, _ *opdef.Scope) error {
	if op.Type().At(1) != typeAt(op, 0) {
		return errors.New("member one of the resulting struct type must be the same type as the operand")
	}
	return nil
}

// verifyFrexpStruct allows the 16-bit exponents of SPV_AMD_gpu_shader_int16.
func verifyFrexpStruct(op *ir.Op, _ *opdef.Scope) error {
	switch exponent := op.Type().At(1); {
	case !exponent.Scalar().IsInt() || exponent.Scalar().Width() != 32 && exponent.Scalar().Width() != 16:
		return errNarrowExponent
	case !sameShape(exponent, typeAt(op, 0)):
		return opdef.Faultf(nil, "member one of the resulting struct type must have the same number of components as the operand type")
	}
	return nil
}

var errNarrowExponent = &opdef.Fault{Message: "member one of the resulting struct type must be a scalar or vector of 32 bit integer type"}

func exponentOf32Bits(op *ir.Op, _ *opdef.Scope) error {
	if op.Type().At(1).Scalar().Width() != 32 {
		return errNarrowExponent
	}
	return nil
}

func linearBlend(name string) row {
	return spelledOut(name, floatOrVector, value("x", floatOrVector), value("y", floatOrVector), value("a", floatOrVector)).
		format("attr-dict $x : type($x), $y : type($y), $a : type($a) -> type($result)").
		verify(allAgree(identical, saySameType("x, y, a, result")))
}

func pointsTo(pointer, t *ir.Type) bool { return pointer.Elem() == t }

func pointsToExponent(pointer, t *ir.Type) bool {
	return pointer.Elem().Scalar().IsInt() && sameShape(pointer.Elem(), t)
}

func interpolation(name string, where ...field) row {
	return spelledOut(name, floatOrVector, append([]field{value("interpolant", pointerType)}, where...)...).extra().traits(ir.Removable).
		verify(agree(pointsTo, "interpolant must point to a value of the result's type", 0, theResult))
}
