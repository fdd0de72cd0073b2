package greedy

import (
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/analysis/availability"
	"github.com/spvir/spvir/internal/ops/constant"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/walk"
	"github.com/spvir/spvir/spec"
)

// Constant returns the constant that v is, or nil.
func Constant(v *ir.Value) *ir.Attr {
	if op := v.Op(); op.Opcode() == spec.OpConstant || op.Opcode() == dialect.OpArithConstant {
		if value := op.Attr("value"); value.Kind() != ir.AttrForeign {
			return value
		}
	}
	return nil
}

// Lane returns the bits of v if it is a scalar constant, or of each component if it is a
// constant whose components are all the same.
func Lane(v *ir.Value) (bits uint64, ok bool) { return constant.Uniform(Constant(v)) }

// MayBeConstant reports whether a constant may stand for the result of op. A module that can
// only load, store and convert its narrow numbers can have no constant of their type.
func MayBeConstant(op *ir.Op) bool { return Computes(op, op.Type()) }

// Computes reports whether the module around op may do more with a type than load, store and convert it.
func Computes(op *ir.Op, t *ir.Type) bool {
	t = t.Scalar()
	if !t.IsInt() && !t.IsFloat() || t.IsEncoded() || t.Width() != 8 && t.Width() != 16 {
		return true
	}
	needed := spec.CapabilityInt16
	if t.IsFloat() {
		needed = spec.CapabilityFloat16
	} else if t.Width() == 8 {
		needed = spec.CapabilityInt8
	}
	requires, stated := walk.ModuleAttrs(op).Get(availability.RequiresAttr).VCE()
	return !stated || availability.Declared(requires).Has(needed)
}
