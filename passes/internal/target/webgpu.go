package target

import (
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/edit"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/spec"
)

// PrepareWebGPU expands the ops that WebGPU lacks.
func PrepareWebGPU(job *frame.Job) error {
	e := &edit.Expander{Context: job.Module.Context}
	for op := range job.Op.Walk() {
		e.At(op)
		switch code := op.Opcode(); {
		case code == spec.OpIsInf || code == spec.OpIsNan:
			edit.Supplant(op, e.Splat(op.Type(), 0)) // WebGPU may assume that neither occurs
		case code == spec.OpIAddCarry && pairsWords(op):
			edit.Supplant(op, addWithCarry(e, op))
		case (code == spec.OpUMulExtended || code == spec.OpSMulExtended) && pairsWords(op):
			edit.Supplant(op, longMultiply(e, op))
		}
	}
	return nil
}

// pairsWords reports whether op works on 32-bit integers, the only ones in WebGPU.
func pairsWords(op *ir.Op) bool {
	return op.Type().Kind() == ir.TypeStruct && op.Operand(0).Type().Scalar().Width() == 32
}

func addWithCarry(e *edit.Expander, op *ir.Op) *ir.Value {
	a, t := op.Operand(0), op.Operand(0).Type()
	condition := e.Context.Bool()
	if t.Kind() == ir.TypeVector {
		condition = e.Context.Vector(condition, t.Len())
	}
	one, zero := e.Splat(t, 1), e.Splat(t, 0)
	sum := e.Binary(spec.OpIAdd, a, op.Operand(1))
	wrapped := e.Op(spec.OpULessThan, condition, sum, a)
	return e.Op(spec.OpCompositeConstruct, op.Type(), sum, e.Op(spec.OpSelect, t, wrapped, one, zero))
}

// digitMath does arithmetic in base 65536, where a product and two digits still fit a word.
type digitMath struct {
	*edit.Expander
	mask, shift *ir.Value
}

func (h digitMath) low(word *ir.Value) *ir.Value { return h.Binary(spec.OpBitwiseAnd, word, h.mask) }

func (h digitMath) high(word *ir.Value) *ir.Value {
	return h.Binary(spec.OpShiftRightLogical, word, h.shift)
}

func (h digitMath) join(low, high *ir.Value) *ir.Value {
	return h.Binary(spec.OpBitwiseOr, low, h.Binary(spec.OpShiftLeftLogical, high, h.shift))
}

// plus adds a term that is nil for zero.
func (h digitMath) plus(sum, term *ir.Value) *ir.Value {
	if term == nil {
		return sum
	}
	return h.Binary(spec.OpIAdd, sum, term)
}

// digits splits a word, lowest first; a signed one is extended to four.
func (h digitMath) digits(word *ir.Value, signed bool) []*ir.Value {
	digits := []*ir.Value{h.low(word), h.high(word)}
	if signed {
		sign := h.high(h.Binary(spec.OpShiftRightArithmetic, word, h.shift))
		digits = append(digits, sign, sign)
	}
	return digits
}

func longMultiply(e *edit.Expander, op *ir.Op) *ir.Value {
	t, signed := op.Operand(0).Type(), op.Opcode() == spec.OpSMulExtended
	h := digitMath{e, e.Splat(t, 0xFFFF), e.Splat(t, 16)}
	left, right := h.digits(op.Operand(0), signed), h.digits(op.Operand(1), signed)
	var product [4]*ir.Value
	for i, digit := range left {
		var carry *ir.Value
		for at := i; at < min(i+len(right), len(product)); at++ {
			sum := h.plus(h.plus(e.Binary(spec.OpIMul, digit, right[at-i]), product[at]), carry)
			product[at] = h.low(sum)
			if at+1 < len(product) {
				carry = h.high(sum)
			}
		}
		if next := i + len(right); next < len(product) {
			product[next] = carry
		}
	}
	return e.Op(spec.OpCompositeConstruct, op.Type(), h.join(product[0], product[1]), h.join(product[2], product[3]))
}
