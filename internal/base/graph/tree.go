package graph

import (
	"iter"
	"slices"
)

// A Tree says which nodes of a graph dominate which.
type Tree struct {
	graph    *Graph
	nodes    []treeNode
	preorder []int32
	solver   solver
	reversed *Graph // for post-dominators
}

// treeNode gives a node's subtree as the range [enter, exit) of the preorder.
type treeNode struct {
	enter, exit int32 // both None if the node is unreachable
	parent      int32
}

// Dominators makes t the tree of dominators of g, whose entry is root.
func (t *Tree) Dominators(g *Graph, root int32) {
	t.graph, t.nodes = g, filled(t.nodes, g.Len(), treeNode{None, None, None})
	found := t.solver.solve(g, root)

	// A dominator is found before the nodes it dominates, so two sweeps size and place subtrees.
	for i := len(found) - 1; i > 0; i-- {
		found[found[i].idom].size += found[i].size
	}
	t.preorder = slices.Grow(t.preorder[:0], len(found))[:len(found)]
	for i := range found {
		f, node := &found[i], &t.nodes[found[i].node]
		node.enter = 0
		if i > 0 {
			above := &found[f.idom]
			node.parent, node.enter = above.node, above.nextChild
			above.nextChild += f.size
		}
		node.exit, f.nextChild = node.enter+f.size, node.enter+1
		t.preorder[node.enter] = f.node
	}
}

// PostDominators makes t the tree of post-dominators of g. Its root is one more node, g.Len(),
// which follows those without edges. A cycle with no way out leads there from its highest node.
func (t *Tree) PostDominators(g *Graph) {
	if t.reversed == nil {
		t.reversed = new(Graph)
	}
	r, exit := t.reversed, g.Len()
	r.Reverse(g)
	r.AddNode()
	for n := range exit {
		if len(g.Edges(n)) == 0 {
			r.AddEdge(n)
		}
	}
	if t.Dominators(r, exit); len(t.preorder) == len(t.nodes) {
		return
	}
	component, settled := Components(g), make([]bool, exit)
	for n := range exit {
		for _, to := range g.Edges(n) {
			settled[component[n]] = settled[component[n]] || component[to] != component[n]
		}
	}
	for n := exit - 1; n >= 0; n-- {
		if !t.Reachable(n) && !settled[component[n]] {
			settled[component[n]] = true
			r.AddEdge(n)
		}
	}
	t.Dominators(r, exit)
}

// Reachable reports whether a path leads from the root to n.
func (t *Tree) Reachable(n int32) bool { return t.nodes[n].enter != None }

// Dominates reports whether every path from the root to b passes a, which holds too
// if they are the same or no path leads there.
func (t *Tree) Dominates(a, b int32) bool {
	above, enter := t.nodes[a], t.nodes[b].enter
	return enter == None || above.enter <= enter && enter < above.exit
}

// Parent returns the immediate dominator of n; None for the root and unreachable nodes.
func (t *Tree) Parent(n int32) int32 { return t.nodes[n].parent }

// Children yields the nodes whose parent is n.
func (t *Tree) Children(n int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i := t.nodes[n].enter + 1; i < t.nodes[n].exit && yield(t.preorder[i]); {
			i = t.nodes[t.preorder[i]].exit
		}
	}
}

// Preorder returns the reachable nodes, each directly before those that it dominates.
func (t *Tree) Preorder() []int32 { return t.preorder }

// Span returns the range of [Tree.Preorder] that n dominates, or None, None.
func (t *Tree) Span(n int32) (start, end int32) { return t.nodes[n].enter, t.nodes[n].exit }

// Frontiers returns a graph with edges from each node to its frontier: the nodes where its
// dominance ends. Under post-dominance, those are the branches that decide whether it runs.
// The graph that t was made from must be unchanged. This is Cooper, Harvey and Kennedy's method.
func (t *Tree) Frontiers() *Graph {
	var before, owners Graph
	before.Reverse(t.graph)
	latest := filled[int32](nil, before.Len(), None)
	for join := range before.Len() {
		owners.AddNode()
		for _, n := range before.Edges(join) {
			for ; n != t.Parent(join) && t.Reachable(n) && latest[n] != join; n = t.Parent(n) {
				latest[n] = join
				owners.AddEdge(n)
			}
		}
	}
	before.Reverse(&owners)
	return &before
}
