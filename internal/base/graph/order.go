package graph

import "slices"

// An Order is a reverse post-order: each node stands before those that its edges lead to, but
// for edges that close a cycle. Where it is free to, it lists what an earlier edge leads to first.
type Order struct {
	nodes []int32
	index []int32
	stack []descent
}

type descent struct{ node, edgesLeft int32 }

// Compute orders the nodes that can be reached from the roots.
func (o *Order) Compute(g *Graph, roots ...int32) {
	o.nodes, o.index = slices.Grow(o.nodes[:0], int(g.Len())), filled(o.index, g.Len(), None)
	for _, root := range slices.Backward(roots) {
		o.enter(g, root)
		for len(o.stack) > 0 {
			top := &o.stack[len(o.stack)-1]
			if top.edgesLeft--; top.edgesLeft >= 0 {
				o.enter(g, g.Edges(top.node)[top.edgesLeft])
				continue
			}
			o.nodes, o.stack = append(o.nodes, top.node), o.stack[:len(o.stack)-1]
		}
	}
	slices.Reverse(o.nodes)
	for i, n := range o.nodes {
		o.index[n] = int32(i)
	}
}

func (o *Order) enter(g *Graph, n int32) {
	if o.index[n] == None {
		o.index[n] = 0
		o.stack = append(o.stack, descent{n, int32(len(g.Edges(n)))})
	}
}

// Nodes returns the nodes that were reached, in order.
func (o *Order) Nodes() []int32 { return o.nodes }

// Index returns where n stands in [Order.Nodes], or None.
func (o *Order) Index(n int32) int32 { return o.index[n] }

// A Search finds what lies beyond some nodes, in time that depends only on what it finds.
type Search struct {
	found []int32
	seen  []bool
}

// Beyond returns the nodes at the end of one or more edges from the starts, nearest first.
// The list holds until the next call. In a graph of frontiers it is the iterated frontier.
func (s *Search) Beyond(g *Graph, starts ...int32) []int32 {
	for _, n := range s.found {
		s.seen[n] = false
	}
	if s.found = s.found[:0]; len(s.seen) < int(g.Len()) {
		s.seen = make([]bool, g.Len())
	}
	for _, n := range starts {
		s.follow(g, n)
	}
	for i := 0; i < len(s.found); i++ {
		s.follow(g, s.found[i])
	}
	return s.found
}

func (s *Search) follow(g *Graph, n int32) {
	for _, to := range g.Edges(n) {
		if !s.seen[to] {
			s.seen[to], s.found = true, append(s.found, to)
		}
	}
}

// Components returns, by node, the number of its strongly connected component. An edge
// never leads to a higher number. This is Kosaraju's algorithm.
func Components(g *Graph) []int32 {
	var reversed Graph
	var order Order
	reversed.Reverse(g)
	all := make([]int32, g.Len())
	for n := range all {
		all[n] = int32(n)
	}
	order.Compute(&reversed, all...)

	component, count := filled(all, g.Len(), None), int32(0)
	var stack []int32
	for _, root := range order.Nodes() {
		if component[root] != None {
			continue
		}
		for stack = append(stack, root); len(stack) > 0; {
			n := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; component[n] == None {
				component[n], stack = count, append(stack, g.Edges(n)...)
			}
		}
		count++
	}
	return component
}
