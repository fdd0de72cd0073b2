package dialect

import (
	"errors"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
)

var (
	intOrCoopMatrix   = either(intOrVector, coopMatrixOf(intType))
	floatOrCoopMatrix = either(floatOrVector, coopMatrixOf(floatType))

	binaryAlike = allAgree(alike, saySameType("operand1, operand2, result"))
	binarySame  = allAgree(identical, saySameType("operand1, operand2, result"))
)

func arithmeticRow(name string) row {
	switch name {
	case "FAdd", "FMul":
		return arithmetic(name, floatOrCoopMatrix).commutative()
	case "FSub", "FDiv":
		return arithmetic(name, floatOrCoopMatrix)
	case "FMod", "FRem":
		return arithmetic(name, floatOrVector)
	case "FNegate":
		return negation(name, floatOrCoopMatrix)

	case "IAdd":
		return arithmetic(name, intOrCoopMatrix).commutative().folds(neutral(0), computed(laneAdd))
	case "ISub":
		return arithmetic(name, intOrCoopMatrix).folds(onItself(0), computed(laneSub))
	case "IMul":
		return arithmetic(name, intOrCoopMatrix).commutative().folds(absorbing(0), neutral(1), computed(laneMul))
	case "SDiv":
		return arithmetic(name, intOrCoopMatrix).folds(neutral(1), computed(laneSDiv))
	case "SMod":
		return arithmetic(name, intOrVector).folds(nothingRemains, computed(laneSMod))
	case "SRem":
		return arithmetic(name, intOrVector).folds(nothingRemains, computed(laneSRem))
	case "UDiv":
		return arithmetic(name, intOrCoopMatrix).verify(binarySame).folds(neutral(1), computed(laneUDiv))
	case "UMod":
		return arithmetic(name, intOrVector).verify(binarySame).folds(nothingRemains, computed(laneUMod))
	case "SNegate":
		return negation(name, intOrCoopMatrix).folds(selfInverse, computed(laneNegate))

	case "IAddCarry", "SMulExtended", "UMulExtended":
		return extendedArithmetic(name).commutative()
	case "ISubBorrow":
		return extendedArithmetic(name)

	case "Dot":
		anyFloatVector := fixedVectorOf(anyFloatType)
		return mlirOp(name, ir.Pure, value("vector1", anyFloatVector), like("vector2", anyFloatVector, "vector1")).
			returns(value("result", anyFloatType)).format("operands attr-dict : type($vector1) -> type($result)").infer(inferComponent).
			verify(agree(identical, saySameType("vector1, vector2"), 0, 1),
				agree(sameComponent, saySameElement("vector1, result"), 0, theResult))
	case "VectorTimesScalar":
		shortVector := widened(&opdef.TypeConstraint{Summary: "vector of " + sayFloat + " values of length 2/3/4", Builtin: ir.TypeVector,
			Accepts: func(t *ir.Type) bool { return hasLanes(t) && t.Len() <= 4 && isFloat(t.Elem()) }}, floatVector.Accepts)
		return mlirOp(name, ir.Pure, value("vector", shortVector), value("scalar", floatType)).
			returns(value("result", shortVector)).format("operands attr-dict : (type(operands)) -> type($result)").infer(inferFirst).
			verify(agree(identical, "vector operand and result type mismatch", 0, theResult),
				agree(sameComponent, "scalar operand and result element type match", 1, theResult))
	}
	return row{}
}

func arithmetic(name string, class *opdef.TypeConstraint) row {
	return uniformOp(name, class, "operand1", "operand2").verify(binaryAlike).portable(binarySame)
}

func negation(name string, class *opdef.TypeConstraint) row {
	message := saySameType("operand, result")
	return uniformOp(name, class, "operand").verify(allAgree(alike, message)).portable(allAgree(identical, message))
}

// extendedArithmetic gives the low and the high half of its answer in a struct.
func extendedArithmetic(name string) row {
	return mlirOp(name, ir.Pure, derived("operand1", intOrVector, "result", halfOfPair), derived("operand2", intOrVector, "result", halfOfPair)).
		returns(value("result", structType)).format("attr-dict operands : type($result)").
		verify(verifyHalves).portable(withoutDecorations)
}

func halfOfPair(pair *ir.Type, _ *ir.Attr) (*ir.Type, error) {
	if pair.Kind() != ir.TypeStruct || pair.Len() != 2 {
		return nil, errors.New("expected spirv.struct type with two members")
	}
	return pair.At(0), nil
}

func verifyHalves(op *ir.Op, _ *opdef.Scope) error {
	pair := op.Type()
	if pair.Len() != 2 {
		return errors.New("expected result struct type containing two members")
	}
	if half := pair.At(0); pair.At(1) != half || typeAt(op, 0) != half || typeAt(op, 1) != half {
		return errors.New("expected all operand types and struct member types are the same")
	}
	return nil
}
