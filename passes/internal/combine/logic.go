package combine

import (
	"github.com/spvir/spvir/internal/ops/constant"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/exact"
	"github.com/spvir/spvir/spec"
)

// opposites are the comparisons of which exactly one holds, also for NaNs.
var opposites = [...][2]spec.Opcode{
	{spec.OpIEqual, spec.OpINotEqual}, {spec.OpLogicalEqual, spec.OpLogicalNotEqual},
	{spec.OpULessThan, spec.OpUGreaterThanEqual}, {spec.OpUGreaterThan, spec.OpULessThanEqual},
	{spec.OpSLessThan, spec.OpSGreaterThanEqual}, {spec.OpSGreaterThan, spec.OpSLessThanEqual},
	{spec.OpFOrdEqual, spec.OpFUnordNotEqual}, {spec.OpFOrdNotEqual, spec.OpFUnordEqual},
	{spec.OpFOrdLessThan, spec.OpFUnordGreaterThanEqual}, {spec.OpFOrdGreaterThan, spec.OpFUnordLessThanEqual},
	{spec.OpFOrdLessThanEqual, spec.OpFUnordGreaterThan}, {spec.OpFOrdGreaterThanEqual, spec.OpFUnordLessThan},
}

func isRelaxed(op *ir.Op) bool { return exact.MarksOf(op)&exact.Relaxed != 0 }

func (c *combiner) combineLogic(op *ir.Op) bool {
	x, y := op.Operand(0), op.Operand(op.NumOperands()-1)
	switch op.Opcode() {
	case spec.OpSelect:
		return c.combineSelect(op)
	case spec.OpLogicalNot:
		return c.invert(op, x)
	case spec.OpLogicalAnd, spec.OpLogicalOr:
		return x == y && c.replace(op, x)
	case spec.OpLogicalEqual:
		return c.is(y, 1) && c.replace(op, x) || c.is(y, 0) && c.become(op, spec.OpLogicalNot, x)
	case spec.OpLogicalNotEqual:
		return c.is(y, 1) && c.become(op, spec.OpLogicalNot, x)
	case spec.OpULessThan, spec.OpUGreaterThanEqual:
		if c.is(y, 0) {
			return c.replaceByTruth(op, op.Opcode() == spec.OpUGreaterThanEqual)
		}
	case spec.OpUGreaterThan, spec.OpULessThanEqual:
		if c.is(x, 0) {
			return c.replaceByTruth(op, op.Opcode() == spec.OpULessThanEqual)
		}
	}
	return c.foldIntoSelect(op)
}

func (c *combiner) replaceByTruth(op *ir.Op, holds bool) bool {
	return c.replace(op, c.r.Constant(op, op.Type(), constant.Splat(op.Type(), c.r.Context.BoolAttr(holds).Bits())))
}

func (c *combiner) invert(op *ir.Op, x *ir.Value) bool {
	for _, pair := range opposites {
		for i, code := range pair {
			if inner := source(x, code); inner != nil && x.HasOneUse() && sameMarks(op, inner) {
				return c.become(op, pair[1-i], inner.Operand(0), inner.Operand(1))
			}
		}
	}
	return false
}

func (c *combiner) combineSelect(op *ir.Op) bool {
	condition, x, y := op.Operand(0), op.Operand(1), op.Operand(2)
	first, second, areTruths := source(x, spec.OpSelect), source(y, spec.OpSelect), condition.Type() == op.Type()
	switch {
	case c.Constant(x) != nil && c.Constant(x) == c.Constant(y), y.Op().Opcode() == spec.OpUndef:
		return c.replace(op, x)
	case x.Op().Opcode() == spec.OpUndef:
		return c.replace(op, y)
	case inside(condition, spec.OpLogicalNot) != nil:
		return c.become(op, spec.OpSelect, inside(condition, spec.OpLogicalNot), y, x)
	case first != nil && first.Operand(0) == condition:
		return c.become(op, spec.OpSelect, condition, first.Operand(1), y)
	case second != nil && second.Operand(0) == condition:
		return c.become(op, spec.OpSelect, condition, x, second.Operand(2))
	case c.Version >= spec.V1_4 && c.splatted(condition) != nil:
		return c.become(op, spec.OpSelect, c.splatted(condition), x, y)
	// A select with one constant stays: it hides an undefined operand, as LogicalAnd need not.
	case areTruths && (c.is(x, 1) || x == condition) && (c.is(y, 0) || y == condition):
		return c.replace(op, condition)
	case areTruths && c.is(x, 0) && c.is(y, 1):
		return c.become(op, spec.OpLogicalNot, condition)
	}
	return false
}

// foldIntoSelect computes op for both constants between which its one unknown operand is chosen.
func (c *combiner) foldIntoSelect(op *ir.Op) bool {
	var choice *ir.Op
	at := 0
	for i, v := range op.Operands() {
		if c.Constant(v) != nil {
			continue
		}
		if choice != nil || source(v, spec.OpSelect) == nil {
			return false
		}
		choice, at = v.Op(), i
	}
	if choice == nil || !isComponentwise(op) || choice.Type().Len() != op.Type().Len() || !choice.Result().HasOneUse() && !op.Type().Scalar().IsBool() {
		return false
	}
	var results [2]*ir.Attr
	for i := range results {
		c.constants = c.constants[:0]
		for _, v := range op.Operands() {
			c.constants = append(c.constants, c.Constant(v))
		}
		if c.constants[at] = c.Constant(choice.Operand(1 + i)); c.constants[at] == nil {
			return false
		}
		same, value := c.Fold(op, c.constants)
		for n, v := range op.Operands() {
			if v == same {
				value = c.constants[n]
			}
		}
		if results[i] = value; value == nil {
			return false
		}
	}
	op.SetAttrs(c.attrs(op, exact.Relaxed, ir.NamedAttr{}))
	return c.become(op, spec.OpSelect, choice.Operand(0), c.r.Constant(op, op.Type(), results[0]), c.r.Constant(op, op.Type(), results[1]))
}
