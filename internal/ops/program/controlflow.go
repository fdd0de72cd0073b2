package program

import (
	"errors"
	"fmt"

	"github.com/spvir/spvir/internal/opdef"
	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func controlFlowRow(name string) Row {
	const ends = ir.InFunction | ir.Terminator
	results := Variadic(Value("results", AnyType))
	switch name {
	case "Branch":
		return MlirOp(name, ends).Edges(1).Custom()
	case "BranchConditional":
		return MlirOp(name, ends, Value("condition", BoolType), Optional(Attr("branch_weights", I32ArrayAttr))).
			Edges(2).Custom().Verify(verifyBranchWeights)
	case "Switch":
		// The default is the first edge.
		return MlirOp(name, ends, Value("selector", IntType),
			Optional(Attr("literals", &opdef.AttrConstraint{Summary: "integer elements attribute", Kind: ir.AttrDense}))).
			Edges(opdef.AnyEdges).Custom().Verify(verifySwitch)
	case "Unreachable":
		return MlirOp(name, ends).Format("attr-dict").Refuse(refuseUnreachableEntry)
	case "Kill":
		return MlirOp(name, ir.Terminator).Format("attr-dict")

	case "mlir.selection":
		return MlirOp(name, ir.InFunction, selectionControl()).Returns(results).Region().Custom().
			VerifyRegions(verifySelection)
	case "mlir.loop":
		return MlirOp(name, ir.InFunction, loopControl()).Returns(results).Region().Custom().VerifyRegions(verifyLoop)
	case "mlir.merge":
		return MlirOp(name, ir.Terminator, Variadic(Value("yielded", AnyType))).
			Format("attr-dict{ $yielded : type($yielded)}").Verify(verifyMerge)

	case "SelectionMerge":
		return ExtraOp(name, ir.InFunction, selectionControl()).Edges(1).Custom().Verify(verifyMarker)
	case "LoopMerge":
		// The merge block is the first edge, and the continue target the second.
		return ExtraOp(name, ir.InFunction, loopControl(), Optional(Attr("parameters", I32ArrayAttr))).Edges(2).Custom().
			Verify(verifyMarker)
	}
	return Row{}
}

func selectionControl() Field { return Attr("selection_control", EnumAttr(spec.KindSelectionControl)) }

func loopControl() Field { return Attr("loop_control", EnumAttr(spec.KindLoopControl)) }

func verifyBranchWeights(op *ir.Op, _ *opdef.Scope) error {
	switch weights := op.Attr("branch_weights"); {
	case weights == nil:
	case len(weights.Elems()) != 2:
		return errors.New("must have exactly two branch weights")
	case weights.Elems()[0].Bits() == 0 && weights.Elems()[1].Bits() == 0:
		return errors.New("branch weights cannot both be zero")
	}
	return nil
}

func verifySwitch(op *ir.Op, _ *opdef.Scope) error {
	literals, selector := op.Attr("literals"), op.Operand(0).Type()
	if literals != nil && literals.Type().Elem() != selector {
		return fmt.Errorf("'selector' type ('%s') should match literals type ('%s')", selector, literals.Type().Elem())
	}
	if targets := len(op.Edges()) - 1; literals.Len() != int64(targets) {
		return fmt.Errorf("number of literals (%d) should match number of targets (%d)", literals.Len(), targets)
	}
	return nil
}

func refuseUnreachableEntry(op *ir.Op, _ *opdef.Scope) error {
	if op.Block().Prev() == nil {
		return errors.New("cannot be used in reachable block")
	}
	return nil
}

func verifyMarker(op *ir.Op, _ *opdef.Scope) error {
	other := spec.OpSwitch
	if op.Opcode() == spec.OpLoopMerge {
		other = spec.OpBranch
	}
	switch next := op.Next().Opcode(); {
	case next != spec.OpBranchConditional && next != other:
		return fmt.Errorf("must be followed by spirv.BranchConditional or %s", opdef.ForOpcode(other).Name)
	case op.NumOperands() > 0:
		return errors.New("passes no values")
	case op.Block().Prev() == nil && (op.Parent().Opcode() == opdef.OpSelection || op.Parent().Opcode() == opdef.OpLoop):
		return fmt.Errorf("cannot be in the entry block of '%s'", op.Parent().Name())
	}
	return nil
}

func verifyMerge(op *ir.Op, _ *opdef.Scope) error {
	if parent := op.Parent().Opcode(); parent != opdef.OpSelection && parent != opdef.OpLoop {
		return errors.New("expects parent op to be one of 'spirv.mlir.selection, spirv.mlir.loop'")
	}
	return nil
}

// checkMergeBlock checks how the region of a selection or a loop ends. It has a block.
func checkMergeBlock(op *ir.Op) error {
	region := op.Region()
	merge := region.Last().First()
	if merge.Opcode() != opdef.OpMerge {
		return errors.New("last block must be the merge block with only one 'spirv.mlir.merge' op")
	}
	for block := region.First(); block != region.Last(); block = block.Next() {
		if block.Last().Opcode() == opdef.OpMerge {
			return errors.New("should not have 'spirv.mlir.merge' op outside the merge block")
		}
	}
	if merge.NumOperands() != op.NumResults() {
		return fmt.Errorf("has %d results, but 'spirv.mlir.merge' yields %d", op.NumResults(), merge.NumOperands())
	}
	for i, yielded := range merge.Operands() {
		if t := op.ResultAt(i).Type(); yielded.Type() != t {
			return fmt.Errorf("result #%d has type '%s', but 'spirv.mlir.merge' yields '%s'", i, t, yielded.Type())
		}
	}
	if region.First() != region.Last() && len(region.First().Args()) > 0 {
		return errors.New("entry block cannot have arguments")
	}
	return nil
}

func verifySelection(op *ir.Op, _ *opdef.Scope) error {
	if op.Body() == nil {
		return nil
	}
	if err := checkMergeBlock(op); err != nil {
		return err
	}
	if op.Body().Next() == nil {
		return errors.New("must have a selection header block")
	}
	return nil
}

func verifyLoop(op *ir.Op, _ *opdef.Scope) error {
	entry, merge := op.Body(), op.Region().Last()
	if entry == nil {
		return nil
	}
	if err := checkMergeBlock(op); err != nil {
		return err
	}
	header := entry.Next()
	switch {
	case entry == merge:
		return errors.New("must have an entry block branching to the loop header block")
	case header == merge:
		return errors.New("must have a loop header block branched from the entry block")
	case entry.First().Opcode() != spec.OpBranch || entry.Successors()[0].Block() != header:
		return errors.New("entry block must only have one 'spirv.Branch' op to the second block")
	}
	if marker := header.Marker(); marker.Opcode() == spec.OpLoopMerge {
		if marker.Edges()[0].Block() != merge {
			return opdef.OpFault(marker, "in the header of a loop must name the loop's last block as its merge")
		}
		if op.Attr("loop_control").Enum() != 0 {
			return errors.New("has a spirv.LoopMerge in its header, so its control must be written there")
		}
		return nil
	}
	return checkBackEdge(entry, header, opdef.ImpliedContinue(op))
}

func checkBackEdge(entry, header, continued *ir.Block) error {
	if continued == header {
		return errors.New("requires a loop continue block branching to the loop header block")
	}
	fromContinue, fromOther := false, false
	for block := range header.Predecessors() {
		fromContinue = fromContinue || block == continued
		fromOther = fromOther || block != continued && block != entry
	}
	switch {
	case !fromContinue:
		return errors.New("second to last block must be the loop continue block that branches to the loop header block")
	case fromOther:
		return errors.New("can only have the entry and loop continue block branching to the loop header block")
	}
	return nil
}
