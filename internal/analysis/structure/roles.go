package structure

import (
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// ImpliedContinue returns the continue target of a loop whose header has no marker to name
// one. For any other op it is nil.
func ImpliedContinue(op *ir.Op) *ir.Block {
	if op.Opcode() != dialect.OpLoop || op.Body() == nil || op.Body().Next().Marker().Opcode() == spec.OpLoopMerge {
		return nil
	}
	return op.Region().Last().Prev()
}

// LastBlocks returns those whose role is given by their place at the end of a region: the
// implied continue target, and the merge block.
func LastBlocks(region *ir.Region) []*ir.Block {
	if target := ImpliedContinue(region.Parent()); target != nil {
		return []*ir.Block{target, region.Last()}
	}
	if IsConstruct(region.Parent()) {
		return []*ir.Block{region.Last()}
	}
	return nil
}

// IsConstruct reports whether op is a selection or a loop that has blocks.
func IsConstruct(op *ir.Op) bool {
	return (op.Opcode() == dialect.OpSelection || op.Opcode() == dialect.OpLoop) && op.Body() != nil
}
