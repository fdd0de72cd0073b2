package compute

import (
	"errors"

	"github.com/spvir/spvir/internal/opdef"
	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
)

const saySameOperands = "requires all operands to have the same type"

var (
	boolPerComponent = Agree(SameShape, "failed to verify that type of result to correspond to the `i1` equivalent of the operand",
		0, TheResult)
	comparedAlike = opdef.All(boolPerComponent, Agree(Alike, saySameOperands, 0, 1))
	sameOperands  = Agree(Identical, saySameOperands, 0, 1)
)

func logicalRow(name string) Row {
	switch name {
	case "FOrdEqual", "FOrdNotEqual", "FUnordEqual", "FUnordNotEqual", "Ordered", "Unordered":
		return comparison(name, FloatOrVector).Commutative()
	case "FOrdGreaterThan", "FOrdGreaterThanEqual", "FOrdLessThan", "FOrdLessThanEqual",
		"FUnordGreaterThan", "FUnordGreaterThanEqual", "FUnordLessThan", "FUnordLessThanEqual":
		return comparison(name, FloatOrVector)
	case "IsInf", "IsNan":
		return predicate(name, FloatOrVector)
	case "Any", "All":
		return boolReduction(name)
	case "IsFinite":
		return predicate(name, FloatOrVector).Available(Needing())
	case "IsNormal", "SignBitSet":
		return predicate(name, FloatOrVector).Extra()
	case "LessOrGreater":
		return comparison(name, FloatOrVector).Commutative().Extra()

	case "IEqual":
		return unsignedComparison(name, IntOrVector, ifEqual).Commutative()
	case "INotEqual":
		return unsignedComparison(name, IntOrVector, ifLess|ifGreater).Commutative()
	case "SGreaterThan":
		return signedComparison(name, ifGreater)
	case "SGreaterThanEqual":
		return signedComparison(name, ifGreater|ifEqual)
	case "SLessThan":
		return signedComparison(name, ifLess)
	case "SLessThanEqual":
		return signedComparison(name, ifLess|ifEqual)
	case "UGreaterThan":
		return unsignedComparison(name, IntOrVector, ifGreater)
	case "UGreaterThanEqual":
		return unsignedComparison(name, IntOrVector, ifGreater|ifEqual)
	case "ULessThan":
		return unsignedComparison(name, IntOrVector, ifLess)
	case "ULessThanEqual":
		return unsignedComparison(name, IntOrVector, ifLess|ifEqual)

	case "LogicalAnd":
		return comparison(name, BoolOrVector).Commutative().Folds(neutral(allOnes), absorbing(0), computed(laneAnd))
	case "LogicalOr":
		return comparison(name, BoolOrVector).Commutative().Folds(absorbing(allOnes), neutral(0), computed(laneOr))
	case "LogicalEqual":
		return unsignedComparison(name, BoolOrVector, ifEqual).Commutative()
	case "LogicalNotEqual":
		return comparison(name, BoolOrVector).Commutative().Folds(neutral(0), onItself(0), computed(laneXor))
	case "LogicalNot":
		return predicate(name, BoolOrVector).Folds(selfInverse, computed(laneNot))

	case "Select":
		selectable := Widened(Either(ScalarOrVector, PointerType), func(t *ir.Type) bool { return IsSPIRVType(t) && t.Kind() != ir.TypeNone })
		return MlirOp(name, ir.Pure, Value("condition", BoolOrVector), Like("true_value", selectable, "result"), Like("false_value", selectable, "result")).
			Returns(Value("result", selectable)).Format("operands attr-dict : type($condition), type($result)").
			Verify(Agree(Identical, SaySameType("true_value, false_value, result"), 1, 2, TheResult), verifySelect).Folds(foldSelect)
	}
	return Row{}
}

func comparison(name string, class *opdef.TypeConstraint) Row {
	return MlirOp(name, ir.Pure, Value("operand1", class), Like("operand2", class, "operand1")).
		Returns(Derived("result", BoolOrVector, "operand1", BoolsLike)).Format("$operand1, $operand2 : type($operand1) attr-dict").
		Verify(comparedAlike).Portable(sameOperands)
}

func predicate(name string, class *opdef.TypeConstraint) Row {
	return UnaryOp(name, class).Returns(Derived("result", BoolOrVector, "operand", BoolsLike)).Verify(boolPerComponent)
}

func boolReduction(name string) Row {
	return ExtraOp(name, ir.Pure, Value("vector", FixedVectorOf(BoolType))).Returns(Derived("result", BoolType, "", AlwaysBool)).
		Format("$vector attr-dict : type($vector)")
}

func verifySelect(op *ir.Op, _ *opdef.Scope) error {
	switch condition := TypeAt(op, 0); {
	case condition.Kind() != ir.TypeVector:
		return nil
	case op.Type().Kind() != ir.TypeVector:
		return errors.New("result expected to be of vector type when condition is of vector type")
	case op.Type().Len() != condition.Len():
		return errors.New("result should have the same number of elements as the condition when condition is of vector type")
	}
	return nil
}
