package print

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/conventions"
)

// hasShapeOf reports whether op has the parts that its row lists, which the row's syntax
// takes for granted.
func hasShapeOf(row *opdef.Row, op *ir.Op) bool {
	shape := row.Shape()
	edges := len(op.Edges())
	return len(op.Regions()) == row.Regions && (edges == row.Edges || edges > 0 && row.Edges == opdef.AnyEdges) &&
		conventions.AllowsOperands(shape, op.NumOwnOperands()) && hasResultsOf(row, op) && hasAttrsOf(shape, op)
}

func hasResultsOf(row *opdef.Row, op *ir.Op) bool {
	if row.Result.Name == "" {
		return op.NumResults() == 0
	}
	return conventions.AllowsCount(row.Result.Quantifier, op.NumResults())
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
