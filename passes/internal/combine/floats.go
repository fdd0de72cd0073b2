package combine

import (
	"math"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/ops/constant"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/exact"
	"github.com/spvir/spvir/spec"
)

// number returns what is in every lane of v, or NaN.
func (c *combiner) number(v *ir.Value) float64 {
	if !v.Op().Has(ir.ConstantLike) {
		return math.NaN()
	}
	return c.Float(c.Constant(v))
}

// inside returns the operand of the unary op with the given code that defines v, or nil.
func inside(v *ir.Value, code spec.Opcode) *ir.Value {
	if op := source(v, code); op != nil {
		return op.Operand(0)
	}
	return nil
}

// combineFloats applies identities. None changes what is rounded, or in which order.
func (c *combiner) combineFloats(op *ir.Op) bool {
	t := op.Type()
	if !t.Scalar().IsFloat() || t.Scalar().IsEncoded() || c.Flushes || c.Directed {
		return false
	}
	x, y := op.Operand(0), op.Operand(op.NumOperands()-1)
	switch op.Opcode() {
	case spec.OpFNegate:
		if twice := inside(x, spec.OpFNegate); twice != nil {
			return c.replace(op, twice)
		}
		if difference := source(x, spec.OpFSub); difference != nil && x.HasOneUse() && sameMarks(op, difference) && c.Allows(op, exact.AnyZero) {
			return c.become(op, spec.OpFSub, difference.Operand(1), difference.Operand(0))
		}
	case spec.OpFAdd, spec.OpFSub:
		return c.combineSum(op, x, y)
	case spec.OpFMul, spec.OpFDiv, spec.OpVectorTimesScalar:
		return c.combineProduct(op, x, y)
	case spec.OpFConvert:
		if narrow := inside(x, spec.OpFConvert); narrow != nil && x.Type().Scalar().Width() > t.Scalar().Width() && !x.Type().Scalar().IsEncoded() {
			return c.replace(op, narrow)
		}
	case spec.OpExtInst:
		return c.combineGL(op, x, y)
	}
	return false
}

// sameMarks reports whether one op may do the work of both.
func sameMarks(a, b *ir.Op) bool { return a.Attrs() == b.Attrs() }

func (c *combiner) combineSum(op *ir.Op, x, y *ir.Value) bool {
	adds, other := op.Opcode() == spec.OpFAdd, spec.OpFAdd
	if adds {
		other = spec.OpFSub
	}
	switch left, right := c.number(x), c.number(y); {
	case right == 0 && (math.Signbit(right) == adds || c.Allows(op, exact.AnyZero)):
		return c.replace(op, x)
	case left == 0 && !adds && (math.Signbit(left) || c.Allows(op, exact.AnyZero)):
		return c.become(op, spec.OpFNegate, y)
	case x == y && !adds && c.Allows(op, exact.OnlyFinite):
		return c.replaceByLane(op, 0)
	case inside(y, spec.OpFNegate) != nil:
		return c.become(op, other, x, inside(y, spec.OpFNegate))
	case adds && inside(x, spec.OpFNegate) != nil:
		return c.become(op, other, y, inside(x, spec.OpFNegate))
	}
	return false
}

func (c *combiner) combineProduct(op *ir.Op, x, y *ir.Value) bool {
	code, negated := op.Opcode(), inside(x, spec.OpFNegate)
	switch right := c.number(y); {
	case right == 1:
		return c.replace(op, x)
	case right == -1:
		return c.become(op, spec.OpFNegate, x)
	case code != spec.OpFDiv && (right == 0 || c.number(x) == 0) && c.Allows(op, exact.AnyZero|exact.OnlyFinite):
		return c.replaceByLane(op, 0)
	case negated != nil && inside(y, spec.OpFNegate) != nil:
		return c.become(op, code, negated, inside(y, spec.OpFNegate))
	case negated != nil && !math.IsNaN(right) && x.HasOneUse():
		bits, _ := constant.Uniform(c.Constant(y))
		return c.become(op, code, negated, c.r.Constant(op, y.Type(), constant.Splat(y.Type(), bits^1<<(constant.Width(y.Type())-1))))
	case code != spec.OpFMul || !isVector(op.Type()):
		return false
	case c.splatted(y) != nil:
		return c.become(op, spec.OpVectorTimesScalar, x, c.splatted(y))
	case c.splatted(x) != nil:
		return c.become(op, spec.OpVectorTimesScalar, y, c.splatted(x))
	}
	return false
}

// splatted returns the scalar that a construct repeats, or nil.
func (c *combiner) splatted(v *ir.Value) *ir.Value {
	construct := source(v, spec.OpCompositeConstruct)
	if construct == nil || !construct.Operand(0).Type().IsScalar() {
		return nil
	}
	for _, part := range construct.Operands() {
		if part != construct.Operand(0) {
			return nil
		}
	}
	return construct.Operand(0)
}

// combineGL uses the formulas by which GLSL.std.450 defines its instructions. x is the first operand and y the last.
func (c *combiner) combineGL(op *ir.Op, x, y *ir.Value) bool {
	becomeGL := func(name string, inner *ir.Op, operands ...*ir.Value) bool {
		return sameMarks(op, inner) && inner.Result().HasOneUse() && c.becomeStep(op, step{info: dialect.Lookup(name), operands: operands})
	}
	switch op.Name() {
	case "spirv.GL.FAbs":
		if negated := inside(x, spec.OpFNegate); negated != nil {
			return c.becomeStep(op, step{info: op.Info(), operands: []*ir.Value{negated}})
		}
		return sourceNamed(x, op.Name()) != nil && c.replace(op, x)
	case "spirv.GL.FMin":
		if inner := sourceNamed(x, "spirv.GL.FMax"); inner != nil && c.number(inner.Operand(1)) <= c.number(y) {
			return becomeGL("spirv.GL.FClamp", inner, inner.Operand(0), inner.Operand(1), y)
		}
		return x == y && c.replace(op, x)
	case "spirv.GL.FMax":
		return x == y && c.replace(op, x)
	case "spirv.GL.FMix":
		share := c.number(y)
		return (share == 0 || share == 1) && c.Allows(op, exact.AnyZero|exact.OnlyFinite) && c.replace(op, op.Operand(int(share)))
	case "spirv.GL.Length":
		if inner := source(x, spec.OpFSub); inner != nil && c.Allows(op, exact.Contraction) {
			return becomeGL("spirv.GL.Distance", inner, inner.Operand(0), inner.Operand(1))
		}
	case "spirv.GL.Sqrt":
		if inner := source(x, spec.OpDot); inner != nil && inner.Operand(0) == inner.Operand(1) && inner.Operand(0).Type().Len() <= 4 &&
			c.Allows(op, exact.Contraction) {
			return becomeGL("spirv.GL.Length", inner, inner.Operand(0))
		}
	}
	return false
}
