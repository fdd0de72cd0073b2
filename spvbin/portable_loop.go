package spvbin

import (
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// joinContinueConstructs frees loops of their markers where plain branches are all that lie between
// the continue target and the back edge. MLIR's loop has one block for both.
func joinContinueConstructs(function *ir.Op) {
	var markers []*ir.Op
	for op := range function.Walk() {
		if op.Opcode() == spec.OpLoopMerge && op.Attr("parameters") == nil && op.Parent().Opcode() == dialect.OpLoop &&
			op.Block() == op.Parent().Body().Next() {
			markers = append(markers, op)
		}
	}
	for _, marker := range markers {
		header, continued := marker.Block(), marker.Edges()[1].Block()
		if continued == header {
			continue
		}
		for joinSuccessor(continued) {
		}
		if region := header.Region(); branchesTo(continued, header) {
			marker.Erase()
			region.Insert(continued, region.Last())
		}
	}
}

// joinSuccessor moves into block the ops of the one that only its plain branch names, if there is one.
func joinSuccessor(block *ir.Block) bool {
	branch := block.Last()
	if branch.Opcode() != spec.OpBranch || block.Marker() != nil {
		return false
	}
	edge := &branch.Edges()[0]
	next := edge.Block()
	if next.OnlyReference() != edge || next.Attrs != nil || len(next.Args()) > 0 && next.First().Opcode() != dialect.OpLoop {
		return false
	}
	for i, arg := range next.Args() {
		arg.ReplaceUsesWith(edge.Arg(i))
	}
	branch.Erase()
	for op := range next.Ops() {
		block.Insert(op, nil)
	}
	next.Detach()
	return true
}

func branchesTo(from, to *ir.Block) bool {
	for predecessor := range to.Predecessors() {
		if predecessor == from {
			return true
		}
	}
	return false
}
