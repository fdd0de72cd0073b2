package flow

import (
	"slices"

	"github.com/spvir/spvir/internal/analysis/cfg"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/edit"
	"github.com/spvir/spvir/spec"
)

// dissolveConstructs removes the selections that have one way in to their blocks, and the loops that
// never go back. Inner ones go first: what the tree then says of the outer ones errs on the safe side.
func (s *simplifier) dissolveConstructs(g *cfg.Graph) (changed bool) {
	if !slices.ContainsFunc(g.Blocks(), func(block *ir.Block) bool { return s.hasOneWayIn(block) || mayRunOnce(g, block) }) {
		return false
	}
	for _, c := range slices.Backward(g.Constructs().All) {
		switch {
		case c.Kind == cfg.Loop:
			changed = mayRunOnce(g, c.Header) && s.dissolveLoop(g, c) || changed
		case c.Kind != cfg.Continue:
			changed = s.hasOneWayIn(c.Header) && s.dissolveSelection(g, c) || changed
		}
	}
	return changed
}

// hasOneWayIn reports whether block heads a selection, all of whose other ways break out of an outer construct.
func (s *simplifier) hasOneWayIn(block *ir.Block) bool {
	marker, edges := block.Marker(), block.Last().Edges()
	switch {
	case marker.Opcode() != spec.OpSelectionMerge:
		return false
	case block.Last().Opcode() == spec.OpSwitch:
		return len(edges) == 1
	}
	leaves := func(edge *ir.Edge) bool {
		outer := s.namedBy.Get(edge.Block())
		return outer != nil && outer != marker
	}
	return leadAlike(&edges[0], &edges[1]) || leaves(&edges[0]) || leaves(&edges[1])
}

// dissolveSelection drops the marker of c. If conditional branches lead to its merge block,
// the first of them becomes the header in its place.
func (s *simplifier) dissolveSelection(g *cfg.Graph, c *cfg.Construct) bool {
	var direct, nested []*ir.Block
	for from := range c.Merge.Predecessors() {
		switch {
		case from == c.Header || !c.Contains(from):
		case g.Constructs().Around(from) != c:
			nested = append(nested, from)
		case from.Last().Opcode() != spec.OpBranch:
			direct = append(direct, from)
		}
	}
	marker := c.Header.Marker()
	var first *ir.Block
	if len(direct) > 0 {
		first = slices.MinFunc(direct, func(a, b *ir.Block) int { return g.Rank(a) - g.Rank(b) })
	}
	switch {
	case len(nested) > 0:
		heir := onlyBreaker(g, c, nested)
		if heir == nil || first != nil && g.Rank(first) < g.Rank(heir.Header) {
			return false
		}
		heir.Header.Marker().Edges()[0].SetBlock(c.Merge)
		marker.Erase()
	case first != nil:
		first.Insert(marker, first.Last())
	default:
		marker.Erase()
	}
	if edges := c.Header.Last().Edges(); len(edges) == 1 || leadAlike(&edges[0], &edges[1]) {
		edit.Jump(&s.builder, c.Header, edges[0].Target())
	}
	return true
}

// onlyBreaker returns the selection directly in c that holds all of breaks directly, if the rest of c
// can become part of one of its arms: "if (x) break; rest" is "if (!x) rest".
func onlyBreaker(g *cfg.Graph, c *cfg.Construct, breaks []*ir.Block) *cfg.Construct {
	inner := g.Constructs().Around(breaks[0])
	if inner.Kind != cfg.Selection || inner.Parent != c || inner.Header.Marker() == nil ||
		slices.ContainsFunc(breaks, func(from *ir.Block) bool { return g.Constructs().Around(from) != inner }) {
		return nil
	}
	switch onward := branchesTo(inner.Merge); {
	case len(onward) > 1:
		return nil
	case len(onward) == 1 && onward[0].Op().Opcode() != spec.OpBranch && onward[0].Op().Block() != inner.Header:
		return nil
	}
	return inner
}

// mayRunOnce reports whether block heads a loop whose continue target never runs, or that a constant ends.
func mayRunOnce(g *cfg.Graph, block *ir.Block) bool {
	marker := block.Marker()
	if marker.Opcode() != spec.OpLoopMerge {
		return false
	}
	for from := range block.Predecessors() {
		if taken := knownEdge(from.Last()); taken != nil && taken.Block() == mergeOf(marker) {
			return true
		}
	}
	return !g.Reachable(marker.Edges()[1].Block())
}

// dissolveLoop turns a loop that runs once into a switch with only a default. That can serve its
// breaks or its continues, but not both, and none from inside another switch.
func (s *simplifier) dissolveLoop(g *cfg.Graph, loop *cfg.Construct) bool {
	exits := func(to *ir.Block) []*ir.Block {
		return slices.DeleteFunc(slices.Collect(to.Predecessors()), func(from *ir.Block) bool { return from == loop.Latch || !loop.Contains(from) })
	}
	breaks, merge := exits(loop.Merge), loop.Merge
	var leaving *ir.Edge
	if g.Reachable(loop.ContinueTarget) {
		if loop.Latch == nil {
			return false
		}
		if leaving = knownEdge(loop.Latch.Last()); leaving == nil || leaving.Block() != loop.Merge {
			return false
		}
		if !continuesPlainly(g, loop) {
			if len(breaks) > 0 {
				return false
			}
			breaks, merge = exits(loop.ContinueTarget), loop.ContinueTarget
		}
	}
	if slices.ContainsFunc(breaks, func(from *ir.Block) bool { return g.Constructs().Around(from).Breakable != loop }) {
		return false
	}
	if leaving != nil {
		edit.Jump(&s.builder, loop.Latch, leaving.Target())
	}
	loop.Header.Marker().Erase()
	edit.SplitBefore(&s.builder, loop.Header.Last())
	edit.Enclose(&s.builder, s.ctx, loop.Header, merge)
	return true
}

// continuesPlainly reports whether the continue target of a loop is only the next step of its body.
func continuesPlainly(g *cfg.Graph, loop *cfg.Construct) bool {
	if loop.ContinueTarget == loop.Header {
		return true
	}
	edge := onlyBranchTo(loop.ContinueTarget)
	return edge != nil && g.Constructs().Around(edge.Op().Block()) == loop &&
		!slices.ContainsFunc(edge.Op().Edges(), func(e ir.Edge) bool { return e.Block() != loop.ContinueTarget && e.Block() != loop.Merge })
}
