package compute

import (
	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func bitRow(name string) Row {
	base, offset, count := Value("base", IntOrVector), Value("offset", IntType), Value("count", IntType)
	switch name {
	case "BitwiseAnd":
		return bitwise(name).Folds(idempotent, absorbing(0), neutral(allOnes), keepsExtendedBits, computed(laneAnd))
	case "BitwiseOr":
		return bitwise(name).Folds(idempotent, neutral(0), absorbing(allOnes), computed(laneOr))
	case "BitwiseXor":
		return bitwise(name).Folds(neutral(0), onItself(0), computed(laneXor))
	case "Not":
		return UnaryOp(name, IntOrVector).AnySign().Folds(selfInverse, computed(laneNot))
	case "ShiftLeftLogical":
		return shift(name).Folds(neutral(0), computed(laneShiftLeft))
	case "ShiftRightArithmetic":
		return shift(name).Folds(neutral(0), computed(laneShiftSigned))
	case "ShiftRightLogical":
		return shift(name).Folds(neutral(0), computed(laneShiftRight))

	case "BitCount":
		return UnaryOp(name, IntOrVector).Verify(AllAgree(SameShape, SayOneType)).Portable(OneType)
	case "BitReverse":
		return UnaryOp(name, IntOrVector).Verify(OneType).Available(Needing(spec.CapabilityBitInstructions, spec.CapabilityShader))
	case "BitFieldInsert":
		return bitField(name, base, Like("insert", IntOrVector, "base"), offset, count).
			Verify(Agree(Identical, SaySameType("base, insert, result"), 0, 1, TheResult))
	case "BitFieldSExtract", "BitFieldUExtract":
		return bitField(name, base, offset, count).Verify(Agree(Identical, SaySameType("base, result"), 0, TheResult))
	}
	return Row{}
}

func bitField(name string, operands ...Field) Row {
	return MlirOp(name, ir.Pure, operands...).Returns(Like("result", IntOrVector, "base")).
		Format("operands attr-dict : type($base), type($offset), type($count)").
		Available(Needing(spec.CapabilityBitInstructions, spec.CapabilityShader))
}

func bitwise(name string) Row {
	return UniformOp(name, IntOrVector, "operand1", "operand2").Commutative().AnySign()
}

func shift(name string) Row {
	message := SaySameType("operand1, result")
	return MlirOp(name, ir.Pure, Value("operand1", IntOrVector), Value("operand2", IntOrVector)).
		Returns(Like("result", IntOrVector, "operand1")).Format("operands attr-dict : type($operand1), type($operand2)").
		Verify(Agree(Alike, message, 0, TheResult), OneShape).Portable(Agree(Identical, message, 0, TheResult))
}
