package flow

import (
	"slices"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/edit"
	"github.com/spvir/spvir/spec"
)

// joinBlocks appends blocks to their only predecessors, and turns the diamonds before them into selects.
// In structured order a merge block follows its construct, so nests collapse from the inside and
// the ops of a chain move once. It reports whether it made any select.
func (s *simplifier) joinBlocks(order []*ir.Block) (selected bool) {
	for _, block := range order[1:] {
		if block.Region() == nil {
			continue
		}
		if onlyBranchTo(block) == nil {
			selected = s.selectBefore(block) || selected
		}
		// A continue target may be able to join its header once it has taken in the rest of its construct.
		for edge := onlyBranchTo(block); edge != nil && edge.Op().Opcode() == spec.OpBranch; edge = onlyBranchTo(block) {
			previous := edge.Op().Block()
			if s.join(previous, block); block.Region() != nil || s.namedBy.Get(previous).Opcode() != spec.OpLoopMerge {
				break
			}
			block = previous
		}
	}
	return selected
}

func (s *simplifier) join(block, next *ir.Block) {
	if slices.ContainsFunc(next.Args(), func(arg *ir.Value) bool { return arg.Attrs() != nil && arg.IsUsed() && !s.decoratesOnlyAsIncoming(arg) }) {
		return // the phi goes first
	}
	marker := s.namedBy.Get(next)
	if marker == nil {
		s.joinNext(block)
		return
	}
	if mergeOf(marker) == next || !s.canBecomeContinueTarget(block, next, marker) {
		return
	}
	continued := &marker.Edges()[1]
	continued.SetBlock(block)
	if !s.joinNext(block) {
		continued.SetBlock(next)
	} else if block != marker.Block() {
		s.namedBy.Set(block, marker)
	}
}

func (s *simplifier) joinNext(block *ir.Block) bool {
	next := block.Last().Edges()[0].Block()
	edit.SettleDebugInfo(s.ctx, next)
	if last := block.Last().Prev(); last != nil {
		edit.Settle(s.ctx, last)
	}
	return edit.JoinNext(block)
}

// decoratesOnlyAsIncoming reports whether the one value of a phi has the phi's decorations.
func (s *simplifier) decoratesOnlyAsIncoming(arg *ir.Value) bool {
	v := edit.OnlyIncoming(arg)
	return v != nil && v.Op() != nil && v.Op().Attrs() == arg.Attrs()
}

// canBecomeContinueTarget reports whether the only block that leads to the continue target of a loop can take its place.
func (s *simplifier) canBecomeContinueTarget(block, target *ir.Block, marker *ir.Op) bool {
	if block == marker.Block() {
		return slices.ContainsFunc(target.Successors(), func(edge ir.Edge) bool { return edge.Block() == block })
	}
	way := block.OnlyReference()
	return block.Marker() == nil && way != nil && way.Op().Opcode() == spec.OpBranchConditional &&
		way.Op().Block().Marker().Opcode() != spec.OpSelectionMerge
}

// skipEmptyBlocks leads branches past the blocks that only branch on. It reports whether there were any.
func (s *simplifier) skipEmptyBlocks() (changed bool) {
	for block := range s.function.Region().Blocks() {
		branch := block.Last()
		if len(branch.Edges()) < 2 && block.Marker() != nil {
			continue
		}
		// A phi has one value for each predecessor, so a second edge with others would need its block back.
		var toMerge *ir.Edge
		for i := range branch.Edges() {
			if edge := &branch.Edges()[i]; block.Marker() != nil && edge.Block() == mergeOf(block.Marker()) {
				toMerge = edge
			}
		}
		targets := make([]ir.Target, 0, 2)
		var skipped []*ir.Block
		for i := range branch.Edges() {
			edge := &branch.Edges()[i]
			onward := s.wayPast(edge)
			switch {
			case onward == nil:
			case branch.Opcode() == spec.OpSwitch && toMerge == nil:
				toMerge = onward
			case branch.Opcode() == spec.OpSwitch && !leadAlike(onward, toMerge),
				branch.Opcode() == spec.OpBranchConditional && clashes(onward, &branch.Edges()[1-i], targets):
				onward = nil
			}
			if onward == nil {
				targets = append(targets, edge.Target())
			} else {
				targets, skipped = append(targets, onward.Target()), append(skipped, edge.Block())
			}
		}
		if len(skipped) > 0 {
			branch.SetOperands(branch.AppendOperands(nil)[:branch.NumOwnOperands()], targets...)
			vacateUnreferenced(skipped)
			changed = true
		}
	}
	return changed
}

// clashes reports whether a conditional branch would reach one block twice with different values.
func clashes(onward, other *ir.Edge, earlier []ir.Target) bool {
	to := other.Target()
	if len(earlier) > 0 {
		to = earlier[0]
	}
	return to.Block == onward.Block() && !slices.EqualFunc(to.Args, onward.Target().Args, same)
}

func vacateUnreferenced(blocks []*ir.Block) {
	for _, block := range blocks {
		if block.Region() == nil {
			continue
		}
		for op := range block.Ops() {
			if op.Has(ir.ConstantLike) {
				edit.Hoist(op)
			}
		}
		if len(branchesTo(block)) == 0 {
			block.Erase()
		}
	}
}

// wayPast returns the edge out of the block that edge leads to, if that block is empty and can be skipped.
func (s *simplifier) wayPast(edge *ir.Edge) *ir.Edge {
	empty, from := edge.Block(), edge.Op()
	exit := empty.Last()
	if exit.Opcode() != spec.OpBranch || len(empty.Args()) > 0 || s.namedBy.Get(empty) != nil {
		return nil
	}
	for op := empty.First(); op != exit; op = op.Next() {
		if !isFree(op) {
			return nil
		}
	}
	onward := &exit.Edges()[0]
	switch marker, named := from.Block().Marker(), s.namedBy.Get(onward.Block()); {
	case onward.Block() == empty || onward.Block().Marker().Opcode() == spec.OpLoopMerge && named == nil:
		return nil
	case from.Opcode() == spec.OpSwitch && (marker == nil || mergeOf(marker) != onward.Block()):
		return nil
	case s.allowed.Structured && named == nil:
		return nil
	}
	return onward
}
