package portable

import (
	"errors"
	"fmt"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// checkBlocks checks those of a function, a selection or a loop.
func checkBlocks(op *ir.Op) error {
	region := op.Region()
	if region.First() == nil {
		return nil
	}
	tree := ir.NewDomTree(region, ir.Branches)
	for block := range region.Blocks() {
		isMerge := op.Opcode() != spec.OpFunction && block == region.Last()
		isContinue := block == opdef.ImpliedContinue(op)
		switch start, _ := tree.Span(block); {
		case start < 0 && !isMerge && !isContinue:
			return errors.New("MLIR 22 would leave out a block that nothing reaches")
		case isMerge && op.Opcode() == dialect.OpLoop && len(block.Args()) > 0:
			return errors.New("MLIR 22 cannot serialize a phi in the merge block of a loop")
		case block.Attrs != nil:
			return lackedByMLIR("a decoration on a label")
		}
		for _, arg := range block.Args() {
			if arg.Attrs() != nil {
				return lackedByMLIR("a decoration on a phi")
			}
		}
	}
	return nil
}

func checkEdges(branch *ir.Op) error {
	edges, seen := branch.Edges(), map[*ir.Block]bool{}
	for i := range edges {
		target := edges[i].Block()
		if seen[target] && edges[i].NumArgs() > 0 {
			return errors.New("MLIR 22 cannot serialize a phi that one branch reaches in two ways")
		}
		seen[target] = true
		for _, arg := range edges[i].Args() {
			if from := arg.Op().Opcode(); (from == dialect.OpSelection || from == dialect.OpLoop) && !mlirWritesLater(&edges[i]) {
				return errors.New("MLIR 22 cannot serialize a phi that comes before the selection or loop whose result it takes")
			}
		}
	}
	return nil
}

// mlirWritesLater reports whether MLIR is sure to write the target of an edge after its source.
func mlirWritesLater(edge *ir.Edge) bool {
	target := edge.Block()
	isMerge := target.Parent().Opcode() != spec.OpFunction && target.Next() == nil
	return isMerge || target.OnlyReference() == edge || edge.Op().Block() == target.Region().First()
}

// checkCases refuses the literals that are not one word padded with zeros.
func checkCases(op *ir.Op) error {
	literals, t := op.Attr("literals"), op.Operand(0).Type()
	for i := range literals.Len() {
		isNegative := t.Sign() == ir.Signed && literals.BitsAt(i)>>(t.Width()-1) != 0
		if t.Width() > 32 || t.Width() < 32 && isNegative {
			return fmt.Errorf("MLIR 22 cannot serialize these cases of type '%s'", t)
		}
	}
	return nil
}

// JoinContinueConstructs frees loops of their markers where plain branches are all that lie between
// the continue target and the back edge. MLIR's loop has one block for both.
func JoinContinueConstructs(function *ir.Op) {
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
