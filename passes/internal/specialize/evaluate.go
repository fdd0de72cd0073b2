package specialize

import (
	"math"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/internal/ops/constant"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/exact"
	"github.com/spvir/spvir/passes/internal/greedy"
	"github.com/spvir/spvir/spec"
)

// An evaluator finds the values of the constants at module scope, in any order.
type evaluator struct {
	symbols map[string]*ir.Op
	values  map[*ir.Op]*ir.Attr // nil for one that is still open, or is being evaluated
	sizes   map[*ir.Attr]int
}

// fixedValues returns, by name, the specialization constants that no longer depend on an open one.
func (e *evaluator) fixedValues(module *ir.Op) map[string]*ir.Attr {
	fixed := map[string]*ir.Attr{}
	for op := range module.Body().Ops() {
		if value := e.valueOf(op); value != nil && op.Opcode() != dialect.OpGlobalConstant {
			fixed[op.SymbolName()] = value
		}
	}
	return fixed
}

func (e *evaluator) valueOf(definition *ir.Op) *ir.Attr {
	value, seen := e.values[definition]
	if seen {
		return value
	}
	e.values[definition] = nil
	switch definition.Opcode() {
	case dialect.OpGlobalConstant:
		value = e.resolve(definition.Attr("value"))
	case spec.OpSpecConstantComposite:
		parts := definition.Attr("constituents").Elems()
		value = constant.Compose(dialect.SymbolType(definition), func(i int64) *ir.Attr { return e.resolve(parts[i]) })
	case spec.OpSpecConstantCompositeReplicateEXT:
		value = constant.Compose(dialect.SymbolType(definition), func(int64) *ir.Attr { return e.resolve(definition.Attr("constituent")) })
	case spec.OpSpecConstantOp:
		if !saturates(definition) {
			value = evaluate(definition.Body().Last().Prev(), e.operandValue)
		}
	}
	if e.size(value) > limit.InstructionWords {
		value = nil
	}
	e.values[definition] = value
	return value
}

// size counts what a constant's text spells out, which shared parts can make exponential.
func (e *evaluator) size(a *ir.Attr) int {
	size, seen := e.sizes[a]
	if !seen {
		size = 1
		for _, part := range a.Elems() {
			size = min(size+e.size(part), math.MaxInt32/2)
		}
		e.sizes[a] = size
	}
	return size
}

func (e *evaluator) resolve(a *ir.Attr) *ir.Attr {
	if a.Kind() == ir.AttrSymbol {
		return e.valueOf(e.symbols[a.Text()])
	}
	return a
}

func (e *evaluator) operandValue(v *ir.Value) *ir.Attr {
	if v.Op().Opcode() == dialect.OpReferenceOf {
		return e.resolve(v.Op().Attr("spec_const"))
	}
	return greedy.Constant(v)
}

func saturates(op *ir.Op) bool { return op.Attr("saturated_conversion") != nil }

// evaluate returns the constant that op computes, or nil. It leaves alone what would round
// a float, since how is up to the device.
func evaluate(op *ir.Op, valueOf func(*ir.Value) *ir.Attr) *ir.Attr {
	constants := make([]*ir.Attr, op.NumOperands())
	for i, operand := range op.Operands() {
		constants[i] = valueOf(operand)
	}
	same, value := (&exact.Evaluator{Directed: true}).Fold(op, constants)
	if same != nil {
		return valueOf(same)
	}
	return value
}
