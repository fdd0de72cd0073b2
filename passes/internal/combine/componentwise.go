package combine

import (
	"slices"
	"strings"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/exact"
	"github.com/spvir/spvir/passes/internal/greedy"
	"github.com/spvir/spvir/spec"
)

// isComponentwise reports whether each component of op's result depends on that of each operand alone,
// where a scalar operand counts for all, and the instruction takes scalars and vectors alike.
func isComponentwise(op *ir.Op) bool {
	switch code := op.Opcode(); {
	case !op.Has(ir.Pure) || !op.Type().IsScalar() && !isVector(op.Type()):
		return false
	case code == spec.OpExtInst:
		name, isGL := strings.CutPrefix(op.Name(), "spirv.GL.")
		return isGL && opdef.Of(op).Syntax != opdef.SyntaxUniform && isComponentwiseGL(name)
	case code == spec.OpBitcast:
		return op.Operand(0).Type().Scalar().Width() == op.Type().Scalar().Width()
	default:
		within := func(first, last spec.Opcode) bool { return first <= code && code <= last }
		return within(spec.OpConvertFToU, spec.OpQuantizeToF16) || within(spec.OpSNegate, spec.OpVectorTimesScalar) ||
			within(spec.OpIsNan, spec.OpFUnordGreaterThanEqual) || within(spec.OpShiftRightLogical, spec.OpNot)
	}
}

func isComponentwiseGL(name string) bool {
	switch name {
	case "Trunc", "FAbs", "SAbs", "Floor", "Ceil", "Fract", "Radians", "Degrees",
		"Sin", "Cos", "Tan", "Asin", "Acos", "Atan", "Atan2", "Pow", "Exp", "Log", "Exp2", "Log2", "Sqrt", "InverseSqrt",
		"FMin", "UMin", "SMin", "NMin", "FMax", "UMax", "SMax", "NMax", "FClamp", "UClamp", "SClamp", "NClamp",
		"FMix", "Step", "SmoothStep", "Fma":
		return true
	}
	return false
}

// mayTrap reports whether some values in a lane that nobody reads would still be undefined behaviour.
func mayTrap(op *ir.Op) bool { return opdef.EffectsOf(op).Has(opdef.Partial) }

func computesOperands(op *ir.Op) bool {
	for _, v := range op.Operands() {
		if !greedy.Computes(op, v.Type()) {
			return false
		}
	}
	return greedy.MayBeConstant(op)
}

// narrow computes only the components that an extract or a shuffle, the only user, takes.
func (c *combiner) narrow(op *ir.Op) bool {
	whole, length := op.Operand(0), int(op.Type().Len())
	wide := whole.Op()
	if !isComponentwise(wide) || int64(length) >= whole.Type().Len() || !usedOnlyBy(whole, op) || !isOpen(wide) || !computesOperands(wide) {
		return false
	}
	plans, cost := make([]plan, wide.NumOperands()), 0
	for n, v := range wide.Operands() {
		lanes := make([]lane, length)
		for i := range lanes {
			from, index := stepBack(op, int64(i))
			if from != whole {
				return false
			}
			lanes[i] = c.trace(v, min(index, v.Type().Len()-1))
		}
		if v.Type().IsScalar() {
			lanes = lanes[:1]
		}
		plans[n] = planFor(lanes)
		cost += plans[n].cost
	}
	if cost > 1+freedBy(wide, plans...) {
		return false
	}
	operands, info := make([]*ir.Value, len(plans)), wide.Info()
	for n, p := range plans {
		operands[n] = c.gather(wide, wide.Operand(n).Type().Scalar(), p)
	}
	if length == 1 && wide.Opcode() == spec.OpVectorTimesScalar {
		info = dialect.Info(spec.OpFMul)
	}
	return c.replace(op, c.r.Create(wide, info, op.Type(), wide.Attrs(), operands...))
}

// vectorize makes one op of like scalar ops whose results only stand side by side in a construct.
// Their operands are constructed in turn, so whole trees follow.
func (c *combiner) vectorize(construct *ir.Op) bool {
	const longest = 4
	parts := construct.AppendOperands(make([]*ir.Value, 0, longest))
	for start := 0; start < len(parts)-1; start++ {
		first, n := parts[start].Op(), 0
		for start+n < len(parts) && n < longest && areAlike(first, parts[start+n].Op(), construct) {
			n++
		}
		if n < 2 || exact.MarksOf(first)&(exact.NonUniform|exact.Unknown) != 0 || isRelaxed(construct) && !isRelaxed(first) || !computesOperands(first) {
			continue
		}
		if v := c.together(construct, parts[start:start+n], n == len(parts)); v != nil && n == len(parts) {
			return c.replace(construct, v)
		} else if v != nil {
			return c.becomeStep(construct, construction(slices.Replace(parts, start, start+n, v)))
		}
	}
	return false
}

func areAlike(a, b, user *ir.Op) bool {
	if b == nil || !b.Type().IsScalar() || !b.Result().HasOneUse() || b.Block() != user.Block() || !isComponentwise(b) || a.Info() != b.Info() || a.Attrs() != b.Attrs() {
		return false
	}
	for i, v := range b.Operands() {
		if v.Type() != a.Operand(i).Type() || !v.Type().IsScalar() {
			return false
		}
	}
	return true
}

// together returns the vector of the results, or nil if that would take more instructions.
func (c *combiner) together(at *ir.Op, results []*ir.Value, replacesAt bool) *ir.Value {
	first := results[0].Op()
	columns := make([][]lane, first.NumOperands())
	for i, result := range results {
		for n, v := range result.Op().Operands() {
			columns[n] = append(columns[n], c.trace(v, 0))
		}
		if first.Has(ir.Commutative) && i > 0 {
			x, y := columns[0], columns[1]
			if likeness(x[i-1], y[i])+likeness(y[i-1], x[i]) > likeness(x[i-1], x[i])+likeness(y[i-1], y[i]) {
				x[i], y[i] = y[i], x[i]
			}
		}
	}
	plans, gain := make([]plan, len(columns)), len(results)-1
	for n, lanes := range columns {
		plans[n] = planFor(lanes)
		gain -= plans[n].cost
	}
	for _, result := range results {
		gain += freedBy(result.Op(), plans...)
	}
	if replacesAt {
		gain++
	}
	if gain < 0 || first.Has(ir.Commutative) && first.Operand(0).Type() != first.Operand(1).Type() {
		return nil
	}
	operands := make([]*ir.Value, len(plans))
	for n, p := range plans {
		operands[n] = c.gather(at, first.Operand(n).Type(), p)
	}
	return c.r.Create(at, first.Info(), typeFor(first.Type(), len(results)), first.Attrs(), operands...)
}

// likeness says how well two lanes would go into one vector.
func likeness(a, b lane) int {
	switch {
	case a.isConstant && b.isConstant, a.vector != nil && a.vector == b.vector, a.scalar != nil && a.scalar == b.scalar:
		return 2
	case a.scalar != nil && b.scalar != nil && a.scalar.Op().Opcode() == b.scalar.Op().Opcode():
		return 1
	}
	return 0
}
