package compute

import (
	"fmt"

	"github.com/spvir/spvir/internal/opdef"
	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
)

var (
	matrixType  = OfKind("any SPIR-V matrix type", ir.TypeMatrix)
	floatMatrix = &opdef.TypeConstraint{Summary: "Matrix of " + SayFloat + " values",
		Accepts: func(t *ir.Type) bool { return t.Kind() == ir.TypeMatrix && IsFloat(ComponentOf(t)) }}
	floatVector = FixedVectorOf(FloatType)
)

func matrixRow(name string) Row {
	matrix, vector := Value("matrix", floatMatrix), Value("vector", floatVector)
	switch name {
	case "MatrixTimesScalar":
		scalable := Widened(Either(matrixType, CoopMatrixOf(FloatType)), func(t *ir.Type) bool { return t.Kind() == ir.TypeCoopMatrix })
		factor := Widened(FloatType, func(t *ir.Type) bool { return IsInt(t) || IsAnyFloat(t) })
		return MlirOp(name, ir.Pure, Value("matrix", scalable), Value("scalar", factor)).Returns(Like("result", scalable, "matrix")).
			Format("operands attr-dict : type(operands)").
			Verify(Agree(Identical, SaySameType("matrix, result"), 0, TheResult),
				Unnamed(Agree(SameComponent, "input matrix components' type and scaling value must have the same type", 0, 1)))
	case "MatrixTimesVector":
		return SpelledOut(name, floatVector, matrix, vector).
			Verify(Agree(SameComponent, SaySameElement("vector, result"), 1, TheResult), verifyMatrixTimesVector,
				Agree(SameComponent, "matrix and result element types must match", 0, TheResult))
	case "VectorTimesMatrix":
		return SpelledOut(name, floatVector, vector, matrix).
			Verify(Agree(SameComponent, SaySameElement("vector, result"), 0, TheResult),
				Agree(lengthIsRows, "number of components in vector must equal the number of components in each column in matrix", 0, 1),
				Agree(sameLength, "number of columns in matrix must equal the number of components in result", 1, TheResult),
				Agree(SameComponent, "matrix must be a matrix with the same component type as the component type in result", 1, TheResult))
	case "MatrixTimesMatrix":
		return SpelledOut(name, matrixType, Value("leftmatrix", matrixType), Value("rightmatrix", matrixType)).
			Verify(Unnamed(Agree(lengthIsRows, "left matrix columns' count must be equal to the right matrix rows' count", 0, 1),
				Agree(sameLength, "right and result matrices must have equal columns' count", 1, TheResult),
				Agree(SameComponent, "right and result matrices' component type must be the same", 1, TheResult),
				Agree(SameComponent, "left and result matrices' component type must be the same", 0, TheResult),
				Agree(sameRows, "left and result matrices must have equal rows' count", 0, TheResult)))
	case "Transpose":
		return SpelledOut(name, matrixType, Value("matrix", matrixType)).
			Verify(Unnamed(Agree(lengthIsRows, "input matrix rows count must be equal to output matrix columns count", TheResult, 0),
				Agree(lengthIsRows, "input matrix columns count must be equal to output matrix rows count", 0, TheResult),
				Agree(SameComponent, "input and output matrices must have the same component type", 0, TheResult)))
	case "OuterProduct":
		return SpelledOut(name, floatMatrix, Value("vector1", floatVector), Value("vector2", floatVector)).Extra().
			Verify(AllAgree(SameComponent, SaySameElement("vector1, vector2, result")),
				Agree(lengthIsRows, "vector1 must have a component for each row of the result", 0, TheResult),
				Agree(sameLength, "vector2 must have a component for each column of the result", 1, TheResult))
	}
	return Row{}
}

// sameLength counts the components of a vector, and the columns of a matrix.
func sameLength(a, b *ir.Type) bool { return a.Len() == b.Len() }

func lengthIsRows(a, matrix *ir.Type) bool { return a.Len() == matrix.Elem().Len() }

func sameRows(a, b *ir.Type) bool { return sameLength(a.Elem(), b.Elem()) }

func verifyMatrixTimesVector(op *ir.Op, _ *opdef.Scope) error {
	switch matrix, vector := TypeAt(op, 0), TypeAt(op, 1); {
	case !sameLength(matrix, vector):
		return fmt.Errorf("matrix columns (%d) must match vector operand size (%d)", matrix.Len(), vector.Len())
	case !lengthIsRows(op.Type(), matrix):
		return fmt.Errorf("result size (%d) must match the matrix rows (%d)", op.Type().Len(), matrix.Elem().Len())
	}
	return nil
}
