package combine

import (
	"github.com/spvir/spvir/internal/ops/constant"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// is reports whether every lane of v holds the low bits of n.
func (c *combiner) is(v *ir.Value, n int64) bool {
	bits, known := constant.Uniform(c.Constant(v))
	return known && bits == uint64(n)&constant.Ones(constant.Width(v.Type()))
}

func (c *combiner) combineIntegers(op *ir.Op) bool {
	if !op.Type().Scalar().IsInt() || constant.Width(op.Type()) == 0 {
		return false
	}
	x, y := op.Operand(0), op.Operand(op.NumOperands()-1)
	switch code := op.Opcode(); code {
	case spec.OpIAdd, spec.OpISub:
		return c.joinConstants(op) || c.cancel(op, x, y)
	case spec.OpIMul, spec.OpBitwiseAnd, spec.OpBitwiseOr, spec.OpBitwiseXor,
		spec.OpShiftLeftLogical, spec.OpShiftRightLogical, spec.OpShiftRightArithmetic:
		return c.joinConstants(op)
	case spec.OpUConvert, spec.OpSConvert:
		// What was widened and is cut to its old width is as it was.
		inner := x.Op()
		if inner.Opcode() == spec.OpUConvert || inner.Opcode() == spec.OpSConvert {
			return isOpen(inner) && constant.Width(x.Type()) > constant.Width(op.Type()) && c.replace(op, inner.Operand(0))
		}
	}
	return false
}

// joinConstants makes (x op a) op b into x op c.
func (c *combiner) joinConstants(op *ir.Op) bool {
	code, inner, second := op.Opcode(), op.Operand(0).Op(), c.Constant(op.Operand(1))
	isSum := func(code spec.Opcode) bool { return code == spec.OpIAdd || code == spec.OpISub }
	if second == nil || inner == op || inner.Opcode() != code && !(isSum(code) && isSum(inner.Opcode())) || !isOpen(inner) {
		return false
	}
	// A relaxed op would lose the high bits of an operand that it did not see before.
	t, width := op.Operand(1).Type(), uint64(constant.Width(op.Type()))
	if isRelaxed(op) || inner.Operand(0).Type() != op.Operand(0).Type() {
		return false
	}
	joined := constant.Zip(t, c.Constant(inner.Operand(1)), second, func(a, b uint64) (uint64, bool) {
		switch code {
		case spec.OpIAdd, spec.OpISub:
			if inner.Opcode() != code {
				a = -a
			}
			return a + b, true
		case spec.OpIMul:
			return a * b, true
		case spec.OpBitwiseAnd:
			return a & b, true
		case spec.OpBitwiseOr:
			return a | b, true
		case spec.OpBitwiseXor:
			return a ^ b, true
		}
		return a + b, max(a, b, a+b) < width
	})
	return joined != nil && c.become(op, code, inner.Operand(0), c.r.Constant(op, t, joined))
}

// cancel simplifies a sum or a difference.
func (c *combiner) cancel(op *ir.Op, x, y *ir.Value) bool {
	if op.Opcode() == spec.OpISub {
		sum := source(x, spec.OpIAdd)
		switch {
		case sum != nil && sum.Operand(1) == y:
			return c.replace(op, sum.Operand(0))
		case sum != nil && sum.Operand(0) == y:
			return c.replace(op, sum.Operand(1))
		}
		return inside(y, spec.OpSNegate) != nil && c.become(op, spec.OpIAdd, x, inside(y, spec.OpSNegate))
	}
	for range 2 {
		if difference := source(x, spec.OpISub); difference != nil && difference.Operand(1) == y {
			return c.replace(op, difference.Operand(0))
		}
		if negated := inside(y, spec.OpSNegate); negated != nil {
			return c.become(op, spec.OpISub, x, negated)
		}
		x, y = y, x
	}
	return false
}
