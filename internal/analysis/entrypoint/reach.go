package entrypoint

import (
	"math/bits"
	"slices"

	"github.com/spvir/spvir/internal/analysis/symbols"
	"github.com/spvir/spvir/internal/base/graph"
	"github.com/spvir/spvir/ir"
)

// mentions says which symbols name which, among those that some roots reach.
type mentions struct {
	graph       graph.Graph
	definitions []*ir.Op // by node, in the order of discovery; nil for an undefined symbol
	roots       []int32
}

func mentionsFrom(uses *symbols.Uses, roots []string) *mentions {
	m, nodes := new(mentions), map[*ir.Op]int32{}
	nodeOf := func(definition *ir.Op) int32 {
		node, found := nodes[definition]
		if !found {
			node = int32(len(m.definitions))
			nodes[definition], m.definitions = node, append(m.definitions, definition)
		}
		return node
	}
	for _, name := range roots {
		m.roots = append(m.roots, nodeOf(uses.Lookup(name)))
	}
	for node := 0; node < len(m.definitions); node++ {
		m.graph.AddNode()
		for _, use := range uses.In(m.definitions[node]) {
			m.graph.AddEdge(nodeOf(use.Symbol))
		}
	}
	return m
}

// reached returns the wanted nodes that each root reaches, in ascending order. Thousands of kernels
// may share their helpers, so one sweep of the graph carries a bit for each of 64 roots.
func (m *mentions) reached(wanted func(node int) bool) [][]int32 {
	const together = 64
	components := make([][]int32, len(m.definitions))
	for node, number := range graph.Components(&m.graph) {
		components[number] = append(components[number], int32(node))
	}
	reached, masks := make([][]int32, len(m.roots)), make([]uint64, len(m.definitions))
	for first := 0; first < len(m.roots); first += together {
		clear(masks)
		for bit, root := range m.roots[first:min(first+together, len(m.roots))] {
			masks[root] |= 1 << bit
		}
		for _, component := range slices.Backward(components) {
			m.spread(masks, component)
		}
		for node, mask := range masks {
			for ; mask != 0 && wanted(node); mask &= mask - 1 {
				root := first + bits.TrailingZeros64(mask)
				reached[root] = append(reached[root], int32(node))
			}
		}
	}
	return reached
}

// spread hands the bits of nodes that reach each other to all that they name.
func (m *mentions) spread(masks []uint64, component []int32) {
	var mask uint64
	for _, node := range component {
		mask |= masks[node]
	}
	for i := 0; mask != 0 && i < len(component); i++ {
		for _, next := range m.graph.Edges(component[i]) {
			masks[next] |= mask
		}
	}
}
