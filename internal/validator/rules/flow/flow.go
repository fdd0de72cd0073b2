// Package flow checks a function's blocks: their order, their branches, the reach of
// definitions, and the structure that shaders must have.
package flow

import (
	"github.com/spvir/spvir/internal/base/graph"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// Register adds the family's rules.
func Register(t *check.Table) {
	t.On(checkLabels, spec.OpBranch, spec.OpBranchConditional, spec.OpSwitch, spec.OpSelectionMerge, spec.OpLoopMerge)
	t.On(checkConditional, spec.OpBranchConditional)
	t.On(checkSwitch, spec.OpSwitch)
	t.On(checkMerge, spec.OpSelectionMerge, spec.OpLoopMerge)
	t.On(checkLoopControl, spec.OpLoopMerge)
	t.On(checkReturn, spec.OpReturn, spec.OpReturnValue)
	t.On(checkPhiTypes, spec.OpPhi)
	t.On(checkAbort, spec.OpAbortKHR)
	t.ExemptCore("it has no operands; the rules of its function judge its place", spec.OpLabel, spec.OpUnreachable)
	t.ExemptCore("its operands are hints, as literals", spec.OpLoopControlINTEL)
	t.OnModule(checkFunctions)
}

// A body is the function that is being checked. Its memory serves the next one too.
type body struct {
	c *check.Context
	*check.Function
	branches, sources graph.Graph // by block number; the second has the edges turned around
	dominators        graph.Tree
	marks             []int32 // by block number: the latest stamp that it got
	stamp             int32
	structure         structure
}

func checkFunctions(c *check.Context) {
	reconverging := c.Reach(func(e *check.EntryPoint) bool { return e.Mode(spec.ExecutionModeMaximallyReconvergesKHR) != nil })
	b := body{c: c}
	for i := range c.Functions {
		if b.Function = &c.Functions[i]; len(b.Blocks) == 0 || !b.connect() {
			continue
		}
		b.checkOrder()
		b.checkInstructions()
		if len(b.Blocks) > 1 {
			b.structure.check(&b)
		}
		if reconverging[i] != nil {
			b.checkReconvergence()
		}
	}
}

// number returns the place in the function of the block with a label, or graph.None.
func (b *body) number(label stream.ID) int32 {
	def := b.c.Def(label)
	if block := b.c.BlockOf(def); def.Opcode == spec.OpLabel && block.Function == b.Function {
		return int32(block.Number)
	}
	return graph.None
}

// connect builds the graph, with one edge for all branches between two blocks. It fails if a label is at fault.
func (b *body) connect() bool {
	b.branches.Reset()
	if missing := len(b.Blocks) - len(b.marks); missing > 0 {
		b.marks = append(b.marks, make([]int32, missing)...)
	}
	for i := range b.Blocks {
		b.branches.AddNode()
		b.stamp++
		terminator := b.Blocks[i].Terminator()
		for _, at := range labels(b.c, terminator) {
			to := b.number(terminator.ID(int(at)))
			if to <= 0 {
				return false
			}
			if b.marks[to] != b.stamp {
				b.marks[to] = b.stamp
				b.branches.AddEdge(to)
			}
		}
	}
	b.sources.Reverse(&b.branches)
	b.dominators.Dominators(&b.branches, 0)
	return true
}

func (b *body) checkOrder() {
	for i := range b.Blocks {
		if above := int(b.dominators.Parent(int32(i))); above > i {
			b.c.Errorf(b.Blocks[i].Label(), "%v must come after %v, which every path to it passes", &b.Blocks[i], &b.Blocks[above]).
				Notef(b.Blocks[above].Label(), "that block")
		}
	}
}

// checkReconvergence allows paths to meet only where a construct says that they do.
func (b *body) checkReconvergence() {
	b.stamp++
	for i := range b.Blocks {
		block := &b.Blocks[i]
		if in := block.Terminator(); in.Opcode == spec.OpBranchConditional && in.ID(1) == in.ID(2) {
			b.c.Errorf(in, "under MaximallyReconvergesKHR, the two targets of a branch must differ")
		} else if in.Opcode == spec.OpSwitch {
			b.markLabels(in)
		}
		if merge := mergeOf(block); merge != nil {
			if b.markLabels(merge); merge.Opcode == spec.OpLoopMerge {
				b.marks[i] = b.stamp
			}
		}
	}
	for i := range b.Blocks {
		if len(b.sources.Edges(int32(i))) > 1 && b.marks[i] != b.stamp {
			b.c.Errorf(b.Blocks[i].Label(), "under MaximallyReconvergesKHR, paths may meet only at a loop header, merge block, continue target or case, and %v is none", &b.Blocks[i])
		}
	}
}

func (b *body) markLabels(in *stream.Inst) {
	for _, at := range labels(b.c, in) {
		if n := b.number(in.ID(int(at))); n != graph.None {
			b.marks[n] = b.stamp
		}
	}
}
