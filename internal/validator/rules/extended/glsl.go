package extended

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func registerGLSL(s set) {
	s.on(alike(floats), `Round RoundEven Trunc FAbs FSign Floor Ceil Fract Sqrt InverseSqrt FMin FMax FClamp FMix Step SmoothStep
		Fma Normalize FaceForward Reflect NMin NMax NClamp`)
	s.on(alike(floats.Bits(16, 32)), "Radians Degrees Sin Cos Tan Asin Acos Atan Sinh Cosh Tanh Asinh Acosh Atanh Atan2 Pow Exp Log Exp2 Log2")
	s.on(anySign, "SAbs SSign UMin SMin UMax SMax UClamp SClamp FindILsb")
	s.on(shape.Signature(shape.I32.OrVector(), ints.Like(result, shape.Lanes|shape.Width)), "FindSMsb FindUMsb")
	s.on(func(c *check.Context, in *stream.Inst) { c.Errorf(in, "GLSL.std.450 IMix is reserved; use OpSelect") }, "IMix")

	matrix := shape.Float.Vector().Matrix()
	s.on(shape.Signature(shape.Float, matrix.Like(result, shape.Component)), "Determinant")
	s.on(alike(matrix), "MatrixInverse")
	s.on(checkSquare, "Determinant MatrixInverse")

	exponents := shape.Int.Bits(16, 32).OrVector().Like(0, shape.Lanes)
	s.on(shape.Signature(floats, likeResult, shape.PointerTo(likeResult)), "Modf")
	s.on(shape.Signature(shape.Struct(floats.SameAs(0), shape.Same(0))), "ModfStruct")
	s.on(shape.Signature(floats, likeResult, shape.PointerTo(exponents)), "Frexp")
	s.on(shape.Signature(shape.Struct(floats.SameAs(0), exponents)), "FrexpStruct")
	s.on(isTyped(1), "Modf Frexp")
	s.on(checkShortExponent, "Frexp FrexpStruct")
	s.on(shape.Signature(floats, likeResult, ints.Like(result, shape.Lanes)), "Ldexp")

	s.on(shape.Signature(shape.I32, shape.F32.Vector(4)), "PackSnorm4x8 PackUnorm4x8")
	s.on(shape.Signature(shape.I32, shape.F32.Vector(2)), "PackSnorm2x16 PackUnorm2x16 PackHalf2x16")
	s.on(shape.Signature(shape.Float.Bits(64), shape.I32.Vector(2)), "PackDouble2x32")
	s.on(shape.Signature(shape.F32.Vector(4), shape.I32), "UnpackSnorm4x8 UnpackUnorm4x8")
	s.on(shape.Signature(shape.F32.Vector(2), shape.I32), "UnpackSnorm2x16 UnpackUnorm2x16 UnpackHalf2x16")
	s.on(shape.Signature(shape.I32.Vector(2), shape.Float.Bits(64)), "UnpackDouble2x32")

	s.on(shape.Signature(shape.Float, floats.Like(result, shape.Component), floats.Like(0, shape.Component|shape.Lanes)), "Length Distance")
	s.on(alike(shape.Float.Vector(3)), "Cross")
	s.on(shape.Signature(floats, likeResult, likeResult, shape.Float), "Refract")

	const interpolations = "InterpolateAtCentroid InterpolateAtSample InterpolateAtOffset"
	s.on(shape.Signature(shape.F32.OrVector()), "InterpolateAtCentroid")
	s.on(shape.Signature(shape.F32.OrVector(), shape.Skip, shape.I32), "InterpolateAtSample")
	s.on(shape.Signature(shape.F32.OrVector(), shape.Skip, shape.F32.Vector(2)), "InterpolateAtOffset")
	s.on(checkInterpolant, interpolations)
	s.on(check.Stages(spec.ExecutionModelFragment), interpolations)
}

func checkSquare(c *check.Context, in *stream.Inst) {
	matrix := operandType(c, in, 0)
	if columns, _ := matrix.Count(); columns != uint64(matrix.Element().Lanes()) {
		c.Errorf(in, "%s needs a square matrix, not %v", c.InstructionName(in), matrix)
	}
}

func checkShortExponent(c *check.Context, in *stream.Inst) {
	exponent := c.Type(in.Type).Member(1)
	if !exponent.Exists() {
		exponent = operandType(c, in, 1).Pointee()
	}
	if exponent.Width() == 16 && !c.Extends("SPV_AMD_gpu_shader_int16") {
		c.Errorf(in, "a 16-bit exponent of %s needs the extension SPV_AMD_gpu_shader_int16", c.InstructionName(in))
	}
}

var interpolant = shape.PointerTo(likeResult).In(spec.StorageClassInput)

func checkInterpolant(c *check.Context, in *stream.Inst) {
	operand := c.Def(in.ID(firstOperand))
	if !c.BeforeHLSLLegalization || operand.Opcode != spec.OpLoad {
		shape.Expect(c, in, 0, interpolant)
		return
	}
	// An HLSL compiler passes the loaded value, and legalizing puts the pointer in its place.
	if pointer := c.TypeOf(operand.ID(0)); shape.Expect(c, in, 0, likeResult) && pointer.Storage() != spec.StorageClassInput {
		c.Errorf(in, "the interpolant of %s must be loaded from Input, not through %v", c.InstructionName(in), pointer)
	}
}
