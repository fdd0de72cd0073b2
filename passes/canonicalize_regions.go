package passes

import (
	"github.com/spvir/spvir/internal/analysis/structure"
	"github.com/spvir/spvir/ir"
)

// cleanRegions simplifies the control flow in scope, and reports whether anything changed.
func cleanRegions(scope *ir.Op, level cleanup) bool {
	changed := false
	for _, region := range branchingRegions(scope) {
		changed = eraseUnreachable(region) || changed
	}
	regions := branchingRegions(scope)
	changed = eraseUnusedArguments(scope, regions) || changed
	// Merged blocks would break the rules of structured control flow.
	if level == cleanupAggressive && moduleAttrs(scope) == nil {
		for _, region := range regions {
			changed = mergeEqualBlocks(region) || changed
		}
	}
	return changed
}

// branchingRegions returns the regions in scope that have several blocks.
func branchingRegions(scope *ir.Op) []*ir.Region {
	var regions []*ir.Region
	add := func(op *ir.Op) {
		for _, region := range op.Regions() {
			if region.First() != region.Last() {
				regions = append(regions, region)
			}
		}
	}
	add(scope)
	for op := range opsInScope(scope) {
		if isOpen(op) {
			add(op)
		}
	}
	return regions
}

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
		block := pop(&pending)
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

func eraseUnreachable(region *ir.Region) bool {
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
		for v := range valuesOf(block) {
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
