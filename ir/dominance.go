package ir

import (
	"iter"
	"slices"
	"sync"

	"github.com/spvir/spvir/internal/base/graph"
)

// A DomTree says which blocks of one region dominate which, as they stood when it was made.
// A block that joined the region later is one that no path leads to.
type DomTree struct {
	blocks   []*Block // by Block.node
	graph    graph.Graph
	tree     graph.Tree
	preorder []*Block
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
	t.compute(r, follow)
	t.preorder = make([]*Block, len(t.tree.Preorder()))
	for i, node := range t.tree.Preorder() {
		t.preorder[i] = t.blocks[node]
	}
	return t
}

func (t *DomTree) compute(r *Region, follow EdgeSet) {
	t.blocks = slices.Grow(t.blocks[:0], int(r.nodes))[:r.nodes]
	clear(t.blocks)
	for b := r.first; b != nil; b = b.next {
		t.blocks[b.node] = b
	}
	t.graph.Reset()
	for _, b := range t.blocks {
		if t.graph.AddNode(); b == nil {
			continue
		}
		t.addEdges(b.Successors(), r)
		if follow == BranchesAndMarkers && b.Marker() != nil {
			t.addEdges(b.Marker().Edges(), r)
		}
	}
	if r.first != nil {
		t.tree.Dominators(&t.graph, r.first.node)
	}
}

func (t *DomTree) addEdges(edges []Edge, r *Region) {
	for i := range edges {
		if to := edges[i].block; to.region == r {
			t.graph.AddEdge(to.node)
		}
	}
}

// Reachable reports whether a path leads from the entry to b.
func (t *DomTree) Reachable(b *Block) bool {
	return int(b.node) < len(t.blocks) && t.blocks[b.node] == b && t.tree.Reachable(b.node)
}

// Dominates reports whether every path from the entry to b passes a, which holds too
// if they are the same or no path leads there.
func (t *DomTree) Dominates(a, b *Block) bool {
	return !t.Reachable(b) || t.Reachable(a) && t.tree.Dominates(a.node, b.node)
}

// Parent returns the immediate dominator of b; nil for the entry and unreachable blocks.
func (t *DomTree) Parent(b *Block) *Block {
	if !t.Reachable(b) || t.tree.Parent(b.node) == graph.None {
		return nil
	}
	return t.blocks[t.tree.Parent(b.node)]
}

// Preorder returns the reachable blocks, each directly before those that it dominates.
func (t *DomTree) Preorder() []*Block { return t.preorder }

// Span returns the range of [DomTree.Preorder] that b dominates, or -1, -1.
func (t *DomTree) Span(b *Block) (start, end int) {
	if !t.Reachable(b) {
		return -1, -1
	}
	first, limit := t.tree.Span(b.node)
	return int(first), int(limit)
}

// regionVisit is where a dominance check stands in one of the regions around it, so
// that a use is judged in constant time however deep it lies.
type regionVisit struct {
	tree    DomTree
	hasTree bool
	op      *Op
	depth   int
}

type dominanceCheck struct {
	visits []*regionVisit // by depth, reused
	yield  func(*Op, int) bool
}

// spareChecks lets the memory of one function's trees serve the next.
var spareChecks = sync.Pool{New: func() any { return new(dominanceCheck) }}

// UndominatedUses yields each op inside op, with the index of an operand, that uses a
// value where it is not available: before its definition, outside its region, or across
// the edge of op. Isolated ops inside op are not entered. As in MLIR, order does not count
// in unreachable blocks, nor in regions without terminators.
func (op *Op) UndominatedUses() iter.Seq2[*Op, int] {
	return func(yield func(*Op, int) bool) {
		check := spareChecks.Get().(*dominanceCheck)
		check.yield = yield
		check.regions(op, 0)
		spareChecks.Put(check)
	}
}

func (c *dominanceCheck) regions(op *Op, depth int) bool {
	if depth == len(c.visits) {
		c.visits = append(c.visits, &regionVisit{depth: depth})
	}
	for _, r := range op.Regions() {
		r.visit = c.visits[depth]
		r.visit.hasTree = false
		more := c.blocks(r)
		r.visit = nil
		if !more {
			return false
		}
	}
	return true
}

func (c *dominanceCheck) blocks(r *Region) bool {
	visit := r.visit
	if r.first != r.last {
		visit.tree.compute(r, Branches)
		visit.hasTree = true
	}
	for b := r.first; b != nil; b = b.next {
		order := uint32(0)
		for op := b.first; op != nil; op = op.next {
			op.order = order
			order++
		}
		reachable := !visit.hasTree || visit.tree.Reachable(b)
		for op := b.first; op != nil; op = op.next {
			visit.op = op
			for i := range op.operands {
				if !available(op.operands[i].value, reachable) && !c.yield(op, i) {
					return false
				}
			}
			if len(op.Regions()) > 0 && !op.Has(Isolated) && !c.regions(op, visit.depth+1) {
				return false
			}
		}
	}
	return true
}

func available(v *Value, reachable bool) bool {
	home := v.Block()
	if home == nil || home.region == nil || home.region.visit == nil {
		return false
	}
	visit := home.region.visit
	switch user := visit.op; {
	case !reachable:
		return true
	case home != user.block:
		return visit.tree.Dominates(home, user.block)
	case v.op == nil || v.op.order < user.order:
		return true
	case visit.hasTree:
		return !visit.tree.Reachable(home)
	}
	return home.region.op.Has(SymbolTable | Unregistered)
}
