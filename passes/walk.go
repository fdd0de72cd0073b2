package passes

import (
	"iter"

	"github.com/spvir/spvir/ir"
)

// opsWith returns root and the ops inside it that have any of the traits, each before those
// it holds. It does not look into functions.
func opsWith(root *ir.Op, traits ir.Traits) []*ir.Op {
	var found []*ir.Op
	var search func(op *ir.Op)
	search = func(op *ir.Op) {
		if op.Has(traits) {
			found = append(found, op)
		}
		if op.Has(ir.FunctionLike) {
			return
		}
		for block := range blocksOf(op) {
			for inner := range block.Ops() {
				search(inner)
			}
		}
	}
	search(root)
	return found
}

// blocksOf yields the blocks of all the regions of op.
func blocksOf(op *ir.Op) iter.Seq[*ir.Block] {
	return func(yield func(*ir.Block) bool) {
		for _, region := range op.Regions() {
			for block := range region.Blocks() {
				if !yield(block) {
					return
				}
			}
		}
	}
}
