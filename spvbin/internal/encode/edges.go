package encode

import "github.com/spvir/spvir/ir"

// A flatEdge brings values to the phis of a block.
type flatEdge struct {
	edge *ir.Edge
	from int32
	next int32 // the next to the same block, plus one
}

func (g *flatGraph) targetsOf(block *flatBlock) []int32 {
	return g.targets[block.firstTarget:block.endTarget]
}

func (g *flatGraph) labelOf(block *ir.Block) uint32 { return g.blocks[g.starts.Get(block)].label }

// connect finds the targets of each block, and the edges that each phi lists.
func (e *encoder) connect(g *flatGraph) {
	for from := int32(0); int(from) < len(g.blocks); from++ {
		first := int32(len(g.targets))
		switch block := &g.blocks[from]; {
		case block.detour != nil:
			g.targets = append(g.targets, e.arrive(g, from, block.detour))
		case block.terminator == nil:
			g.targets = append(g.targets, from+1)
		default:
			edges := block.terminator.Edges()
			g.targets = append(g.targets, make([]int32, len(edges))...)
			// Backwards, so that a detour stands before the case that it falls through to.
			for i := len(edges) - 1; i >= 0; i-- {
				g.targets[int(first)+i] = e.arrive(g, from, &edges[i])
			}
		}
		g.blocks[from].firstTarget, g.blocks[from].endTarget = first, int32(len(g.targets))
	}
}

// arrive returns the block to branch to for an edge. A phi has one value for each
// predecessor, so a second edge from one block, with other values, takes a detour.
func (e *encoder) arrive(g *flatGraph, from int32, edge *ir.Edge) int32 {
	to := g.starts.Get(edge.Block())
	if edge.NumArgs() == 0 {
		return to
	}
	target, link := &g.blocks[to], int32(len(g.incoming)+1)
	switch {
	case target.lastIncoming == 0:
		target.firstIncoming = link
	case g.incoming[target.lastIncoming-1].from != from:
		g.incoming[target.lastIncoming-1].next = link
	case e.passSameValues(g.incoming[target.lastIncoming-1].edge, edge):
		return to
	default:
		g.blocks = append(g.blocks, flatBlock{detour: edge})
		return int32(len(g.blocks) - 1)
	}
	target.lastIncoming = link
	g.incoming = append(g.incoming, flatEdge{edge: edge, from: from})
	return to
}

func (e *encoder) passSameValues(a, b *ir.Edge) bool {
	for i, v := range a.Args() {
		if e.valueID(v) != e.valueID(b.Arg(i)) {
			return false
		}
	}
	return true
}
