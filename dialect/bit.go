package dialect

import (
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func bitRow(name string) row {
	base, offset, count := value("base", intOrVector), value("offset", intType), value("count", intType)
	switch name {
	case "BitwiseAnd":
		return bitwise(name).folds(idempotent, absorbing(0), neutral(allOnes), keepsExtendedBits, computed(laneAnd))
	case "BitwiseOr":
		return bitwise(name).folds(idempotent, neutral(0), absorbing(allOnes), computed(laneOr))
	case "BitwiseXor":
		return bitwise(name).folds(neutral(0), onItself(0), computed(laneXor))
	case "Not":
		return unaryOp(name, intOrVector).anySign().folds(selfInverse, computed(laneNot))
	case "ShiftLeftLogical":
		return shift(name).folds(neutral(0), computed(laneShiftLeft))
	case "ShiftRightArithmetic":
		return shift(name).folds(neutral(0), computed(laneShiftSigned))
	case "ShiftRightLogical":
		return shift(name).folds(neutral(0), computed(laneShiftRight))

	case "BitCount":
		return unaryOp(name, intOrVector).verify(allAgree(sameShape, sayOneType)).portable(oneType)
	case "BitReverse":
		return unaryOp(name, intOrVector).verify(oneType).available(needing(spec.CapabilityBitInstructions, spec.CapabilityShader))
	case "BitFieldInsert":
		return bitField(name, base, like("insert", intOrVector, "base"), offset, count).
			verify(agree(identical, saySameType("base, insert, result"), 0, 1, theResult))
	case "BitFieldSExtract", "BitFieldUExtract":
		return bitField(name, base, offset, count).verify(agree(identical, saySameType("base, result"), 0, theResult))
	}
	return row{}
}

func bitField(name string, operands ...field) row {
	return mlirOp(name, ir.Pure, operands...).returns(like("result", intOrVector, "base")).
		format("operands attr-dict : type($base), type($offset), type($count)").
		available(needing(spec.CapabilityBitInstructions, spec.CapabilityShader))
}

func bitwise(name string) row {
	return uniformOp(name, intOrVector, "operand1", "operand2").commutative().anySign()
}

func shift(name string) row {
	message := saySameType("operand1, result")
	return mlirOp(name, ir.Pure, value("operand1", intOrVector), value("operand2", intOrVector)).
		returns(like("result", intOrVector, "operand1")).format("operands attr-dict : type($operand1), type($operand2)").
		verify(agree(alike, message, 0, theResult), oneShape).portable(agree(identical, message, 0, theResult))
}
