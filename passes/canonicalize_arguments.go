package passes

import (
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/ir"
)

// eraseUnusedArguments removes the phis in regions that nothing with an effect depends on,
// with the ops that only feed them. It reports whether there were any.
func eraseUnusedArguments(scope *ir.Op, regions []*ir.Region) bool {
	var phis []*ir.Block
	for _, region := range regions {
		for block := region.First().Next(); block != nil; block = block.Next() {
			if len(block.Args()) > 0 {
				phis = append(phis, block)
			}
		}
	}
	if len(phis) == 0 {
		return false
	}
	markNeededValues(scope, phis)
	unneeded := func(v *ir.Value) bool { return v.Mark == markUnneeded }
	phis = slices.DeleteFunc(phis, func(block *ir.Block) bool { return !slices.ContainsFunc(block.Args(), unneeded) })
	for _, branch := range branchesTo(phis) {
		retarget(branch, func(target *ir.Target) {
			passed := target.Args
			target.Args = nil
			for i, v := range passed {
				if !unneeded(target.Block.Args()[i]) {
					target.Args = append(target.Args, v)
				}
			}
		})
	}
	changed := len(phis) > 0
	for op := range opsInScope(scope) {
		if mayBeUnneeded(op) && unneeded(op.Result()) {
			op.Erase()
			changed = true
		}
	}
	for _, block := range phis {
		block.RemoveArgs(unneeded)
	}
	return changed
}

func mayBeUnneeded(op *ir.Op) bool {
	return isRemovable(op) && op.NumResults() == 1 && op.Region() == nil
}

// markNeededValues marks the arguments of phis, and the results of the ops that may be unneeded.
func markNeededValues(scope *ir.Op, phis []*ir.Block) {
	for _, block := range phis {
		for _, arg := range block.Args() {
			arg.Mark = markUnneeded
		}
	}
	pending := neededOutright(scope)
	for len(pending) > 0 {
		v := pop(&pending)
		if v.Mark == markNeeded {
			continue
		}
		v.Mark = markNeeded
		if op := v.Op(); mayBeUnneeded(op) {
			pending = op.AppendOperands(pending)
		} else if op == nil {
			for edge := range v.Block().References() {
				if v.Index() < edge.NumArgs() {
					pending = append(pending, edge.Arg(v.Index()))
				}
			}
		}
	}
}

// neededOutright returns the values that ops with an effect use, and clears the marks of results.
func neededOutright(scope *ir.Op) []*ir.Value {
	var needed []*ir.Value
	for op := range opsInScope(scope) {
		switch {
		case mayBeUnneeded(op):
			op.Result().Mark = markUnneeded
		case op.Has(ir.Unregistered):
			needed = op.AppendOperands(needed)
			for i := range op.Edges() {
				needed = append(needed, op.Edges()[i].Block().Args()...)
			}
		case op.Opcode() == dialect.OpSpecConstantOperation:
			needed = op.Body().First().AppendOperands(needed)
		default:
			for i := range op.NumOwnOperands() {
				needed = append(needed, op.Operand(i))
			}
		}
	}
	return needed
}

// branchesTo returns each op that names any of blocks, once.
func branchesTo(blocks []*ir.Block) []*ir.Op {
	var branches []*ir.Op
	seen := map[*ir.Op]bool{}
	for _, block := range blocks {
		for edge := range block.References() {
			if !seen[edge.Op()] {
				seen[edge.Op()] = true
				branches = append(branches, edge.Op())
			}
		}
	}
	return branches
}

// retarget edits each of the edges of a branch.
func retarget(branch *ir.Op, edit func(*ir.Target)) {
	targets := make([]ir.Target, len(branch.Edges()))
	for i := range targets {
		targets[i] = branch.Edges()[i].Target()
		edit(&targets[i])
	}
	branch.SetOperands(branch.AppendOperands(nil)[:branch.NumOwnOperands()], targets...)
}
