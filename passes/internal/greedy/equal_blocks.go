package greedy

import (
	"fmt"
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/edit"
	"github.com/spvir/spvir/passes/internal/walk"
)

// mergeEqualBlocks makes one block of those that do the same to different values, which
// Become its arguments. It reports whether there were any.
func mergeEqualBlocks(region *ir.Region) bool {
	if region.Parent().Opcode() == dialect.OpLoop {
		return false // only two blocks may branch to its header
	}
	groups := map[string][]*ir.Block{}
	var order []string
	for block := region.First().Next(); block != nil; block = block.Next() {
		if canMerge(block) {
			key := blockOutline(block)
			if groups[key] = append(groups[key], block); len(groups[key]) == 2 {
				order = append(order, key)
			}
		}
	}
	changed := false
	for _, key := range order {
		// A block whose branch has gained arguments meanwhile waits for the next round.
		group := slices.DeleteFunc(groups[key], func(block *ir.Block) bool { return blockOutline(block) != key })
		if len(group) > 1 {
			mergeBlocks(group)
			changed = true
		}
	}
	return changed
}

func canMerge(block *ir.Block) bool {
	for edge := range block.References() {
		if !edge.Op().Has(ir.Terminator) || edge.Op().Block() == block {
			return false
		}
	}
	for op := range block.Ops() {
		if len(op.Regions()) > 0 || op.Has(ir.Unregistered) {
			return false
		}
	}
	for v := range walk.Values(block) {
		for use := range v.Uses() {
			if use.Op().Block() != block {
				return false
			}
		}
	}
	return block.Last() != nil
}

// blockOutline is the same for blocks that differ only in the values they take from outside.
func blockOutline(block *ir.Block) string {
	var outline []byte
	numbers := map[*ir.Value]int{}
	for v := range walk.Values(block) {
		numbers[v] = len(numbers)
		outline = fmt.Appendf(outline, "%p,", v.Type())
	}
	for op := range block.Ops() {
		outline = fmt.Appendf(outline, ";%p %p %d", op.Info(), op.Attrs(), op.NumResults())
		for i := range op.Edges() {
			outline = fmt.Appendf(outline, " ^%p", op.Edges()[i].Block())
		}
		for _, operand := range op.Operands() {
			if operand.Block() == block {
				outline = fmt.Appendf(outline, " %%%d", numbers[operand])
			} else {
				outline = fmt.Appendf(outline, " :%p", operand.Type())
			}
		}
	}
	return string(outline)
}

// mergeBlocks leaves the first of a group of blocks with one outline.
func mergeBlocks(group []*ir.Block) {
	kept := group[0]
	operands, passed := make([][]*ir.Value, len(group)), make([][]*ir.Value, len(group))
	for i, block := range group {
		for op := range block.Ops() {
			operands[i] = op.AppendOperands(operands[i])
		}
	}
	at := 0
	for op := range kept.Ops() {
		for index, operand := range op.Operands() {
			differs := func(others []*ir.Value) bool { return others[at] != operand }
			if operand.Block() != kept && slices.ContainsFunc(operands, differs) {
				for i := range group {
					passed[i] = append(passed[i], operands[i][at])
				}
				op.SetOperand(index, kept.AddArg(operand.Type(), op.Pos()))
			}
			at++
		}
	}
	extra := map[*ir.Block][]*ir.Value{}
	for i, block := range group {
		extra[block] = passed[i]
	}
	for _, branch := range edit.BranchesTo(group) {
		edit.Retarget(branch, func(target *ir.Target) {
			if values, merged := extra[target.Block]; merged {
				target.Block, target.Args = kept, append(target.Args, values...)
			}
		})
	}
	for _, block := range group[1:] {
		block.Erase()
	}
}
