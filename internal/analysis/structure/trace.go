package structure

import (
	"slices"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A Tracer is told the blocks of a function's flat form, in order.
type Tracer interface {
	// Open begins a flat block, with the label and the arguments of source; that is nil for an
	// added block. Every block that the flat form names is a source.
	Open(source *ir.Block)
	// Op is given each op of the open block but for its marker and terminator. A selection or a
	// loop comes where its entry block begins.
	Op(op *ir.Op)
	// Close ends the open block. merge is a merge op or nil. terminator is nil for an added
	// branch to the next block.
	Close(merge, terminator *ir.Op)
}

// Trace tells t what [Flatten] would make of a verified function with a body, and changes nothing.
func Trace(function *ir.Op, t Tracer) {
	t.Open(function.Body())
	traceRegion(function.Region(), t)
}

// traceRegion continues the open block with the region's entry block, and leaves its merge
// block open for what follows the region.
func traceRegion(region *ir.Region, t Tracer) {
	joined := true
	for block := region.First(); block != nil; block = block.Next() {
		if !joined {
			t.Open(block)
		}
		merge := traceBody(block, t)
		if joined = joinsPrevious(block.Next()); !joined && block.Last().Opcode() != opdef.OpMerge {
			t.Close(merge, block.Last())
		}
	}
}

// traceBody returns the merge op that is still to be placed.
func traceBody(block *ir.Block, t Tracer) (merge *ir.Op) {
	marker, merge := block.Marker(), headedBy(block)
	if marker != nil {
		if merge != nil { // a loop's header that opens a selection too
			cut(merge, t)
		}
		merge = marker
	}
	if IsLoop(merge) && !fitsLoopHeader(block) {
		cut(merge, t)
		merge = nil
	}
	for op, end := block.First(), block.Last(); op != end && op != marker; op = op.Next() {
		if !IsConstruct(op) {
			t.Op(op)
			continue
		}
		// As in MLIR, a selection's header is a block of its own.
		if beginsLabel := op.Prev() == nil && block.Prev() != nil; op.Opcode() == opdef.OpSelection && !beginsLabel {
			cut(nil, t)
		}
		t.Op(op)
		traceRegion(op.Region(), t)
	}
	return merge
}

// cut ends the open block with a branch to a new one.
func cut(merge *ir.Op, t Tracer) {
	t.Close(merge, nil)
	t.Open(nil)
}

// fitsLoopHeader reports whether a block stays in one piece, and ends as OpLoopMerge demands.
func fitsLoopHeader(block *ir.Block) bool {
	for op := block.First(); op != nil; op = op.Next() {
		if IsRegionOp(op) {
			return false
		}
	}
	branch := block.Last().Opcode()
	return branch == spec.OpBranch || branch == spec.OpBranchConditional
}

// joinsPrevious reports whether a block, which may be nil, is only the cut that MLIR's form
// has before a selection or a loop. Undoing it keeps repeated round trips from growing.
func joinsPrevious(block *ir.Block) bool {
	if block == nil || !IsRegionOp(block.First()) || block.Name != "" || block.Attrs != nil {
		return false
	}
	edge := block.OnlyReference()
	return edge != nil && edge.Op().Opcode() == spec.OpBranch && edge.Op().Block() == block.Prev() &&
		MergeOp(block.Prev()) == nil && !IsLoop(MergeOp(block)) && block != opdef.ImpliedContinue(block.Parent()) &&
		!slices.ContainsFunc(block.Args(), func(arg *ir.Value) bool { return arg.Name() != "" || arg.Attrs() != nil })
}

// Behind returns what the result of a region or the argument of a joined block stands for in
// the flat form, which may stand for another value in turn. For any other value it is nil.
func Behind(v *ir.Value) *ir.Value {
	switch op := v.Op(); {
	case op == nil && joinsPrevious(v.Block()):
		return v.Block().OnlyReference().Arg(v.Index())
	case IsConstruct(op):
		return op.Region().Last().Last().Operand(v.Index())
	}
	return nil
}
