package exact

import (
	"github.com/spvir/spvir/internal/ops/constant"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// hasAtMost reports whether a type, spelled out, has no more than so many parts at all depths.
func hasAtMost(t *ir.Type, parts int64) bool {
	var count func(t *ir.Type) bool
	count = func(t *ir.Type) bool {
		if t.Len() < 0 || t.IsScalar() || t.Kind() == ir.TypeVector {
			return t.Len() >= 0
		}
		parts -= t.Len()
		for i := range t.Len() {
			if parts < 0 || !count(t.At(i)) {
				return false
			}
		}
		return true
	}
	return count(t)
}

func constructed(op *ir.Op, constants []*ir.Attr) *ir.Attr {
	t := op.Type()
	if t.Kind() != ir.TypeVector {
		// Parts that are shared in a function are spelled out in a constant.
		const mostPerOperand = 64
		if int64(len(constants)) != t.Len() || !hasAtMost(t, mostPerOperand*t.Len()) {
			return nil
		}
		return constant.Compose(t, func(i int64) *ir.Attr { return constants[i] })
	}
	operand, start := 0, int64(0)
	return constant.Build(t, func(i int64) (uint64, bool) {
		if i-start == op.Operand(operand).Type().Len() {
			operand, start = operand+1, i
		}
		return constant.Lane(constants[operand], i-start)
	})
}

func inserted(op *ir.Op, constants []*ir.Attr) *ir.Attr {
	const mostParts = 64 // each link of a chain would make a whole constant
	if op.Parent().Opcode() != spec.OpSpecConstantOp && !hasAtMost(op.Type(), mostParts) {
		return nil
	}
	return constant.Insert(constants[1], op.Type(), op.Attr("indices").Elems(), constants[0])
}

func shuffled(op *ir.Op, constants []*ir.Attr) *ir.Attr {
	selectors, first := op.Attr("components").Elems(), op.Operand(0).Type().Len()
	return constant.Build(op.Type(), func(i int64) (uint64, bool) {
		switch index := selectors[i].Int(); {
		case index < 0:
			return 0, true // undefined, so any value will do
		case index < first:
			return constant.Lane(constants[0], index)
		default:
			return constant.Lane(constants[1], index-first)
		}
	})
}

// indexed computes VectorExtractDynamic and VectorInsertDynamic.
func indexed(op *ir.Op, constants []*ir.Attr) *ir.Attr {
	index, known := constant.Uniform(constants[len(constants)-1])
	if !known || index >= uint64(op.Operand(0).Type().Len()) {
		return nil
	}
	return constant.Build(op.Type(), func(i int64) (uint64, bool) {
		switch {
		case op.Opcode() == spec.OpVectorExtractDynamic:
			i = int64(index)
		case i == int64(index):
			return constant.Uniform(constants[1])
		}
		return constant.Lane(constants[0], i)
	})
}

// recast computes Bitcast, where lower lanes hold lower bits.
func recast(op *ir.Op, a *ir.Attr) *ir.Attr {
	from, to := int64(op.Operand(0).Type().Scalar().Width()), int64(op.Type().Scalar().Width())
	if from == 0 || to == 0 || from%to != 0 && to%from != 0 {
		return nil
	}
	return constant.Build(op.Type(), func(i int64) (bits uint64, ok bool) {
		for done := int64(0); done < to; done += from {
			at := i*to + done
			lane, known := constant.Lane(a, at/from)
			if !known {
				return 0, false
			}
			bits |= lane >> (at % from) << done
		}
		return bits, true
	})
}

// reduced computes Any and All.
func reduced(op *ir.Op, a *ir.Attr) *ir.Attr {
	deciding := truth(op.Opcode() == spec.OpAny)
	for i := range op.Operand(0).Type().Len() {
		if lane, known := constant.Lane(a, i); !known {
			return nil
		} else if lane == deciding {
			return constant.Splat(op.Type(), deciding)
		}
	}
	return constant.Splat(op.Type(), 1-deciding)
}

func truth(holds bool) uint64 {
	if holds {
		return 1
	}
	return 0
}
