package dialect

import (
	"fmt"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
)

var (
	matrixType  = ofKind("any SPIR-V matrix type", ir.TypeMatrix)
	floatMatrix = &opdef.TypeConstraint{Summary: "Matrix of " + sayFloat + " values",
		Accepts: func(t *ir.Type) bool { return t.Kind() == ir.TypeMatrix && isFloat(componentOf(t)) }}
	floatVector = fixedVectorOf(floatType)
)

func matrixRow(name string) row {
	matrix, vector := value("matrix", floatMatrix), value("vector", floatVector)
	switch name {
	case "MatrixTimesScalar":
		scalable := widened(either(matrixType, coopMatrixOf(floatType)), func(t *ir.Type) bool { return t.Kind() == ir.TypeCoopMatrix })
		factor := widened(floatType, func(t *ir.Type) bool { return isInt(t) || isAnyFloat(t) })
		return mlirOp(name, ir.Pure, value("matrix", scalable), value("scalar", factor)).returns(like("result", scalable, "matrix")).
			format("operands attr-dict : type(operands)").
			verify(agree(identical, saySameType("matrix, result"), 0, theResult),
				unnamed(agree(sameComponent, "input matrix components' type and scaling value must have the same type", 0, 1)))
	case "MatrixTimesVector":
		return spelledOut(name, floatVector, matrix, vector).
			verify(agree(sameComponent, saySameElement("vector, result"), 1, theResult), verifyMatrixTimesVector,
				agree(sameComponent, "matrix and result element types must match", 0, theResult))
	case "VectorTimesMatrix":
		return spelledOut(name, floatVector, vector, matrix).
			verify(agree(sameComponent, saySameElement("vector, result"), 0, theResult),
				agree(lengthIsRows, "number of components in vector must equal the number of components in each column in matrix", 0, 1),
				agree(sameLength, "number of columns in matrix must equal the number of components in result", 1, theResult),
				agree(sameComponent, "matrix must be a matrix with the same component type as the component type in result", 1, theResult))
	case "MatrixTimesMatrix":
		return spelledOut(name, matrixType, value("leftmatrix", matrixType), value("rightmatrix", matrixType)).
			verify(unnamed(agree(lengthIsRows, "left matrix columns' count must be equal to the right matrix rows' count", 0, 1),
				agree(sameLength, "right and result matrices must have equal columns' count", 1, theResult),
				agree(sameComponent, "right and result matrices' component type must be the same", 1, theResult),
				agree(sameComponent, "left and result matrices' component type must be the same", 0, theResult),
				agree(sameRows, "left and result matrices must have equal rows' count", 0, theResult)))
	case "Transpose":
		return spelledOut(name, matrixType, value("matrix", matrixType)).
			verify(unnamed(agree(lengthIsRows, "input matrix rows count must be equal to output matrix columns count", theResult, 0),
				agree(lengthIsRows, "input matrix columns count must be equal to output matrix rows count", 0, theResult),
				agree(sameComponent, "input and output matrices must have the same component type", 0, theResult)))
	case "OuterProduct":
		return spelledOut(name, floatMatrix, value("vector1", floatVector), value("vector2", floatVector)).extra().
			verify(allAgree(sameComponent, saySameElement("vector1, vector2, result")),
				agree(lengthIsRows, "vector1 must have a component for each row of the result", 0, theResult),
				agree(sameLength, "vector2 must have a component for each column of the result", 1, theResult))
	}
	return row{}
}

// sameLength counts the components of a vector, and the columns of a matrix.
func sameLength(a, b *ir.Type) bool { return a.Len() == b.Len() }

func lengthIsRows(a, matrix *ir.Type) bool { return a.Len() == matrix.Elem().Len() }

func sameRows(a, b *ir.Type) bool { return sameLength(a.Elem(), b.Elem()) }

func verifyMatrixTimesVector(op *ir.Op, _ *opdef.Scope) error {
	switch matrix, vector := typeAt(op, 0), typeAt(op, 1); {
	case !sameLength(matrix, vector):
		return fmt.Errorf("matrix columns (%d) must match vector operand size (%d)", matrix.Len(), vector.Len())
	case !lengthIsRows(op.Type(), matrix):
		return fmt.Errorf("result size (%d) must match the matrix rows (%d)", op.Type().Len(), matrix.Elem().Len())
	}
	return nil
}
