package opdef

import (
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// ImpliedContinue returns the continue target of a loop whose header has no marker to name
// one. For any other op it is nil.
func ImpliedContinue(op *ir.Op) *ir.Block {
	if op.Opcode() != OpLoop || op.Body() == nil || op.Body().Next().Marker().Opcode() == spec.OpLoopMerge {
		return nil
	}
	return op.Region().Last().Prev()
}
