package compute

import (
	"errors"
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

var (
	float64Type  = &opdef.TypeConstraint{Summary: "Float64", Accepts: func(t *ir.Type) bool { return IsFloat(t) && t.Width() == 64 }}
	squareMatrix = &opdef.TypeConstraint{Summary: "square matrix", Accepts: func(t *ir.Type) bool { return t.Kind() == ir.TypeMatrix && lengthIsRows(t, t) }}
)

func glRow(name string) Row {
	short, found := strings.CutPrefix(name, "GL.")
	if !found {
		return Row{}
	}
	switch short {
	case "Acos", "Acosh", "Asin", "Asinh", "Atan", "Atanh", "Cos", "Cosh", "Exp", "Exp2", "Log", "Log2",
		"Sin", "Sinh", "Tan", "Tanh":
		return glOp(componentwise(name, narrowFloats(), 1))
	case "Pow":
		return glOp(componentwise(name, narrowFloats(), 2))
	case "Ceil", "FAbs", "FSign", "Floor", "Fract", "InverseSqrt", "Normalize", "Round", "RoundEven", "Sqrt":
		return glOp(componentwise(name, FloatOrVector, 1))
	case "FMax", "FMin", "Reflect":
		return glOp(componentwise(name, FloatOrVector, 2))
	case "FClamp", "Fma":
		return glOp(componentwise(name, FloatOrVector, 3))
	case "FindILsb", "SAbs", "SSign":
		return glOp(componentwise(name, IntOrVector, 1))
	case "FindSMsb", "FindUMsb":
		return glOp(componentwise(name, OrVectorOf(Int32Type), 1))
	case "SMax", "SMin", "UMax", "UMin":
		return glOp(componentwise(name, IntOrVector, 2))
	case "SClamp", "UClamp":
		return glOp(componentwise(name, IntOrVector, 3))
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
		return glOp(splitting(name, verifyFrexpStruct)).Portable(exponentOf32Bits)

	case "Degrees", "Radians":
		return componentwise(name, narrowFloats(), 1).Extra()
	case "Atan2":
		return componentwise(name, narrowFloats(), 2).Extra()
	case "Trunc":
		return componentwise(name, FloatOrVector, 1).Extra()
	case "NMax", "NMin", "Step":
		return componentwise(name, FloatOrVector, 2).Extra()
	case "FaceForward", "NClamp", "SmoothStep":
		return componentwise(name, FloatOrVector, 3).Extra()
	case "ModfStruct":
		return splitting(name, verifyModfStruct).Extra()
	case "PackHalf2x16":
		return glOp(repacking(name, ExactVector(Float32Type, 2), Int32Type))
	case "PackSnorm4x8":
		return glOp(repacking(name, ExactVector(Float32Type, 4), Int32Type))
	case "UnpackHalf2x16":
		return glOp(repacking(name, Int32Type, ExactVector(Float32Type, 2)))
	case "UnpackSnorm4x8":
		return glOp(repacking(name, Int32Type, ExactVector(Float32Type, 4)))
	case "PackSnorm2x16", "PackUnorm2x16":
		return repacking(name, ExactVector(Float32Type, 2), Int32Type).Extra()
	case "PackUnorm4x8":
		return repacking(name, ExactVector(Float32Type, 4), Int32Type).Extra()
	case "UnpackSnorm2x16", "UnpackUnorm2x16":
		return repacking(name, Int32Type, ExactVector(Float32Type, 2)).Extra()
	case "UnpackUnorm4x8":
		return repacking(name, Int32Type, ExactVector(Float32Type, 4)).Extra()

	case "PackDouble2x32":
		return repacking(name, ExactVector(Int32Type, 2), float64Type).Extra()
	case "UnpackDouble2x32":
		return repacking(name, float64Type, ExactVector(Int32Type, 2)).Extra()

	case "Determinant":
		return SpelledOut(name, FloatType, Value("matrix", squareMatrix)).Extra().Verify(resultIsComponent)
	case "MatrixInverse":
		return UnaryOp(name, squareMatrix).Extra().Verify(OneType)
	case "Refract":
		return SpelledOut(name, FloatOrVector, Value("i", FloatOrVector), Value("n", FloatOrVector), Value("eta", FloatType)).Extra().
			Verify(Agree(Identical, SaySameType("i, n, result"), 0, 1, TheResult))

	case "Modf":
		return storingPart(name, "whole", pointsTo, "must store the whole part in a value of the result's type")
	case "Frexp":
		return storingPart(name, "exp", pointsToExponent, "must store an integer for each component of the result")
	case "InterpolateAtCentroid":
		return interpolation(name)
	case "InterpolateAtSample":
		return interpolation(name, Value("sample", IntType))
	case "InterpolateAtOffset":
		return interpolation(name, Value("offset", floatVector))
	}
	return Row{}
}

func glOp(r Row) Row { return extended(r, spec.CapabilityShader) }

func narrowFloats() *opdef.TypeConstraint {
	return OrVectorOf(&opdef.TypeConstraint{Summary: "16/32-bit float", Accepts: func(t *ir.Type) bool { return IsFloat(t) && t.Width() < 64 }})
}

// storingPart is an op that gives one part of x, and stores the other through a pointer.
func storingPart(name, pointer string, fits Likeness, message string) Row {
	return SpelledOut(name, FloatOrVector, Value("x", FloatOrVector), Value(pointer, PointerType)).Extra().Traits(0).
		Verify(Agree(Identical, SaySameType("x, result"), 0, TheResult), Agree(fits, message, 1, TheResult))
}

func repacking(name string, from, to *opdef.TypeConstraint) Row {
	return SpelledOut(name, to, Value("operand", from)).Format("attr-dict $operand : type($operand) -> type($result)")
}

// splitting is the family of ops that give two parts of a float in a struct.
func splitting(name string, rule opdef.Rule) Row {
	return repacking(name, FloatOrVector, StructType).Verify(verifyFirstPart, rule)
}

func verifyFirstPart(op *ir.Op, _ *opdef.Scope) error {
	switch pair := op.Type(); {
	case pair.Len() != 2:
		return opdef.Faultf(nil, "result type must be a struct type with two memebers")
	case pair.At(0) != TypeAt(op, 0):
		return opdef.Faultf(nil, "member zero of the resulting struct type must be the same type as the operand")
	}
	return nil
}

func verifyModfStruct(op *ir.Op, _ *opdef.Scope) error {
	if op.Type().At(1) != TypeAt(op, 0) {
		return errors.New("member one of the resulting struct type must be the same type as the operand")
	}
	return nil
}

// verifyFrexpStruct allows the 16-bit exponents of SPV_AMD_gpu_shader_int16.
func verifyFrexpStruct(op *ir.Op, _ *opdef.Scope) error {
	switch exponent := op.Type().At(1); {
	case !exponent.Scalar().IsInt() || exponent.Scalar().Width() != 32 && exponent.Scalar().Width() != 16:
		return errNarrowExponent
	case !SameShape(exponent, TypeAt(op, 0)):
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

func linearBlend(name string) Row {
	return SpelledOut(name, FloatOrVector, Value("x", FloatOrVector), Value("y", FloatOrVector), Value("a", FloatOrVector)).
		Format("attr-dict $x : type($x), $y : type($y), $a : type($a) -> type($result)").
		Verify(AllAgree(Identical, SaySameType("x, y, a, result")))
}

func pointsTo(pointer, t *ir.Type) bool { return pointer.Elem() == t }

func pointsToExponent(pointer, t *ir.Type) bool {
	return pointer.Elem().Scalar().IsInt() && SameShape(pointer.Elem(), t)
}

func interpolation(name string, where ...Field) Row {
	return SpelledOut(name, FloatOrVector, append([]Field{Value("interpolant", PointerType)}, where...)...).Extra().Traits(ir.Removable).
		Verify(Agree(pointsTo, "interpolant must point to a value of the result's type", 0, TheResult))
}
