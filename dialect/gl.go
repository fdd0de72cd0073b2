package dialect

import (
	"errors"
	"strconv"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

var (
	float32Type = &opdef.TypeConstraint{Summary: "Float32", Accepts: func(t *ir.Type) bool { return isFloat(t) && t.Width() == 32 }}
	int32Type   = &opdef.TypeConstraint{Summary: "Int32", Builtin: ir.TypeInt, InMLIR: func(t *ir.Type) bool { return t.Sign() == ir.Signless },
		Accepts: func(t *ir.Type) bool { return t.IsInt() && t.Width() == 32 }}
)

func init() {
	gl := &extendedSet{"GL.", needing(spec.CapabilityShader)}
	narrow := orVectorOf(&opdef.TypeConstraint{Summary: "16/32-bit float", Accepts: func(t *ir.Type) bool { return isFloat(t) && t.Width() < 64 }})

	gl.define(componentwise(narrow, 1), "Acos", "Acosh", "Asin", "Asinh", "Atan", "Atanh", "Cos", "Cosh", "Exp", "Exp2", "Log", "Log2",
		"Sin", "Sinh", "Tan", "Tanh")
	gl.define(componentwise(narrow, 2), "Pow")
	gl.define(componentwise(floatOrVector, 1), "Ceil", "FAbs", "FSign", "Floor", "Fract", "InverseSqrt", "Normalize", "Round", "RoundEven", "Sqrt")
	gl.define(componentwise(floatOrVector, 2), "FMax", "FMin", "Reflect")
	gl.define(componentwise(floatOrVector, 3), "FClamp", "Fma")
	gl.define(componentwise(intOrVector, 1), "FindILsb", "SAbs", "SSign")
	gl.define(componentwise(orVectorOf(int32Type), 1), "FindSMsb", "FindUMsb")
	gl.define(componentwise(intOrVector, 2), "SMax", "SMin", "UMax", "UMin")
	gl.define(componentwise(intOrVector, 3), "SClamp", "UClamp")
	gl.define(crossProduct(3), "Cross")
	gl.define(vectorDistance, "Distance")
	gl.define(vectorLength, "Length")
	gl.define(scaledByExponent, "Ldexp")
	gl.define(linearBlend, "FMix")
	define(gl.mlirRow(splitting(verifyFrexpStruct)("FrexpStruct")).portable(exponentOf32Bits))

	gl.defineExtra(componentwise(narrow, 1), "Degrees", "Radians")
	gl.defineExtra(componentwise(narrow, 2), "Atan2")
	gl.defineExtra(componentwise(floatOrVector, 1), "Trunc")
	gl.defineExtra(componentwise(floatOrVector, 2), "NMax", "NMin", "Step")
	gl.defineExtra(componentwise(floatOrVector, 3), "FaceForward", "NClamp", "SmoothStep")
	gl.defineExtra(splitting(verifyModfStruct), "ModfStruct")

	two, four := exactVector(float32Type, 2), exactVector(float32Type, 4)
	gl.define(repacking(two, int32Type), "PackHalf2x16")
	gl.define(repacking(four, int32Type), "PackSnorm4x8")
	gl.define(repacking(int32Type, two), "UnpackHalf2x16")
	gl.define(repacking(int32Type, four), "UnpackSnorm4x8")
	gl.defineExtra(repacking(two, int32Type), "PackSnorm2x16", "PackUnorm2x16")
	gl.defineExtra(repacking(four, int32Type), "PackUnorm4x8")
	gl.defineExtra(repacking(int32Type, two), "UnpackSnorm2x16", "UnpackUnorm2x16")
	gl.defineExtra(repacking(int32Type, four), "UnpackUnorm4x8")

	double := &opdef.TypeConstraint{Summary: "Float64", Accepts: func(t *ir.Type) bool { return isFloat(t) && t.Width() == 64 }}
	square := &opdef.TypeConstraint{Summary: "square matrix", Accepts: func(t *ir.Type) bool { return t.Kind() == ir.TypeMatrix && lengthIsRows(t, t) }}
	x, keepsType := value("x", floatOrVector), agree(identical, saySameType("x, result"), 0, theResult)
	define(
		repacking(exactVector(int32Type, 2), double)("GL.PackDouble2x32").extra(),
		repacking(double, exactVector(int32Type, 2))("GL.UnpackDouble2x32").extra(),
		spelledOut("GL.Determinant", floatType, value("matrix", square)).extra().verify(resultIsComponent),
		unaryOp("GL.MatrixInverse", square).extra().verify(oneType),
		spelledOut("GL.Refract", floatOrVector, value("i", floatOrVector), value("n", floatOrVector), value("eta", floatType)).extra().
			verify(agree(identical, saySameType("i, n, result"), 0, 1, theResult)),

		spelledOut("GL.Modf", floatOrVector, x, value("whole", pointerType)).extra().traits(0).
			verify(keepsType, agree(pointsTo, "must store the whole part in a value of the result's type", 1, theResult)),
		spelledOut("GL.Frexp", floatOrVector, x, value("exp", pointerType)).extra().traits(0).
			verify(keepsType, agree(pointsToExponent, "must store an integer for each component of the result", 1, theResult)),
		interpolation("GL.InterpolateAtCentroid"),
		interpolation("GL.InterpolateAtSample", value("sample", intType)),
		interpolation("GL.InterpolateAtOffset", value("offset", floatVector)),
	)
}

func exactVector(scalar *opdef.TypeConstraint, length int64) *opdef.TypeConstraint {
	return &opdef.TypeConstraint{
		Summary: "vector of " + scalar.Summary + " values of length " + strconv.FormatInt(length, 10),
		Accepts: func(t *ir.Type) bool { return hasLanes(t) && t.Len() == length && scalar.Accepts(t.Elem()) },
		Builtin: ir.TypeVector,
	}
}

func repacking(from, to *opdef.TypeConstraint) func(string) row {
	return func(name string) row {
		return spelledOut(name, to, value("operand", from)).format("attr-dict $operand : type($operand) -> type($result)")
	}
}

// splitting is the family of ops that give two parts of a float in a struct.
func splitting(rule opdef.Rule) func(string) row {
	return func(name string) row { return repacking(floatOrVector, structType)(name).verify(verifyFirstPart, rule) }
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
