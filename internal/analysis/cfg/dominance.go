package cfg

import (
	"iter"

	"github.com/spvir/spvir/internal/base/graph"
	"github.com/spvir/spvir/ir"
)

// A Tree is one of dominators or of post-dominators.
type Tree struct {
	of        *Graph
	tree      graph.Tree
	preorder  []*ir.Block
	frontiers *graph.Graph
	search    graph.Search
	starts    []int32
}

// Dominators says which blocks lie on every path from the entry to another.
func (g *Graph) Dominators() *Tree {
	if g.dominators == nil {
		g.dominators = &Tree{of: g}
		g.dominators.tree.Dominators(&g.flow, 0)
	}
	return g.dominators
}

// StructuralDominators is [Graph.Dominators] with a path from each header to what its marker names.
func (g *Graph) StructuralDominators() *Tree {
	if g.structurals == nil {
		g.structurals = &Tree{of: g}
		g.structurals.tree.Dominators(&g.marked, 0)
	}
	return g.structurals
}

// PostDominators says which blocks lie on every path from another out of the function. A loop
// with no way out counts as left from its last block. The frontier of a block is then the
// blocks whose branches decide whether it runs.
func (g *Graph) PostDominators() *Tree {
	if g.postDominators == nil {
		g.postDominators = &Tree{of: g}
		g.postDominators.tree.PostDominators(&g.flow)
	}
	return g.postDominators
}

// Holds reports whether b is in the tree, as an unreachable block is not.
func (t *Tree) Holds(b *ir.Block) bool {
	node := t.of.node(b)
	return node != graph.None && t.tree.Reachable(node)
}

// Dominates reports whether a is b or above it, or the tree does not hold b.
func (t *Tree) Dominates(a, b *ir.Block) bool {
	return !t.Holds(b) || t.Holds(a) && t.tree.Dominates(t.of.node(a), t.of.node(b))
}

// Parent returns the block directly above b, or nil.
func (t *Tree) Parent(b *ir.Block) *ir.Block {
	if !t.Holds(b) {
		return nil
	}
	return t.of.block(t.tree.Parent(t.of.node(b)))
}

// Children yields the blocks directly below b.
func (t *Tree) Children(b *ir.Block) iter.Seq[*ir.Block] {
	return func(yield func(*ir.Block) bool) {
		if !t.Holds(b) {
			return
		}
		for child := range t.tree.Children(t.of.node(b)) {
			if !yield(t.of.blocks[child]) {
				return
			}
		}
	}
}

// Preorder returns the blocks of the tree, each directly before those that it dominates.
func (t *Tree) Preorder() []*ir.Block {
	if t.preorder == nil {
		t.preorder = t.of.blocksAt(t.tree.Preorder())
	}
	return t.preorder
}

func (t *Tree) frontierGraph() *graph.Graph {
	if t.frontiers == nil {
		t.frontiers = t.tree.Frontiers()
	}
	return t.frontiers
}

// Frontier returns the blocks where the dominance of b ends.
func (t *Tree) Frontier(b *ir.Block) []*ir.Block {
	if !t.Holds(b) {
		return nil
	}
	return t.of.blocksAt(t.frontierGraph().Edges(t.of.node(b)))
}

// IteratedFrontier returns the frontiers of some blocks, and theirs in turn: where a variable
// that is stored in them needs a phi. Its time depends on what it finds, not on the function.
func (t *Tree) IteratedFrontier(blocks []*ir.Block) []*ir.Block {
	t.starts = t.starts[:0]
	for _, b := range blocks {
		if t.Holds(b) {
			t.starts = append(t.starts, t.of.node(b))
		}
	}
	return t.of.blocksAt(t.search.Beyond(t.frontierGraph(), t.starts...))
}
