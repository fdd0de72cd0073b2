package greedy

import (
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// Constant returns the constant that v is, or nil.
func Constant(v *ir.Value) *ir.Attr {
	if op := v.Op(); op.Opcode() == spec.OpConstant || op.Opcode() == dialect.OpArithConstant {
		return op.Attr("value")
	}
	return nil
}
