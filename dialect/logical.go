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

func init() {
	floatOrder := func(name string) row { return comparison(name, floatOrVector) }
	floatEquality := func(name string) row { return floatOrder(name).commutative() }
	floatClass := func(name string) row { return predicate(name, floatOrVector) }
	defineEach(floatEquality, "FOrdEqual", "FOrdNotEqual", "FUnordEqual", "FUnordNotEqual", "Ordered", "Unordered")
	defineEach(floatOrder, "FOrdGreaterThan", "FOrdGreaterThanEqual", "FOrdLessThan", "FOrdLessThanEqual",
		"FUnordGreaterThan", "FUnordGreaterThanEqual", "FUnordLessThan", "FUnordLessThanEqual")
	defineEach(floatClass, "IsInf", "IsNan")
	defineEach(boolReduction, "Any", "All")

	selectable := widened(either(scalarOrVector, pointerType), func(t *ir.Type) bool { return isSPIRVType(t) && t.Kind() != ir.TypeNone })
	define(
		floatClass("IsFinite").available(needing()),
		floatClass("IsNormal").extra(),
		floatClass("SignBitSet").extra(),
		floatEquality("LessOrGreater").extra(),

		comparison("IEqual", intOrVector).commutative().comparesUnsigned(ifEqual),
		comparison("INotEqual", intOrVector).commutative().comparesUnsigned(ifLess|ifGreater),
		comparison("SGreaterThan", intOrVector).comparesSigned(ifGreater),
		comparison("SGreaterThanEqual", intOrVector).comparesSigned(ifGreater|ifEqual),
		comparison("SLessThan", intOrVector).comparesSigned(ifLess),
		comparison("SLessThanEqual", intOrVector).comparesSigned(ifLess|ifEqual),
		comparison("UGreaterThan", intOrVector).comparesUnsigned(ifGreater),
		comparison("UGreaterThanEqual", intOrVector).comparesUnsigned(ifGreater|ifEqual),
		comparison("ULessThan", intOrVector).comparesUnsigned(ifLess),
		comparison("ULessThanEqual", intOrVector).comparesUnsigned(ifLess|ifEqual),

		comparison("LogicalAnd", boolOrVector).commutative().folds(neutral(allOnes), absorbing(0), computed(laneAnd)),
		comparison("LogicalOr", boolOrVector).commutative().folds(absorbing(allOnes), neutral(0), computed(laneOr)),
		comparison("LogicalEqual", boolOrVector).commutative().comparesUnsigned(ifEqual),
		comparison("LogicalNotEqual", boolOrVector).commutative().folds(neutral(0), onItself(0), computed(laneXor)),
		predicate("LogicalNot", boolOrVector).folds(selfInverse, computed(laneNot)),

		mlirOp("Select", ir.Pure, value("condition", boolOrVector), like("true_value", selectable, "result"), like("false_value", selectable, "result")).
			returns(value("result", selectable)).format("operands attr-dict : type($condition), type($result)").
			verify(agree(identical, saySameType("true_value, false_value, result"), 1, 2, theResult), verifySelect).folds(foldSelect),
	)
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
