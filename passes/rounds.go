package passes

import (
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/walk"
	"github.com/spvir/spvir/spec"
)

// repeat applies the steps of a pipeline, and again to the functions that they change by enough.
func (r *run) repeat(root *ir.Op, steps []Step, rounds int) error {
	if rounds < 2 {
		return r.steps(root, steps, true)
	}
	defer func() { r.settled = nil }()
	functions := walk.OpsWith(root, ir.FunctionLike)
	sizes := make([]size, len(functions))
	r.settled = map[*ir.Op]bool{}
	for round := range rounds {
		for i, function := range functions {
			if r.settled[function] {
				continue
			}
			before := sizes[i]
			if sizes[i] = sizeOf(function); round > 0 && !repaysAnotherRound(before, sizes[i]) {
				r.settled[function] = true
			}
		}
		if len(r.settled) == len(functions) {
			break
		}
		if err := r.steps(root, steps, true); err != nil {
			return err
		}
	}
	return nil
}

// A size is that of a flat function.
type size struct{ instructions, blocks, variables int }

func sizeOf(function *ir.Op) (s size) {
	for block := range walk.Blocks(function) {
		s.blocks, s.instructions = s.blocks+1, s.instructions+len(block.Args())
		for op := block.First(); op != nil; op = op.Next() {
			if op.Opcode() == spec.OpVariable {
				s.variables++
			} else if !op.Has(ir.ConstantLike) {
				s.instructions++
			}
		}
	}
	return s
}

// repaysAnotherRound goes mostly by blocks and variables, whose changes open whole regions to the
// other passes. Fewer instructions open little, which is worth finding only where a round is cheap.
func repaysAnotherRound(before, after size) bool {
	const share, cheapUpTo = 32, 2048
	differ := func(a, b int) bool { return max(a-b, b-a) > a/share }
	return after.instructions > before.instructions || differ(before.blocks, after.blocks) || differ(before.variables, after.variables) ||
		after.instructions <= cheapUpTo && differ(before.instructions, after.instructions)
}
