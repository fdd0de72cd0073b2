// Package graph holds the algorithms on directed graphs whose nodes are the numbers from 0.
// None recurses, as a function may have a million blocks in a row. Every type is ready to use
// when zero, and keeps its memory from one graph to the next.
package graph

import "slices"

// None stands where there is no node.
const None = -1

// A Graph lists the edges that leave each node.
type Graph struct {
	ends  []int32 // by node: where its edges end
	edges []int32
}

// Reset removes all nodes.
func (g *Graph) Reset() { g.ends, g.edges = g.ends[:0], g.edges[:0] }

// AddNode adds the next node.
func (g *Graph) AddNode() { g.ends = append(g.ends, int32(len(g.edges))) }

// AddEdge adds an edge from the latest node, to one that may be added later.
func (g *Graph) AddEdge(to int32) {
	g.edges = append(g.edges, to)
	g.ends[len(g.ends)-1]++
}

// Len returns the number of nodes.
func (g *Graph) Len() int32 { return int32(len(g.ends)) }

// Edges returns where the edges from n lead, in the order they were added.
func (g *Graph) Edges(n int32) []int32 {
	if n == 0 {
		return g.edges[:g.ends[0]]
	}
	return g.edges[g.ends[n-1]:g.ends[n]]
}

// Reverse makes g another graph with its edges turned around.
func (g *Graph) Reverse(of *Graph) {
	g.ends, g.edges = filled(g.ends, of.Len(), 0), filled(g.edges, int32(len(of.edges)), 0)
	for _, to := range of.edges {
		g.ends[to]++
	}
	start := int32(0)
	for n, count := range g.ends {
		g.ends[n], start = start, start+count
	}
	for from := range of.Len() {
		for _, to := range of.Edges(from) {
			g.edges[g.ends[to]] = from
			g.ends[to]++
		}
	}
}

// filled returns count copies of a value, in the memory of list.
func filled[T any](list []T, count int32, value T) []T {
	list = slices.Grow(list[:0], int(count))[:count]
	for i := range list {
		list[i] = value
	}
	return list
}
