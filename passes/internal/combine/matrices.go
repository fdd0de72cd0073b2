package combine

import (
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func transposed(t *ir.Type) *ir.Type {
	ctx := t.Context()
	return ctx.Type(ir.TypeSpec{Kind: ir.TypeMatrix, Elem: ctx.Vector(t.Elem().Elem(), t.Len()), Len: ir.Size{N: t.Elem().Len()}})
}

// transposeWhole finds the matrix that a construct transposes component by component.
func (c *combiner) transposeWhole(op *ir.Op) bool {
	t := op.Type()
	if t.Kind() != ir.TypeMatrix || !isVector(t.Elem()) || t.Elem().Len() > 4 || !computesOperands(op) {
		return false
	}
	rows := make([][]lane, t.Elem().Len())
	for _, column := range op.Operands() {
		if !movesLanes(column.Op()) {
			return false
		}
		for i, l := range c.appendLanes(nil, column) {
			rows[i] = append(rows[i], l)
		}
	}
	plans, cost := make([]plan, len(rows)), 1
	for i, row := range rows {
		plans[i] = planFor(row)
		cost += plans[i].cost
	}
	if cost >= freedBy(op, plans...) {
		return false
	}
	columns := make([]*ir.Value, len(rows))
	for i, p := range plans {
		columns[i] = c.gather(op, t.Elem().Elem(), p)
	}
	return c.become(op, spec.OpTranspose, c.create(op, transposed(t), construction(columns)))
}

// combineMatrices moves transpositions out of products, each element of which stays the same sum of the same products.
func (c *combiner) combineMatrices(op *ir.Op) bool {
	untransposed := func(i int) *ir.Value {
		if inner := source(op.Operand(i), spec.OpTranspose); inner != nil {
			return inner.Operand(0)
		}
		return nil
	}
	switch code := op.Opcode(); {
	case code == spec.OpTranspose && untransposed(0) != nil:
		return c.replace(op, untransposed(0))
	case code == spec.OpMatrixTimesVector && untransposed(0) != nil:
		return c.become(op, spec.OpVectorTimesMatrix, op.Operand(1), untransposed(0))
	case code == spec.OpVectorTimesMatrix && untransposed(1) != nil:
		return c.become(op, spec.OpMatrixTimesVector, untransposed(1), op.Operand(0))
	case code == spec.OpMatrixTimesMatrix && untransposed(0) != nil && untransposed(1) != nil:
		if op.Operand(0).HasOneUse() || op.Operand(1).HasOneUse() {
			product := c.r.Create(op, dialect.Info(code), transposed(op.Type()), op.Attrs(), untransposed(1), untransposed(0))
			op.SetAttrs(nil)
			return c.become(op, spec.OpTranspose, product)
		}
	}
	return false
}
