package structure

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// IsConstruct reports whether op is a selection or a loop that has blocks.
func IsConstruct(op *ir.Op) bool { return IsRegionOp(op) && op.Body() != nil }

// IsRegionOp reports whether op is a selection or a loop, be it empty.
func IsRegionOp(op *ir.Op) bool {
	return op.Opcode() == opdef.OpSelection || op.Opcode() == opdef.OpLoop
}

// LastBlocks returns those whose role is given by their place at the end of a region: the
// implied continue target, and the merge block.
func LastBlocks(region *ir.Region) []*ir.Block {
	if target := opdef.ImpliedContinue(region.Parent()); target != nil {
		return []*ir.Block{target, region.Last()}
	}
	if IsConstruct(region.Parent()) {
		return []*ir.Block{region.Last()}
	}
	return nil
}

// MergeOp returns the op that gives a block its merge instruction: its marker, or the selection
// or loop whose header it is. For any other block it is nil.
func MergeOp(block *ir.Block) *ir.Op {
	if marker := block.Marker(); marker != nil {
		return marker
	}
	return headedBy(block)
}

// headedBy returns the selection or loop that says where the construct of a header ends, or nil.
func headedBy(block *ir.Block) *ir.Op {
	switch construct, branch := block.Parent(), block.Last().Opcode(); construct.Opcode() {
	case opdef.OpSelection:
		if block.Prev() == nil && (branch == spec.OpBranchConditional || branch == spec.OpSwitch) {
			return construct
		}
	case opdef.OpLoop:
		if block.Prev() == construct.Body() && block.Marker().Opcode() != spec.OpLoopMerge {
			return construct
		}
	}
	return nil
}

// IsLoop reports whether a merge op, which may be nil, opens a loop.
func IsLoop(merge *ir.Op) bool {
	return merge.Opcode() == opdef.OpLoop || merge.Opcode() == spec.OpLoopMerge
}

// Targets returns the blocks that a merge op names. A selection has no continue target.
func Targets(op *ir.Op) (merge, continueTarget *ir.Block) {
	switch edges := op.Edges(); len(edges) {
	case 0:
		return op.Region().Last(), opdef.ImpliedContinue(op)
	case 1:
		return edges[0].Block(), nil
	default:
		return edges[0].Block(), edges[1].Block()
	}
}
