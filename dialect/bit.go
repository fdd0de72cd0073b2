package dialect

import (
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func init() {
	base, offset, count := value("base", intOrVector), value("offset", intType), value("count", intType)
	bitField := func(name string, operands ...field) row {
		return mlirOp(name, ir.Pure, operands...).returns(like("result", intOrVector, "base")).
			format("operands attr-dict : type($base), type($offset), type($count)").
			available(needing(spec.CapabilityBitInstructions, spec.CapabilityShader))
	}
	extracted := agree(identical, saySameType("base, result"), 0, theResult)
	define(
		bitwise("BitwiseAnd").folds(idempotent, absorbing(0), neutral(allOnes), keepsExtendedBits, computed(laneAnd)),
		bitwise("BitwiseOr").folds(idempotent, neutral(0), absorbing(allOnes), computed(laneOr)),
		bitwise("BitwiseXor").folds(neutral(0), onItself(0), computed(laneXor)),
		unaryOp("Not", intOrVector).anySign().folds(selfInverse, computed(laneNot)),
		shift("ShiftLeftLogical").folds(neutral(0), computed(laneShiftLeft)),
		shift("ShiftRightArithmetic").folds(neutral(0), computed(laneShiftSigned)),
		shift("ShiftRightLogical").folds(neutral(0), computed(laneShiftRight)),

		unaryOp("BitCount", intOrVector).verify(allAgree(sameShape, sayOneType)).portable(oneType),
		unaryOp("BitReverse", intOrVector).verify(oneType).available(needing(spec.CapabilityBitInstructions, spec.CapabilityShader)),
		bitField("BitFieldInsert", base, like("insert", intOrVector, "base"), offset, count).
			verify(agree(identical, saySameType("base, insert, result"), 0, 1, theResult)),
		bitField("BitFieldSExtract", base, offset, count).verify(extracted),
		bitField("BitFieldUExtract", base, offset, count).verify(extracted),
	)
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
