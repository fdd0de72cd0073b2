package dialect

import (
	"errors"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
)

const saySameOperands = "requires all operands to have the same type"

var (
	boolPerComponent = agree(sameShape, "failed to verify that type of result to correspond to the `i1` equivalent of the operand",
		0, theResult)
	comparedAlike = opdef.All(boolPerComponent, agree(alike, saySameOperands, 0, 1))
	sameOperands  = agree(identical, saySameOperands, 0, 1)
)

func logicalRow(name string) row {
	switch name {
	case "FOrdEqual", "FOrdNotEqual", "FUnordEqual", "FUnordNotEqual", "Ordered", "Unordered":
		return comparison(name, floatOrVector).commutative()
	case "FOrdGreaterThan", "FOrdGreaterThanEqual", "FOrdLessThan", "FOrdLessThanEqual",
		"FUnordGreaterThan", "FUnordGreaterThanEqual", "FUnordLessThan", "FUnordLessThanEqual":
		return comparison(name, floatOrVector)
	case "IsInf", "IsNan":
		return predicate(name, floatOrVector)
	case "Any", "All":
		return boolReduction(name)
	case "IsFinite":
		return predicate(name, floatOrVector).available(needing())
	case "IsNormal", "SignBitSet":
		return predicate(name, floatOrVector).extra()
	case "LessOrGreater":
		return comparison(name, floatOrVector).commutative().extra()

	case "IEqual":
		return unsignedComparison(name, intOrVector, ifEqual).commutative()
	case "INotEqual":
		return unsignedComparison(name, intOrVector, ifLess | ifGreater).commutative()
	case "SGreaterThan":
		return signedComparison(name, ifGreater)
	case "SGreaterThanEqual":
		return signedComparison(name, ifGreater | ifEqual)
	case "SLessThan":
		return signedComparison(name, ifLess)
	case "SLessThanEqual":
		return signedComparison(name, ifLess | ifEqual)
	case "UGreaterThan":
		return unsignedComparison(name, intOrVector, ifGreater)
	case "UGreaterThanEqual":
		return unsignedComparison(name, intOrVector, ifGreater | ifEqual)
	case "ULessThan":
		return unsignedComparison(name, intOrVector, ifLess)
	case "ULessThanEqual":
		return unsignedComparison(name, intOrVector, ifLess | ifEqual)

	case "LogicalAnd":
		return comparison(name, boolOrVector).commutative().folds(neutral(allOnes), absorbing(0), computed(laneAnd))
	case "LogicalOr":
		return comparison(name, boolOrVector).commutative().folds(absorbing(allOnes), neutral(0), computed(laneOr))
	case "LogicalEqual":
		return unsignedComparison(name, boolOrVector, ifEqual).commutative()
	case "LogicalNotEqual":
		return comparison(name, boolOrVector).commutative().folds(neutral(0), onItself(0), computed(laneXor))
	case "LogicalNot":
		return predicate(name, boolOrVector).folds(selfInverse, computed(laneNot))

	case "Select":
		selectable := widened(either(scalarOrVector, pointerType), func(t *ir.Type) bool { return isSPIRVType(t) && t.Kind() != ir.TypeNone })
		return mlirOp(name, ir.Pure, value("condition", boolOrVector), like("true_value", selectable, "result"), like("false_value", selectable, "result")).
			returns(value("result", selectable)).format("operands attr-dict : type($condition), type($result)").
			verify(agree(identical, saySameType("true_value, false_value, result"), 1, 2, theResult), verifySelect).folds(foldSelect)
	}
	return row{}
}

func comparison(name string, class *opdef.TypeConstraint) row {
	return mlirOp(name, ir.Pure, value("operand1", class), like("operand2", class, "operand1")).
		returns(derived("result", boolOrVector, "operand1", boolsLike)).format("$operand1, $operand2 : type($operand1) attr-dict").
		verify(comparedAlike).portable(sameOperands)
}

func predicate(name string, class *opdef.TypeConstraint) row {
	return unaryOp(name, class).returns(derived("result", boolOrVector, "operand", boolsLike)).verify(boolPerComponent)
}

func boolReduction(name string) row {
	return extraOp(name, ir.Pure, value("vector", fixedVectorOf(boolType))).returns(derived("result", boolType, "", alwaysBool)).
		format("$vector attr-dict : type($vector)")
}

func verifySelect(op *ir.Op, _ *opdef.Scope) error {
	switch condition := typeAt(op, 0); {
	case condition.Kind() != ir.TypeVector:
		return nil
	case op.Type().Kind() != ir.TypeVector:
		return errors.New("result expected to be of vector type when condition is of vector type")
	case op.Type().Len() != condition.Len():
		return errors.New("result should have the same number of elements as the condition when condition is of vector type")
	}
	return nil
}
