package dead

import (
	"slices"

	"github.com/spvir/spvir/internal/analysis/structure"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/lists"
	"github.com/spvir/spvir/passes/internal/walk"
)

// markNeededBlocks follows merge markers as well as branches, and takes in the merge block
// and the continue target that a region implies: these must stay even if they never run.
func markNeededBlocks(needed *ir.BlockTable[bool], region *ir.Region) {
	pending := append(structure.LastBlocks(region), region.First())
	for len(pending) > 0 {
		block := lists.Pop(&pending)
		if needed.Get(block) {
			continue
		}
		needed.Set(block, true)
		for _, op := range [...]*ir.Op{block.Marker(), block.Last()} {
			for i := 0; op != nil && i < len(op.Edges()); i++ {
				pending = append(pending, op.Edges()[i].Block())
			}
		}
	}
}

// EraseBlocks removes the blocks in scope that no path reaches, and reports whether there were any.
func EraseBlocks(scope *ir.Op) (changed bool) {
	var needed ir.BlockTable[bool]
	needed.Reset(scope)
	for _, region := range slices.Backward(walk.BranchingRegions(scope)) {
		changed = eraseUnreachable(&needed, region) || changed
	}
	return changed
}

func eraseUnreachable(needed *ir.BlockTable[bool], region *ir.Region) bool {
	markNeededBlocks(needed, region)
	var unneeded []*ir.Block
	for block := range region.Blocks() {
		if !needed.Get(block) {
			unneeded = append(unneeded, block)
		}
	}
	if len(unneeded) == 0 || neededBlockDependsOnUnneeded(needed, region) {
		return false
	}
	for _, block := range unneeded {
		block.Erase()
	}
	return true
}

// neededBlockDependsOnUnneeded finds a block that stays without running, and would be left
// with a use of nothing or with phis that nothing feeds.
func neededBlockDependsOnUnneeded(needed *ir.BlockTable[bool], region *ir.Region) bool {
	for block := range region.Blocks() {
		if needed.Get(block) {
			if len(block.Args()) > 0 && block != region.First() && !hasNeededPredecessor(needed, block) {
				return true
			}
			continue
		}
		for v := range walk.Values(block) {
			for use := range v.Uses() {
				if home := blockIn(region, use.Op()); home != nil && needed.Get(home) {
					return true
				}
			}
		}
	}
	return false
}

func hasNeededPredecessor(needed *ir.BlockTable[bool], block *ir.Block) bool {
	for predecessor := range block.Predecessors() {
		if needed.Get(predecessor) {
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
