package flow

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/edit"
	"github.com/spvir/spvir/passes/internal/greedy"
	"github.com/spvir/spvir/spec"
)

// foldBranches takes the choice out of each branch whose outcome is known.
func (s *simplifier) foldBranches() {
	for block := range s.function.Region().Blocks() {
		branch := block.Last()
		if len(branch.Edges()) < 2 {
			continue
		}
		s.dropNegation(branch)
		taken := knownEdge(branch)
		switch {
		case taken == nil || closesLoop(branch, taken):
		case block.Marker().Opcode() != spec.OpSelectionMerge || !s.allowed.Structured:
			edit.Jump(&s.builder, block, taken.Target())
		// Inner blocks may need the construct for their way out, so it is only made one that can dissolve.
		case branch.Opcode() == spec.OpBranchConditional:
			branch.SetOperands([]*ir.Value{branch.Operand(0)}, taken.Target(), taken.Target())
		case !mayFallThroughByChoice(branch):
			branch.SetOperands([]*ir.Value{branch.Operand(0)}, taken.Target())
			branch.SetAttr(s.ctx, "literals", nil)
		}
	}
}

// dropNegation swaps the ways of a branch on a negated condition that has no other use.
func (s *simplifier) dropNegation(branch *ir.Op) {
	if branch.Opcode() != spec.OpBranchConditional || branch.Attrs() != nil {
		return
	}
	if not := opdef.PlainSource(branch.Operand(0), spec.OpLogicalNot); not != nil && not.Result().HasOneUse() {
		branch.SetOperands([]*ir.Value{not.Operand(0)}, branch.Edges()[1].Target(), branch.Edges()[0].Target())
		not.Erase()
	}
}

// knownEdge returns the edge that a conditional branch or a switch always takes, or nil.
func knownEdge(branch *ir.Op) *ir.Edge {
	edges := branch.Edges()
	if branch.Opcode() != spec.OpBranchConditional && branch.Opcode() != spec.OpSwitch {
		return nil
	}
	if bits, known := greedy.Lane(branch.Operand(0)); known {
		return &edges[edit.TakenEdge(branch, bits)]
	}
	for i := 1; i < len(edges); i++ {
		if !leadAlike(&edges[0], &edges[i]) {
			return nil
		}
	}
	return &edges[0]
}

// closesLoop reports whether a branch that always leaves a loop is also its way back, which a loop must have.
func closesLoop(branch *ir.Op, taken *ir.Edge) bool {
	for _, edge := range branch.Edges() {
		if marker := edge.Block().Marker(); marker.Opcode() == spec.OpLoopMerge && mergeOf(marker) == taken.Block() {
			return true
		}
	}
	return false
}

// mayFallThroughByChoice reports whether a conditional branch leads to a case of a switch. It needs
// no marker only for as long as that block is a case.
func mayFallThroughByChoice(branch *ir.Op) bool {
	seen := map[*ir.Block]bool{mergeOf(branch.Block().Marker()): true}
	for _, edge := range branch.Edges() {
		if target := edge.Block(); !seen[target] && target.Marker().Opcode() != spec.OpLoopMerge {
			seen[target] = true
			for from := range target.Predecessors() {
				if from.Last().Opcode() == spec.OpBranchConditional {
					return true
				}
			}
		}
	}
	return false
}
