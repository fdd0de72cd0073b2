// Package edit holds the small edits that several passes make.
package edit

import (
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/ops/constant"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// An Expander writes the ops that take the place of another.
type Expander struct {
	ir.Builder
	Context *ir.Context
}

func (e *Expander) Op(code spec.Opcode, result *ir.Type, operands ...*ir.Value) *ir.Value {
	return e.Simple(dialect.Info(code), result, nil, operands...).Result()
}

// Binary is an op whose result has the type of its first operand.
func (e *Expander) Binary(code spec.Opcode, a, b *ir.Value) *ir.Value {
	return e.Op(code, a.Type(), a, b)
}

// Splat is a scalar constant, or a vector with that in every component.
func (e *Expander) Splat(t *ir.Type, bits uint64) *ir.Value {
	return e.Simple(dialect.Info(spec.OpConstant), t, e.Context.With(nil, "value", constant.Splat(t, bits))).Result()
}

// Supplant erases op, and hands its uses and its name to replacement.
func Supplant(op *ir.Op, replacement *ir.Value) {
	if !replacement.Op().Has(ir.ConstantLike) {
		replacement.SetName(op.Result().Name())
	}
	op.Result().ReplaceUsesWith(replacement)
	op.Erase()
}
