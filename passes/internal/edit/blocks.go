package edit

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/ops"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// These edits are for the flat form. They keep it validly structured, and move the builder.

// Jump ends a block with a plain branch, in place of any terminator that it has. The marker of
// a selection goes too; that of a loop stays.
func Jump(b *ir.Builder, block *ir.Block, to ir.Target) *ir.Op {
	if old := block.Last(); old.Has(ir.Terminator) {
		if marker := block.Marker(); marker.Opcode() == spec.OpSelectionMerge {
			marker.Erase()
		}
		b.At(old)
		old.Erase()
	}
	b.AtEnd(block)
	return b.Create(ir.OpSpec{Info: ops.Info(spec.OpBranch), Targets: []ir.Target{to}})
}

// SplitBefore moves op and what follows it to a new block, which it returns, and branches there.
// A loop's marker stays with its header, and a selection's with its terminator. Ops that must
// share a block with their users, such as spirv.SampledImage, are the caller's to repeat.
func SplitBefore(b *ir.Builder, op *ir.Op) *ir.Block {
	head, tail, marker := op.Block(), new(ir.Block), op.Block().Marker()
	head.Region().Insert(tail, head.Next())
	b.At(op)
	if marker != nil && op == head.Last() {
		op = marker
	}
	for op != nil {
		next := op.Next()
		tail.Insert(op, nil)
		op = next
	}
	if marker.Opcode() == spec.OpLoopMerge {
		head.Insert(marker, nil)
		if continued := &marker.Edges()[1]; continued.Block() == head {
			continued.SetBlock(tail)
		}
	}
	Jump(b, head, ir.Target{Block: tail})
	return tail
}

// SplitEdge puts a new block on the edge of a branch, and returns it. The block passes what the
// edge did. It lies in the construct of the branch, so the edge must not be a loop's way back.
func SplitEdge(b *ir.Builder, edge *ir.Edge) *ir.Block {
	from, between := edge.Op().Block(), new(ir.Block)
	from.Region().Insert(between, from.Next())
	b.At(edge.Op())
	Jump(b, between, edge.Target())
	Redirect(edge, ir.Target{Block: between})
	return between
}

// JoinNext appends to a block the one that it branches to, and reports whether it could: nothing
// else may name that block, and a loop's header must still end as its marker demands.
func JoinNext(block *ir.Block) bool {
	branch, marker := block.Last(), block.Marker()
	if branch.Opcode() != spec.OpBranch {
		return false
	}
	edge := &branch.Edges()[0]
	next := edge.Block()
	exit := next.Last().Opcode()
	if next == block || next.OnlyReference() == nil || next.Attrs != nil ||
		marker != nil && (next.Marker() != nil || exit != spec.OpBranch && exit != spec.OpBranchConditional) {
		return false
	}
	for _, v := range edge.Args() {
		if v.Block() == next { // in a cycle that nothing reaches
			return false
		}
	}
	for i, arg := range next.Args() {
		arg.ReplaceUsesWith(edge.Arg(i))
	}
	branch.Erase()
	for op := range next.Ops() {
		block.Insert(op, nil)
	}
	if marker != nil {
		block.Insert(marker, block.Last())
	}
	next.Erase()
	return true
}

// Undef returns a new undefined value that the whole of a function may use.
func Undef(b *ir.Builder, function *ir.Op, t *ir.Type) *ir.Value {
	b.At(function.Body().First())
	return b.Simple(ops.Info(spec.OpUndef), t, nil).Result()
}

// AllowUnreachableEntry is for a function whose first block may have come to end in
// spirv.Unreachable, which the specification allows and MLIR does not.
func AllowUnreachableEntry(ctx *ir.Context, function *ir.Op) {
	if last := function.Body().Last(); last.Opcode() == spec.OpUnreachable {
		last.SetAttr(ctx, opdef.SpecRules, ctx.UnitAttr())
	}
}
