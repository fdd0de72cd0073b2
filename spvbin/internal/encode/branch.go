package encode

import (
	"github.com/spvir/spvir/internal/analysis/structure"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// encodeExit writes the merge instruction and the terminator of a block.
func (e *encoder) encodeExit(g *flatGraph, block *flatBlock) {
	op, targets := block.terminator, g.targetsOf(block)
	if op != nil && len(targets) == 0 && block.merge == nil {
		e.encodeOp(op, outFunctions)
		return
	}
	// No OpLine may part a merge from its branch. MLIR gives both the place of the construct.
	if block.merge != nil && (e.positions || op == nil) {
		e.moveToLineOf(block.merge, outFunctions)
	} else if op != nil {
		e.moveToLineOf(op, outFunctions)
	}
	if block.merge != nil {
		e.encodeMerge(g, block.merge)
	}
	if op == nil {
		e.emit(outFunctions, spec.OpBranch, g.blocks[targets[0]].label)
		return
	}
	e.at = op
	e.warnOfLostDecorations(op)
	e.finish(outFunctions, e.beginBranch(op, func(edge int) uint32 { return g.blocks[targets[edge]].label }))
}

func (e *encoder) beginBranch(op *ir.Op, label func(edge int) uint32) unfinished {
	switch op.Opcode() {
	case spec.OpBranch:
		return e.begin(spec.OpBranch, label(0))
	case spec.OpBranchConditional:
		start := e.begin(spec.OpBranchConditional, e.valueID(op.Operand(0)), label(0), label(1))
		if weights := op.Attr("branch_weights"); weights != nil {
			e.pushField(opdef.WireLiteral, weights)
		}
		return start
	case spec.OpSwitch:
		selector, literals := op.Operand(0), op.Attr("literals")
		start := e.begin(spec.OpSwitch, e.valueID(selector), label(0))
		for i := range len(op.Edges()) - 1 {
			e.pushNumber(selector.Type(), literals.BitsAt(int64(i)))
			e.push(label(i + 1))
		}
		return start
	}
	return e.beginInstruction(op, nil, 0)
}

// encodeMerge writes the instruction for a marker, a selection or a loop.
func (e *encoder) encodeMerge(g *flatGraph, op *ir.Op) {
	e.at = op
	if !structure.IsRegionOp(op) {
		e.warnOfLostDecorations(op)
	}
	merge, continueTarget := structure.Targets(op)
	if !structure.IsLoop(op) {
		e.emit(outFunctions, spec.OpSelectionMerge, g.labelOf(merge), op.Attr("selection_control").Enum())
		return
	}
	start := e.begin(spec.OpLoopMerge, g.labelOf(merge), g.labelOf(continueTarget), op.Attr("loop_control").Enum())
	if parameters := op.Attr("parameters"); parameters != nil {
		e.pushField(opdef.WireLiteral, parameters)
	}
	e.checkWords(spec.OpLoopMerge.Instruction(), e.stack[start+1:])
	e.finish(outFunctions, start)
}
