package normalize

import (
	"slices"

	"github.com/spvir/spvir/internal/analysis/cfg"
	"github.com/spvir/spvir/internal/analysis/structure"
	"github.com/spvir/spvir/internal/base/graph"
	"github.com/spvir/spvir/ir"
)

// arrangeBlocks puts each region in structured order: a construct's blocks as its branches list
// them, then its continue target, then its merge block.
func (w *web) arrangeBlocks(function *ir.Op) {
	before := blocksIn(function, nil)
	w.seen.Reset(function)
	var after []*ir.Block
	for _, block := range before {
		if block.Prev() == nil && block.Next() != nil {
			after = append(after, w.orderOf(block.Region())...)
		}
	}
	reorder(after)
	if !definesBeforeUse(function) {
		reorder(before)
	}
}

func reorder(blocks []*ir.Block) {
	for _, block := range blocks {
		block.Region().Insert(block, nil)
	}
}

func (w *web) orderOf(region *ir.Region) []*ir.Block {
	last := structure.LastBlocks(region)
	for _, block := range last {
		w.seen.Set(block, true)
	}
	order := w.appendReached(nil, region.First())
	var unreached []*ir.Block
	for block := range region.Blocks() {
		if !w.seen.Get(block) {
			unreached = append(unreached, block)
		}
	}
	if len(unreached) > 0 {
		w.sortUnreached(unreached, slices.Concat(order, last))
	}
	for _, block := range unreached {
		order = w.appendReached(order, block)
	}
	return append(order, last...)
}

// sortUnreached goes by the ops of each block, and where among the placed blocks it leads.
func (w *web) sortUnreached(unreached, placed []*ir.Block) {
	places := map[*ir.Block]hash{}
	for i, block := range placed {
		places[block] = hash(i + 1)
	}
	sortByKey(unreached, func(block *ir.Block) sortKey {
		var ops hash // a sum, as the order of constants is not settled yet
		for op := range block.Ops() {
			ops += w.outlineOfOp(op)
		}
		for _, next := range slices.Backward(slices.Collect(cfg.StructuralSuccessors(block))) {
			ops = ops.with(places[next])
		}
		key := sortKey{name: block.Name, rank: uint64(ops)}
		for range block.References() {
			key.isUsed = true
			break
		}
		return key
	})
}

// appendReached appends the unseen blocks that start reaches, in reverse postorder. A [cfg.Graph]
// will not do: it is of a whole flat function, and leaves out what the entry does not reach.
func (w *web) appendReached(order []*ir.Block, start *ir.Block) []*ir.Block {
	if w.seen.Get(start) {
		return order
	}
	var flow graph.Graph
	blocks, nodes := []*ir.Block{start}, map[*ir.Block]int32{start: 0}
	for i := 0; i < len(blocks); i++ {
		flow.AddNode()
		for next := range cfg.StructuralSuccessors(blocks[i]) {
			if w.seen.Get(next) {
				continue
			}
			if _, found := nodes[next]; !found {
				nodes[next], blocks = int32(len(blocks)), append(blocks, next)
			}
			flow.AddEdge(nodes[next])
		}
	}
	var sorted graph.Order
	sorted.Compute(&flow, 0)
	for _, node := range sorted.Nodes() {
		w.seen.Set(blocks[node], true)
		order = append(order, blocks[node])
	}
	return order
}

// definesBeforeUse reports whether each instruction follows those whose results it uses, as a
// binary demands. Dominance sees to that, but not in blocks that never run.
func definesBeforeUse(function *ir.Op) bool {
	var seen ir.BlockTable[bool]
	seen.Reset(function)
	for op := range function.Walk() {
		if op == function {
			continue
		}
		seen.Set(op.Block(), true)
		for i := range op.NumOwnOperands() {
			if v := op.Operand(i); !seen.Get(v.Block()) && !v.Op().Has(ir.ConstantLike) {
				return false
			}
		}
	}
	return true
}
