package exact

import (
	"math"
	"strings"

	"github.com/spvir/spvir/internal/ops/constant"
	"github.com/spvir/spvir/ir"
)

// A matrix is a constant operand. A vector is one column, and a scalar one of one row.
type matrix struct {
	calculator
	value *ir.Attr
	t     *ir.Type
}

// at refuses what is no number of the calculator's format.
func (m matrix) at(column, row int64) float64 {
	value := m.value
	if m.t.Kind() == ir.TypeMatrix {
		value = constant.Extract(value, m.t, []*ir.Attr{m.t.Context().I32Attr(column)})
	}
	bits, known := constant.Lane(value, row)
	return refusedUnless(known, m.read(bits))
}

func (m matrix) lane(row int64) float64 { return m.at(0, row) }

// dot adds the products from the first to the last.
func (c calculator) dot(n int64, x, y func(int64) float64) float64 {
	sum := c.mul(x(0), y(0))
	for i := int64(1); i < n; i++ {
		sum = c.add(sum, c.mul(x(i), y(i)))
	}
	return sum
}

func (c calculator) length(n int64, x func(int64) float64) float64 {
	return c.round(math.Sqrt(c.dot(n, x, x)))
}

// geometry computes the ops that mix the lanes of their operands, and is nil for others.
func (c calculator) geometry(name string, op *ir.Op, constants []*ir.Attr) *ir.Attr {
	const longest = 16
	last := len(constants) - 1
	a, b := matrix{c, constants[0], op.Operand(0).Type()}, matrix{c, constants[last], op.Operand(last).Type()}
	n, t := a.t.Len(), op.Type()
	if n < 1 || n > longest || componentOf(a.t) != componentOf(t) {
		return nil
	}
	var element func(column, row int64) float64
	switch name {
	case "Transpose":
		element = func(column, row int64) float64 { return a.at(row, column) }
	case "MatrixTimesScalar":
		element = func(column, row int64) float64 { return c.mul(a.at(column, row), b.lane(0)) }
	case "OuterProduct":
		element = func(column, row int64) float64 { return c.mul(a.lane(row), b.lane(column)) }
	case "MatrixTimesVector", "MatrixTimesMatrix":
		element = func(column, row int64) float64 {
			return c.dot(n, func(i int64) float64 { return a.at(i, row) }, func(i int64) float64 { return b.at(column, i) })
		}
	case "VectorTimesMatrix", "Dot":
		element = func(_, row int64) float64 { return c.dot(n, a.lane, func(i int64) float64 { return b.at(row, i) }) }
	case "GL.Length":
		element = func(_, _ int64) float64 { return c.length(n, a.lane) }
	case "GL.Distance":
		element = func(_, _ int64) float64 {
			return c.length(n, func(i int64) float64 { return c.sub(a.lane(i), b.lane(i)) })
		}
	case "GL.Normalize":
		element = func(_, row int64) float64 { return c.div(a.lane(row), c.length(n, a.lane)) }
	case "GL.Reflect":
		element = func(_, row int64) float64 {
			return c.sub(a.lane(row), c.mul(c.mul(2, c.dot(n, b.lane, a.lane)), b.lane(row)))
		}
	case "GL.Cross":
		element = func(_, row int64) float64 {
			i, j := (row+1)%3, (row+2)%3
			return c.sub(c.mul(a.lane(i), b.lane(j)), c.mul(b.lane(i), a.lane(j)))
		}
	default:
		return nil
	}
	columnAt := func(t *ir.Type, column int64) *ir.Attr {
		return constant.Build(t, func(row int64) (uint64, bool) { return c.write(element(column, row)) })
	}
	if t.Kind() == ir.TypeMatrix {
		return constant.Compose(t, func(column int64) *ir.Attr { return columnAt(t.Elem(), column) })
	}
	return columnAt(t, 0)
}

// repacked computes the instructions that hold two or four floats in a word.
func (e *Evaluator) repacked(name string, op *ir.Op, a *ir.Attr) *ir.Attr {
	floats, packs := op.Type(), strings.HasPrefix(name, "GL.Pack")
	if packs {
		floats = op.Operand(0).Type()
	}
	if floats.Kind() != ir.TypeVector || !floats.Elem().IsFloat() {
		return nil // the halves of a double
	}
	c, width := e.calculatorFor(floats), 32/int(floats.Len())
	isHalf, least, scale := strings.Contains(name, "Half"), 0.0, float64(constant.Ones(width))
	if strings.Contains(name, "Snorm") {
		least, scale = -1, float64(constant.Ones(width-1))
	}
	if !packs {
		word, known := constant.Uniform(a)
		return constant.Build(floats, func(i int64) (uint64, bool) {
			field := word >> (int(i) * width) & constant.Ones(width)
			x := c.div(float64(field), scale)
			if isHalf {
				x = half().read(field)
			} else if least < 0 {
				x = max(c.div(float64(constant.Signed(field, width)), scale), least)
			}
			return c.write(refusedUnless(known, x))
		})
	}
	var word uint64
	for i := range floats.Len() {
		x := matrix{c, a, floats}.lane(i)
		steps := c.function("GL.Round", c.mul(min(max(x, least), 1), scale), 0, 0)
		field, ok := uint64(int64(steps)), !math.IsNaN(steps)
		if isHalf {
			field, ok = half().write(half().convert(x))
		}
		if !ok {
			return nil
		}
		word |= field & constant.Ones(width) << (int(i) * width)
	}
	return constant.Splat(op.Type(), word)
}
