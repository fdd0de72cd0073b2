package edit

import (
	"slices"

	"github.com/spvir/spvir/ir"
)

// Changing how many values an edge passes rebuilds its whole branch, and voids pointers to the
// branch's edges. So the edits of many blocks take them all at once, and visit a switch once.

// Redirect changes where one edge leads and what it passes.
func Redirect(edge *ir.Edge, to ir.Target) {
	if edge.NumArgs() == len(to.Args) {
		edge.SetBlock(to.Block)
		for i, v := range to.Args {
			edge.SetArg(i, v)
		}
		return
	}
	edges := edge.Op().Edges()
	Retarget(edge.Op(), func(target *ir.Target) {
		if &edges[0] == edge {
			*target = to
		}
		edges = edges[1:]
	})
}

// SetArguments changes what one edge passes.
func SetArguments(edge *ir.Edge, args ...*ir.Value) {
	Redirect(edge, ir.Target{Block: edge.Block(), Args: args})
}

// CompleteEdges mends the branches to blocks that have gained arguments. passed gives the value
// that a new argument has when control comes from a block.
func CompleteEdges(blocks []*ir.Block, passed func(from *ir.Block, arg *ir.Value) *ir.Value) {
	for _, branch := range BranchesTo(blocks) {
		if !branch.Edges()[0].IsBranch() {
			continue
		}
		Retarget(branch, func(target *ir.Target) {
			for _, arg := range target.Block.Args()[len(target.Args):] {
				target.Args = append(target.Args, passed(branch.Block(), arg))
			}
		})
	}
}

// RemoveArguments removes the arguments of blocks that remove picks, and what edges pass to them.
// Nothing else may use them. It reports whether there were any.
func RemoveArguments(blocks []*ir.Block, remove func(arg *ir.Value) bool) bool {
	var shrinking []*ir.Block
	going := map[*ir.Value]bool{}
	for _, block := range blocks {
		before := len(going)
		for _, arg := range block.Args() {
			if remove(arg) {
				going[arg] = true
			}
		}
		if len(going) > before {
			shrinking = append(shrinking, block)
		}
	}
	for _, branch := range BranchesTo(shrinking) {
		Retarget(branch, func(target *ir.Target) {
			for i := range target.Args {
				if going[target.Block.Args()[i]] {
					target.Args[i] = nil
				}
			}
			target.Args = slices.DeleteFunc(target.Args, func(v *ir.Value) bool { return v == nil })
		})
	}
	for _, block := range shrinking {
		block.RemoveArgs(func(arg *ir.Value) bool { return going[arg] })
	}
	return len(shrinking) > 0
}

// OnlyIncoming returns the one value, other than itself, that branches pass to the argument of
// a block. It is nil if there are several, or none.
func OnlyIncoming(arg *ir.Value) (only *ir.Value) {
	for edge := range arg.Block().References() {
		if !edge.IsBranch() {
			continue
		}
		switch v := edge.Arg(arg.Index()); {
		case v == arg || v == only:
		case only != nil:
			return nil
		default:
			only = v
		}
	}
	return only
}
