package dead

import (
	"github.com/spvir/spvir/internal/analysis/structure"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/lists"
	"github.com/spvir/spvir/passes/internal/walk"
)

// The marks of blocks and values.
const (
	markUnneeded uint32 = iota
	markNeeded
)

// markNeededBlocks follows merge markers as well as branches, and takes in the merge block
// and the continue target that a region implies: these must stay even if they never run.
func markNeededBlocks(region *ir.Region) {
	for block := range region.Blocks() {
		block.Mark = markUnneeded
	}
	pending := append(structure.LastBlocks(region), region.First())
	for len(pending) > 0 {
		block := lists.Pop(&pending)
		if block.Mark == markNeeded {
			continue
		}
		block.Mark = markNeeded
		for _, op := range [...]*ir.Op{block.Marker(), block.Last()} {
			for i := 0; op != nil && i < len(op.Edges()); i++ {
				pending = append(pending, op.Edges()[i].Block())
			}
		}
	}
}

func EraseBlocks(region *ir.Region) bool {
	markNeededBlocks(region)
	var unneeded []*ir.Block
	for block := range region.Blocks() {
		if block.Mark == markUnneeded {
			unneeded = append(unneeded, block)
		}
	}
	if len(unneeded) == 0 || neededBlockDependsOnUnneeded(region) {
		return false
	}
	for _, block := range unneeded {
		block.Erase()
	}
	return true
}

// neededBlockDependsOnUnneeded finds a block that stays without running, and would be left
// with a use of nothing or with phis that nothing feeds.
func neededBlockDependsOnUnneeded(region *ir.Region) bool {
	for block := range region.Blocks() {
		if block.Mark == markNeeded {
			if len(block.Args()) > 0 && block != region.First() && !hasNeededPredecessor(block) {
				return true
			}
			continue
		}
		for v := range walk.Values(block) {
			for use := range v.Uses() {
				if home := blockIn(region, use.Op()); home != nil && home.Mark == markNeeded {
					return true
				}
			}
		}
	}
	return false
}

func hasNeededPredecessor(block *ir.Block) bool {
	for predecessor := range block.Predecessors() {
		if predecessor.Mark == markNeeded {
			return true
		}
	}
	return false
}

// blockIn returns the block of region that holds op at any depth, or nil.
func blockIn(region *ir.Region, op *ir.Op) *ir.Block {
	for ; op != nil && op.Block() != nil; op = op.Parent() {
		if op.Block().Region() == region {
			return op.Block()
		}
	}
	return nil
}
