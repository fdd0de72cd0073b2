package edit

import "github.com/spvir/spvir/ir"

// BranchesTo returns each op that names any of blocks, once.
func BranchesTo(blocks []*ir.Block) []*ir.Op {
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

// Retarget edits each of the edges of a branch.
func Retarget(branch *ir.Op, edit func(*ir.Target)) {
	targets := make([]ir.Target, len(branch.Edges()))
	for i := range targets {
		targets[i] = branch.Edges()[i].Target()
		edit(&targets[i])
	}
	branch.SetOperands(branch.AppendOperands(nil)[:branch.NumOwnOperands()], targets...)
}
