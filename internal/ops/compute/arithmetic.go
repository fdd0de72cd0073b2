package compute

import (
	"errors"

	"github.com/spvir/spvir/internal/opdef"
	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
)

var (
	intOrCoopMatrix   = Either(IntOrVector, CoopMatrixOf(IntType))
	floatOrCoopMatrix = Either(FloatOrVector, CoopMatrixOf(FloatType))

	binaryAlike = AllAgree(Alike, SaySameType("operand1, operand2, result"))
	binarySame  = AllAgree(Identical, SaySameType("operand1, operand2, result"))
)

func arithmeticRow(name string) Row {
	switch name {
	case "FAdd", "FMul":
		return arithmetic(name, floatOrCoopMatrix).Commutative()
	case "FSub", "FDiv":
		return arithmetic(name, floatOrCoopMatrix)
	case "FMod", "FRem":
		return arithmetic(name, FloatOrVector)
	case "FNegate":
		return negation(name, floatOrCoopMatrix)

	case "IAdd":
		return arithmetic(name, intOrCoopMatrix).Commutative().Folds(neutral(0), computed(laneAdd))
	case "ISub":
		return arithmetic(name, intOrCoopMatrix).Folds(onItself(0), computed(laneSub))
	case "IMul":
		return arithmetic(name, intOrCoopMatrix).Commutative().Folds(absorbing(0), neutral(1), computed(laneMul))
	case "SDiv":
		return arithmetic(name, intOrCoopMatrix).Folds(neutral(1), computed(laneSDiv))
	case "SMod":
		return arithmetic(name, IntOrVector).Folds(nothingRemains, computed(laneSMod))
	case "SRem":
		return arithmetic(name, IntOrVector).Folds(nothingRemains, computed(laneSRem))
	case "UDiv":
		return arithmetic(name, intOrCoopMatrix).Verify(binarySame).Folds(neutral(1), computed(laneUDiv))
	case "UMod":
		return arithmetic(name, IntOrVector).Verify(binarySame).Folds(nothingRemains, computed(laneUMod))
	case "SNegate":
		return negation(name, intOrCoopMatrix).Folds(selfInverse, computed(laneNegate))

	case "IAddCarry", "SMulExtended", "UMulExtended":
		return extendedArithmetic(name).Commutative()
	case "ISubBorrow":
		return extendedArithmetic(name)

	case "Dot":
		anyFloatVector := FixedVectorOf(AnyFloatType)
		return MlirOp(name, ir.Pure, Value("vector1", anyFloatVector), Like("vector2", anyFloatVector, "vector1")).
			Returns(Value("result", AnyFloatType)).Format("operands attr-dict : type($vector1) -> type($result)").Infer(inferComponent).
			Verify(Agree(Identical, SaySameType("vector1, vector2"), 0, 1),
				Agree(SameComponent, SaySameElement("vector1, result"), 0, TheResult))
	case "VectorTimesScalar":
		shortVector := Widened(&opdef.TypeConstraint{Summary: "vector of " + SayFloat + " values of length 2/3/4", Builtin: ir.TypeVector,
			Accepts: func(t *ir.Type) bool { return HasLanes(t) && t.Len() <= 4 && IsFloat(t.Elem()) }}, floatVector.Accepts)
		return MlirOp(name, ir.Pure, Value("vector", shortVector), Value("scalar", FloatType)).
			Returns(Value("result", shortVector)).Format("operands attr-dict : (type(operands)) -> type($result)").Infer(inferFirst).
			Verify(Agree(Identical, "vector operand and result type mismatch", 0, TheResult),
				Agree(SameComponent, "scalar operand and result element type match", 1, TheResult))
	}
	return Row{}
}

func arithmetic(name string, class *opdef.TypeConstraint) Row {
	return UniformOp(name, class, "operand1", "operand2").Verify(binaryAlike).Portable(binarySame)
}

func negation(name string, class *opdef.TypeConstraint) Row {
	message := SaySameType("operand, result")
	return UniformOp(name, class, "operand").Verify(AllAgree(Alike, message)).Portable(AllAgree(Identical, message))
}

// extendedArithmetic gives the low and the high half of its answer in a struct.
func extendedArithmetic(name string) Row {
	return MlirOp(name, ir.Pure, Derived("operand1", IntOrVector, "result", halfOfPair), Derived("operand2", IntOrVector, "result", halfOfPair)).
		Returns(Value("result", StructType)).Format("attr-dict operands : type($result)").
		Verify(verifyHalves).Portable(WithoutDecorations)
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
	if half := pair.At(0); pair.At(1) != half || TypeAt(op, 0) != half || TypeAt(op, 1) != half {
		return errors.New("expected all operand types and struct member types are the same")
	}
	return nil
}

func inferComponent(op *ir.Op, _ *opdef.Scope) (*ir.Type, error) {
	return op.Operand(0).Type().Scalar(), nil
}

func inferFirst(op *ir.Op, _ *opdef.Scope) (*ir.Type, error) { return op.Operand(0).Type(), nil }
