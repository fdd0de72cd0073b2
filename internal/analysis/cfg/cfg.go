// Package cfg describes the control flow of a function in the flat form: the order of its
// blocks, dominance, and the tree of constructs. Each part is computed when first asked for.
package cfg

import (
	"iter"
	"slices"

	"github.com/spvir/spvir/internal/base/graph"
	"github.com/spvir/spvir/ir"
)

// A Graph holds the blocks and edges of a function as they were when it was made. It stays true
// while ops and arguments change. A block that is added later is one that no path leads to.
type Graph struct {
	blocks []*ir.Block
	nodes  ir.BlockTable[int32] // one more than the index in blocks
	// marked is flow with the edges of markers too. SPIR-V's structural rules are stated on it.
	flow, marked graph.Graph

	order, structuredOrder                  []*ir.Block
	reversePostOrder                        graph.Order
	dominators, postDominators, structurals *Tree
	components                              []int32
	constructs                              *Constructs
}

// New returns the graph of a flat function with a body.
func New(function *ir.Op) *Graph {
	g := &Graph{blocks: slices.Collect(function.Region().Blocks())}
	g.nodes.Reset(function)
	for i, block := range g.blocks {
		g.nodes.Set(block, int32(i+1))
	}
	for _, block := range g.blocks {
		g.flow.AddNode()
		g.marked.AddNode()
		edges := block.Successors()
		for j := range edges {
			g.flow.AddEdge(g.node(edges[j].Block()))
		}
		for next := range StructuralSuccessors(block) {
			g.marked.AddEdge(g.node(next))
		}
	}
	g.reversePostOrder.Compute(&g.flow, 0)
	return g
}

// StructuralSuccessors yields the targets of a block's branch, then its marker's continue target,
// then its merge block. A reverse post-order over these keeps each construct together.
func StructuralSuccessors(block *ir.Block) iter.Seq[*ir.Block] {
	return func(yield func(*ir.Block) bool) {
		edges := block.Successors()
		for i := range edges {
			if !yield(edges[i].Block()) {
				return
			}
		}
		if marker := block.Marker(); marker != nil {
			for _, edge := range slices.Backward(marker.Edges()) {
				if !yield(edge.Block()) {
					return
				}
			}
		}
	}
}

func (g *Graph) node(b *ir.Block) int32 { return g.nodes.Get(b) - 1 }

// block returns nil for no node, and for the exit that post-dominators add.
func (g *Graph) block(node int32) *ir.Block {
	if node == graph.None || int(node) == len(g.blocks) {
		return nil
	}
	return g.blocks[node]
}

func (g *Graph) blocksAt(nodes []int32) []*ir.Block {
	blocks := make([]*ir.Block, 0, len(nodes))
	for _, node := range nodes {
		if block := g.block(node); block != nil {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// Blocks returns all the blocks, in the order of the text.
func (g *Graph) Blocks() []*ir.Block { return g.blocks }

// Order returns the reachable blocks in reverse post-order: each before its successors, but for back edges.
func (g *Graph) Order() []*ir.Block {
	if g.order == nil {
		g.order = g.blocksAt(g.reversePostOrder.Nodes())
	}
	return g.order
}

// Rank returns the index of b in [Graph.Order], or -1.
func (g *Graph) Rank(b *ir.Block) int {
	if node := g.node(b); node != graph.None {
		return int(g.reversePostOrder.Index(node))
	}
	return -1
}

// Reachable reports whether branches lead from the entry to b.
func (g *Graph) Reachable(b *ir.Block) bool { return g.Rank(b) >= 0 }

// StructuredOrder returns the blocks that branches and markers reach, in the reverse post-order
// that keeps each construct together: its header, its body, its continue construct, then its merge block.
func (g *Graph) StructuredOrder() []*ir.Block {
	if g.structuredOrder == nil {
		var order graph.Order
		order.Compute(&g.marked, 0)
		g.structuredOrder = g.blocksAt(order.Nodes())
	}
	return g.structuredOrder
}

// InCycle reports whether a path leads from b back to it, with or without a loop's marker.
func (g *Graph) InCycle(b *ir.Block) bool {
	if g.components == nil {
		g.components = graph.Components(&g.flow)
	}
	node := g.node(b)
	return node != graph.None && slices.ContainsFunc(g.flow.Edges(node), func(to int32) bool { return g.components[to] == g.components[node] })
}
