package passes

import (
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/ops/constant"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// An expander writes the ops that take the place of another.
type expander struct {
	ir.Builder
	context *ir.Context
}

func (e *expander) op(code spec.Opcode, result *ir.Type, operands ...*ir.Value) *ir.Value {
	return e.Simple(dialect.Info(code), result, nil, operands...).Result()
}

// binary is an op whose result has the type of its first operand.
func (e *expander) binary(code spec.Opcode, a, b *ir.Value) *ir.Value {
	return e.op(code, a.Type(), a, b)
}

// splat is a scalar constant, or a vector with that in every component.
func (e *expander) splat(t *ir.Type, bits uint64) *ir.Value {
	return e.Simple(dialect.Info(spec.OpConstant), t, e.context.With(nil, "value", constant.Splat(t, bits))).Result()
}

// supplant erases op, and hands its uses and its name to replacement.
func supplant(op *ir.Op, replacement *ir.Value) {
	if !replacement.Op().Has(ir.ConstantLike) {
		replacement.SetName(op.Result().Name())
	}
	op.Result().ReplaceUsesWith(replacement)
	op.Erase()
}
