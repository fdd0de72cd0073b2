package flow

import (
	"github.com/spvir/spvir/internal/base/graph"
	"github.com/spvir/spvir/spec"
)

func (s *structure) checkBranches() bool {
	for _, n := range s.order.Nodes() {
		within, targets := &s.constructs[s.places[n].inner], s.branches.Edges(n)
		if within.owes != 0 && len(targets) == 0 {
			return s.fail(s.block(n).Terminator(), "every path through a continue construct must branch back to the loop header %v, and this one ends",
				s.block(within.owes))
		}
		for _, to := range targets {
			if !s.checkEdge(n, to, within) {
				return false
			}
		}
		if !s.checkDeclared(n) {
			return false
		}
	}
	return s.checkStrayLoops()
}

// checkStrayLoops keeps a loop that nothing leads to from claiming a live block as its continue target.
func (s *structure) checkStrayLoops() bool {
	for n := range int32(len(s.places)) {
		if p := &s.places[n]; p.isLoop && !s.tree.Reachable(n) && s.tree.Reachable(p.continueTarget) {
			return s.fail(mergeOf(s.block(n)), "the continue target %v can be reached without passing its loop header %v", s.block(p.continueTarget), s.block(n))
		}
	}
	return true
}

func (s *structure) checkEdge(from, to int32, within *construct) bool {
	in, around := s.block(from).Terminator(), place{}
	if within.loop != graph.None {
		around = s.places[within.loop]
	}
	switch {
	case from == around.latch && within.loop != graph.None:
		if within.kind != continuing && from != within.loop {
			return s.fail(in, "%v branches back to the loop header %v from inside the %v at %v", s.block(from), s.block(within.loop), within.kind, s.block(within.first))
		}
		return to == within.loop || to == around.merge ||
			s.fail(in, "%v ends a continue construct, so it may branch only to the loop's header and merge block, not to %v", s.block(from), s.block(to))
	case s.places[to].outer == s.places[from].inner && !s.isBackEdge(from, to),
		(within.kind == selection || within.kind == switching) && to == s.places[within.first].merge,
		within.breakable != graph.None && to == s.places[within.breakable].merge,
		within.kind == switching && from == within.first,
		!within.continues && (to == around.merge || to == around.continueTarget):
		return true
	case within.kind == switchCase && s.places[to].isCase && s.tree.Parent(to) == within.breakable:
		return s.fallThrough(in, within.first, to)
	case within.continues && to == around.merge:
		return s.fail(in, "only the block that branches back to the header may leave a continue construct for the merge block %v", s.block(to))
	}
	target := s.places[to].outer
	if s.places[to].isCase {
		target = s.constructs[target].parent
	}
	if entered := s.constructs[target]; !s.encloses(target, s.places[from].inner) {
		return s.fail(in, "%v branches to %v, inside the %v at %v, from outside it", s.block(from), s.block(to), entered.kind, s.block(entered.first))
	}
	return s.fail(in, "%v leaves the %v at %v for %v, which is neither its merge block nor a break or continue of the innermost loop or switch",
		s.block(from), within.kind, s.block(within.first), s.block(to))
}

func (s *structure) encloses(outer, inner int32) bool {
	for inner > outer {
		inner = s.constructs[inner].parent
	}
	return inner == outer
}

// checkDeclared checks that a block which parts two ways has a merge instruction, unless one way leads where others do.
func (s *structure) checkDeclared(n int32) bool {
	p, in, fresh := &s.places[n], s.block(n).Terminator(), 0
	if p.isHeader {
		s.places[p.merge].named, s.places[p.continueTarget].named = true, true
	}
	if in.Opcode == spec.OpBranch {
		return true
	}
	for _, to := range s.branches.Edges(n) {
		if !s.places[to].named {
			s.places[to].named, fresh = true, fresh+1
		}
	}
	if (!p.isHeader || p.isLoop) && (fresh > 1 || in.Opcode == spec.OpSwitch) {
		return s.fail(in, "in a shader, this %v needs an OpSelectionMerge before it", in.Opcode)
	}
	return true
}
