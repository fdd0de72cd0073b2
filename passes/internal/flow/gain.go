package flow

import (
	"github.com/spvir/spvir/internal/analysis/alias"
	"github.com/spvir/spvir/internal/analysis/cfg"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// gainsByCopies reports whether unrolling does more than repeat a loop's control flow.
// A loop that stays keeps its control, for the driver to act on.
func (u *unroller) gainsByCopies(loop *cfg.Construct, entry *ir.Edge) bool {
	return isSimple(loop) || u.indexesVariable(loop, entry)
}

// isSimple reports whether a loop has one way out, and no loop inside.
func isSimple(loop *cfg.Construct) bool {
	exits := 0
	for _, block := range loop.Blocks() {
		if block != loop.Header && block.Marker().Opcode() == spec.OpLoopMerge {
			return false
		}
		if len(block.Successors()) == 0 && block.Last().Opcode() != spec.OpUnreachable {
			exits++
		}
		for i := range block.Successors() {
			if block.Successors()[i].Block() == loop.Merge {
				exits++
			}
		}
	}
	return exits <= 1
}

// indexesVariable reports whether the counters decide an index into a variable of the function, which could then be split.
func (u *unroller) indexesVariable(loop *cfg.Construct, entry *ir.Edge) bool {
	known := values{u.evaluator, map[*ir.Value]*ir.Attr{}}
	for i, arg := range loop.Header.Args() {
		known.found[arg] = known.of(entry.Arg(i), 0)
	}
	for _, block := range loop.Blocks() {
		for op := block.First(); op != nil; op = op.Next() {
			if !alias.Derives(op) || alias.Root(op.Operand(0)).Op().Opcode() != spec.OpVariable {
				continue
			}
			for i := 1; i < op.NumOperands(); i++ {
				if index := op.Operand(i); known.Constant(index) == nil && known.of(index, 0) != nil {
					return true
				}
			}
		}
	}
	return false
}
