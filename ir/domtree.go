package ir

import "slices"

// A DomTree says which blocks of one region dominate which. It holds until the region's
// blocks or edges change.
type DomTree struct {
	blocks   []*Block
	nodes    []domNode // by Block.index
	preorder []*Block
}

// domNode gives a block's subtree as the range [enter, exit) of the preorder.
type domNode struct {
	enter, exit int32 // both -1 if the block is unreachable
	parent      int32
}

// EdgeSet says which edges a [DomTree] follows.
type EdgeSet uint8

// The edge sets.
const (
	Branches           EdgeSet = iota // where control flows
	BranchesAndMarkers                // what SPIR-V calls structural dominance
)

// NewDomTree computes the dominators of a region.
func NewDomTree(r *Region, follow EdgeSet) *DomTree {
	t := new(DomTree)
	t.compute(r, follow, new(domSolver))
	return t
}

func (t *DomTree) compute(r *Region, follow EdgeSet, solver *domSolver) {
	count := 0
	for range r.Blocks() {
		count++
	}
	t.blocks, t.nodes = slices.Grow(t.blocks[:0], count), slices.Grow(t.nodes[:0], count)
	for b := range r.Blocks() {
		b.index = uint32(len(t.blocks))
		t.blocks = append(t.blocks, b)
		t.nodes = append(t.nodes, domNode{-1, -1, -1})
	}
	found := solver.solve(t.blocks, follow)

	// A dominator is found before the blocks it dominates, so two sweeps size and place subtrees.
	for i := len(found) - 1; i > 0; i-- {
		found[found[i].idom].size += found[i].size
	}
	t.preorder = append(t.preorder[:0], t.blocks[:len(found)]...)
	for i := range found {
		f, node := &found[i], &t.nodes[found[i].block.index]
		node.enter = 0
		if i > 0 {
			above := &found[f.idom]
			node.parent, node.enter = int32(above.block.index), above.nextChild
			above.nextChild += f.size
		}
		node.exit, f.nextChild = node.enter+f.size, node.enter+1
		t.preorder[node.enter] = f.block
	}
}

// Reachable reports whether a path leads from the entry to b.
func (t *DomTree) Reachable(b *Block) bool { return t.nodes[b.index].enter >= 0 }

// Dominates reports whether every path from the entry to b passes a, which holds too
// if they are the same or no path leads there.
func (t *DomTree) Dominates(a, b *Block) bool {
	above, enter := t.nodes[a.index], t.nodes[b.index].enter
	return enter < 0 || above.enter <= enter && enter < above.exit
}

// Parent returns the immediate dominator of b; nil for the entry and unreachable blocks.
func (t *DomTree) Parent(b *Block) *Block {
	if parent := t.nodes[b.index].parent; parent >= 0 {
		return t.blocks[parent]
	}
	return nil
}

// Preorder returns the reachable blocks, each directly before those that it dominates.
func (t *DomTree) Preorder() []*Block { return t.preorder }

// Span returns the range of [DomTree.Preorder] that b dominates, or -1, -1.
func (t *DomTree) Span(b *Block) (start, end int) {
	return int(t.nodes[b.index].enter), int(t.nodes[b.index].exit)
}

// domSolver runs Lengauer and Tarjan's algorithm without recursion, as a function may have
// a million blocks in a row. Its numbers count blocks in the order a search finds them.
type domSolver struct {
	found  []foundBlock
	number []int32 // by Block.index; -1 until found
	joins  []join
	stack  []searchStep
	path   []int32
}

type foundBlock struct {
	block           *Block
	parent, idom    int32
	semi            int32
	ancestor, best  int32 // the forest of blocks already handled
	bucket, sibling int32 // the list of blocks whose semidominator this is
	size, nextChild int32
	joins           int32 // the list of edges to it, but for the one that it was found by
}

// A join is an edge to a block that had been found already.
type join struct{ from, next int32 }

type searchStep struct {
	block  *Block
	parent int32
}

func (s *domSolver) solve(blocks []*Block, follow EdgeSet) []foundBlock {
	s.search(blocks, follow)
	found := s.found
	for w := int32(len(found)) - 1; w > 0; w-- {
		f := &found[w]
		f.semi = f.parent
		for i := f.joins; i >= 0; i = s.joins[i].next {
			f.semi = min(f.semi, found[s.lowest(s.joins[i].from)].semi)
		}
		f.sibling, found[f.semi].bucket = found[f.semi].bucket, w
		f.ancestor = f.parent
		for v := found[f.parent].bucket; v >= 0; v = found[v].sibling {
			found[v].idom = f.parent
			if u := s.lowest(v); found[u].semi < found[v].semi {
				found[v].idom = u
			}
		}
		found[f.parent].bucket = -1
	}
	for w := 1; w < len(found); w++ {
		if f := &found[w]; f.idom != f.semi {
			f.idom = found[f.idom].idom
		}
	}
	return found
}

func (s *domSolver) search(blocks []*Block, follow EdgeSet) {
	s.found, s.number, s.stack = slices.Grow(s.found[:0], len(blocks)), slices.Grow(s.number[:0], len(blocks)), s.stack[:0]
	s.joins = s.joins[:0]
	for range blocks {
		s.number = append(s.number, -1)
	}
	if len(blocks) > 0 {
		s.stack = append(s.stack, searchStep{blocks[0], -1})
	}
	for len(s.stack) > 0 {
		step := s.stack[len(s.stack)-1]
		s.stack = s.stack[:len(s.stack)-1]
		b, n := step.block, int32(len(s.found))
		if known := s.number[b.index]; known >= 0 {
			s.joins = append(s.joins, join{step.parent, s.found[known].joins})
			s.found[known].joins = int32(len(s.joins) - 1)
			continue
		}
		s.number[b.index] = n
		s.found = append(s.found, foundBlock{block: b, parent: step.parent, semi: n, ancestor: -1, best: n, bucket: -1, size: 1, joins: -1})
		if follow == BranchesAndMarkers && b.Marker() != nil {
			s.push(b.Marker().Edges(), b.region, n)
		}
		s.push(b.Successors(), b.region, n)
	}
}

func (s *domSolver) push(edges []Edge, r *Region, parent int32) {
	for i := len(edges) - 1; i >= 0; i-- {
		if to := edges[i].block; to.region == r {
			s.stack = append(s.stack, searchStep{to, parent})
		}
	}
}

// lowest returns the block with the earliest semidominator on the way from v up its tree.
func (s *domSolver) lowest(v int32) int32 {
	found := s.found
	if above := found[v].ancestor; above < 0 || found[above].ancestor < 0 {
		return found[v].best
	}
	s.path = s.path[:0]
	for u := v; found[u].ancestor >= 0 && found[found[u].ancestor].ancestor >= 0; u = found[u].ancestor {
		s.path = append(s.path, u)
	}
	for i := len(s.path) - 1; i >= 0; i-- {
		f := &found[s.path[i]]
		above := &found[f.ancestor]
		if found[above.best].semi < found[f.best].semi {
			f.best = above.best
		}
		f.ancestor = above.ancestor
	}
	return found[v].best
}
