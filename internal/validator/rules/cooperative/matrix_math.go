package cooperative

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func registerMatrixMath(t *check.Table) {
	t.On(shape.Signature(matrixKHR, matrixKHR, matrixKHR, matrixKHR), spec.OpCooperativeMatrixMulAddKHR)
	t.On(shape.Signature(matrixNV, matrixNV, matrixNV, matrixNV), spec.OpCooperativeMatrixMulAddNV)
	t.On(checkMulAdd, spec.OpCooperativeMatrixMulAddKHR, spec.OpCooperativeMatrixMulAddNV)
	t.On(shape.Signature(matrixKHR, matrixKHR.Like(result, shape.Component)), spec.OpCooperativeMatrixReduceEXT)
	t.On(checkReduce, spec.OpCooperativeMatrixReduceEXT)
	t.On(shape.Signature(matrixKHR, shape.Same(result)), spec.OpCooperativeMatrixPerElementOpEXT)
	t.On(checkPerElement, spec.OpCooperativeMatrixPerElementOpEXT)
	t.On(shape.Signature(shape.I32.Vector(2), matrixKHR, shape.I32), spec.OpCooperativeMatrixGetCoordinateEXT)
}

func checkMulAdd(c *check.Context, in *stream.Inst) {
	a, b, sum, d := matrix{c.TypeOf(in.ID(0)), "A"}, matrix{c.TypeOf(in.ID(1)), "B"}, matrix{c.TypeOf(in.ID(2)), "C"}, resultOf(c, in)
	same := func(t trait, all ...matrix) {
		for i := range all {
			for _, other := range all[:i] {
				agree(c, in, other, t, all[i], t)
			}
		}
	}
	for _, m := range [...]matrix{a, b, sum} {
		if id := m.ID(int(use)); c.Def(id).IsSpecConstant() {
			c.Errorf(in, "the use of %s in %v must be fixed, but specializing can change %v", m.name, in.Opcode, id)
		}
	}
	expectUse(c, in, a, useA)
	expectUse(c, in, b, useB)
	expectUse(c, in, sum, accumulator)
	expectUse(c, in, d, accumulator)
	same(scope, a, b, sum, d)
	same(rows, a, sum, d)
	same(columns, b, sum, d)
	agree(c, in, a, columns, b, rows)
}

// A reduction is the grammar's CooperativeMatrixReduce.
type reduction uint32

const (
	byRow reduction = 1 << iota
	byColumn
	bySquare
)

func checkReduce(c *check.Context, in *stream.Inst) {
	from, to, how := matrix{c.TypeOf(in.ID(0)), "the operand"}, resultOf(c, in), reduction(in.Arg(1))
	agree(c, in, from, scope, to, scope)
	expectUse(c, in, from, accumulator)
	expectUse(c, in, to, accumulator)
	switch {
	case how == byRow:
		agree(c, in, from, rows, to, rows)
	case how == byColumn:
		agree(c, in, from, columns, to, columns)
	case how == bySquare:
		for _, size := range [...]trait{rows, columns} {
			whole, knownWhole := size.of(c, from.Type)
			if half, known := size.of(c, to.Type); known && knownWhole && half != whole/2 {
				c.Errorf(in, "a 2x2 reduction halves the %v, but the operand has %d and the result %d", size, whole, half)
			}
		}
	case how != byRow|byColumn:
		c.Errorf(in, "a reduction is by Row, by Column, by both, or else 2x2")
	}
	if f := callback(c, in, in.ID(2)); f.Exists() {
		f.expect(c, in, from.Element(), 2)
		f.expectParameter(c, in, 0, from.Element())
		f.expectParameter(c, in, 1, from.Element())
	}
}

func checkPerElement(c *check.Context, in *stream.Inst) {
	const fixed = 3 // the row, the column and the element
	f, component, extra := callback(c, in, in.ID(1)), c.Type(in.Type).Element(), in.From(2)
	if !f.Exists() {
		return
	}
	f.expect(c, in, component, fixed+len(extra))
	f.expectShape(c, in, 0, shape.I32)
	f.expectShape(c, in, 1, shape.I32)
	f.expectParameter(c, in, 2, component)
	for i, id := range extra {
		t := c.TypeOf(stream.ID(id))
		if t.IsCooperativeMatrix() {
			shape.Expect(c, in, shape.Slot(2+i), shape.Same(result))
			t = t.Element()
		}
		f.expectParameter(c, in, fixed+i, t)
	}
}
