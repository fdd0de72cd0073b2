package textir

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// hasShapeOf reports whether op has the parts that its row lists, which the row's syntax
// takes for granted.
func hasShapeOf(row *opdef.Row, op *ir.Op) bool {
	shape := row.Shape()
	edges := len(op.Edges())
	return len(op.Regions()) == row.Regions && (edges == row.Edges || edges > 0 && row.Edges == opdef.AnyEdges) &&
		allowsOperands(shape, op.NumOwnOperands()) && hasResultsOf(row, op) && hasAttrsOf(shape, op)
}

func allowsOperands(shape *opdef.Shape, count int) bool {
	spare := count - shape.Required
	if shape.Flexible < 0 {
		return spare == 0
	}
	return allowsCount(shape.Operands[shape.Flexible].Quantifier, spare)
}

func hasResultsOf(row *opdef.Row, op *ir.Op) bool {
	if row.Result.Name == "" {
		return op.NumResults() == 0
	}
	return allowsCount(row.Result.Quantifier, op.NumResults())
}

func allowsCount(quantifier spec.Quantifier, count int) bool {
	return count == 1 || count == 0 && quantifier != spec.One || count > 1 && quantifier == spec.Variadic
}

func hasAttrsOf(shape *opdef.Shape, op *ir.Op) bool {
	for _, field := range shape.Attrs {
		switch attr := op.Attr(field.Name); {
		case attr == nil && field.Quantifier == spec.One, attr != nil && !field.Attr.Allows(attr):
			return false
		}
	}
	return true
}
