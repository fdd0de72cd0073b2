package flow

import (
	"math/bits"
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

// labels returns the places among an instruction's Args that name blocks to go to.
func labels(c *check.Context, in *stream.Inst) []uint32 {
	switch in.Opcode {
	case spec.OpBranch, spec.OpSelectionMerge, spec.OpLoopMerge:
		return c.IDOperands(in)
	case spec.OpBranchConditional, spec.OpSwitch:
		return c.IDOperands(in)[1:]
	}
	return nil
}

// mergeOf returns the instruction that makes a block a header, or nil.
func mergeOf(block *check.Block) *stream.Inst {
	if in := &block.Insts[len(block.Insts)-2]; in.Opcode == spec.OpSelectionMerge || in.Opcode == spec.OpLoopMerge {
		return in
	}
	return nil
}

func checkLabels(c *check.Context, in *stream.Inst) {
	for _, at := range labels(c, in) {
		switch label := c.Def(in.ID(int(at))); {
		case label.Opcode != spec.OpLabel:
			c.Errorf(in, "%v needs the label of a block, and %v is an %v", in.Opcode, label, label.Opcode)
		case c.FunctionOf(label) != c.FunctionOf(in):
			c.Errorf(in, "%v is a block of another function, %v", label, c.FunctionOf(label))
		case c.BlockOf(label).Number == 0 && check.IsTerminator(in.Opcode):
			c.Errorf(in, "no branch may lead to %v, the first block of its function", label)
		}
	}
}

var condition = shape.Signature(shape.Any, shape.Bool)

func checkConditional(c *check.Context, in *stream.Inst) {
	switch condition(c, in); {
	case len(in.Args) != 3 && len(in.Args) != 5:
		c.Errorf(in, "a branch has two weights or none, not %d", len(in.Args)-3)
	case in.ID(1) == in.ID(2) && c.Version() >= spec.V1_6:
		c.Errorf(in, "from SPIR-V %v on, the two targets of a branch must differ", spec.V1_6)
	}
}

func checkSwitch(c *check.Context, in *stream.Inst) {
	if !shape.Expect(c, in, 0, shape.Int) {
		return
	}
	cases := labels(c, in)[1:]
	if uint64(len(cases)) > uint64(c.MaxSwitchBranches) {
		c.Errorf(in, "the switch has %d cases, and the limit is %d; --max-switch-branches raises it", len(cases), c.MaxSwitchBranches)
	}
	words := uint32((uint64(c.TypeOf(in.ID(0)).Width()) + 31) / 32)
	compare := func(a, b uint32) int { return slices.Compare(in.Args[a-words:a], in.Args[b-words:b]) }
	if !slices.IsSortedFunc(cases, compare) {
		cases = slices.SortedStableFunc(slices.Values(cases), compare)
	}
	for i := 1; i < len(cases); i++ {
		if a, b := cases[i-1], cases[i]; compare(a, b) == 0 && in.Args[a] != in.Args[b] {
			c.Errorf(in, "one value of the switch leads both to %v and to %v", in.ID(int(a)), in.ID(int(b)))
		}
	}
}

func checkMerge(c *check.Context, in *stream.Inst) {
	next, other := c.Insts[in.Index+1].Opcode, spec.OpSwitch
	if in.Opcode == spec.OpLoopMerge {
		other = spec.OpBranch
	}
	switch {
	case next != spec.OpBranchConditional && next != other:
		c.Errorf(in, "%v must stand right before an OpBranchConditional or %v, not an %v", in.Opcode, other, next)
	case in.Opcode == spec.OpSelectionMerge:
	case in.ID(0) == c.BlockOf(in).Label().Result:
		c.Errorf(in, "a loop's header cannot be its merge block")
	case in.ID(0) == in.ID(1):
		c.Errorf(in, "%v cannot be both the merge block and the continue target of a loop", in.ID(0))
	}
}

func checkLoopControl(c *check.Context, in *stream.Inst) {
	const (
		unrolling = spec.LoopControlUnroll | spec.LoopControlPeelCount | spec.LoopControlPartialCount
		// These have a parameter each, which come before that of IterationMultiple.
		earlier = spec.LoopControlDependencyLength | spec.LoopControlMinIterations | spec.LoopControlMaxIterations
	)
	switch control := spec.LoopControl(in.Arg(2)); {
	case control&spec.LoopControlDontUnroll != 0 && control&unrolling != 0:
		c.Errorf(in, "the loop control DontUnroll contradicts %v", control&unrolling)
	case control&spec.LoopControlIterationMultiple != 0 && in.Arg(3+bits.OnesCount32(uint32(control&earlier))) == 0:
		c.Errorf(in, "the loop control IterationMultiple must be above 0")
	}
}

func checkReturn(c *check.Context, in *stream.Inst) {
	f := c.FunctionOf(in)
	switch want, got := c.Type(f.Type), c.TypeOf(in.ID(0)); {
	case c.Faulty(f.Inst):
	case in.Opcode == spec.OpReturn:
		if want.Opcode != spec.OpTypeVoid {
			c.Errorf(in, "%v must return a value of %v", f, want)
		}
	case want.Opcode == spec.OpTypeVoid:
		c.Errorf(in, "%v returns no value", f)
	case got != want:
		c.Errorf(in, "%v returns %v, but %v is %v", f, want, in.ID(0), got)
	}
}

var lacksBytes = check.Holds(func(_ *check.Context, t stream.Type) bool {
	if t.IsPointer() {
		return t.Storage() != spec.StorageClassPhysicalStorageBuffer
	}
	return !t.IsInt() && !t.IsFloat() && !t.IsVector() && !t.IsMatrix() && !t.IsArray() && !t.IsStruct()
})

func checkAbort(c *check.Context, in *stream.Inst) {
	switch t, message := c.Type(in.ID(0)), c.TypeOf(in.ID(1)); {
	case !stream.DeclaresType(t.Opcode) || lacksBytes(c, t):
		c.Errorf(in, "the message type of %v must be made of numbers, and %v is not", in.Opcode, t.Inst)
	case !c.MatchLogically(t, message):
		c.Errorf(in, "the message of %v must be made like %v, and is %v", in.Opcode, t, message)
	}
}
