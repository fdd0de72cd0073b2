package edit

import (
	"github.com/spvir/spvir/internal/ops"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/walk"
	"github.com/spvir/spvir/spec"
)

// Enclose makes a block that ends in a plain branch the header of a switch with only a default:
// a construct that runs once, and that a branch to merge may leave from inside selections.
func Enclose(b *ir.Builder, ctx *ir.Context, header, merge *ir.Block) {
	branch := header.Last()
	b.At(branch)
	zero := b.Simple(ops.Info(spec.OpConstant), ctx.I32(), ctx.With(nil, "value", ctx.I32Attr(0)))
	b.Create(ir.OpSpec{Info: ops.Info(spec.OpSelectionMerge), Targets: []ir.Target{{Block: merge}},
		Attrs: ctx.With(nil, "selection_control", ctx.EnumAttr(spec.KindSelectionControl, 0))})
	branch.SetInfo(ops.Info(spec.OpSwitch))
	branch.SetOperands([]*ir.Value{zero.Result()}, branch.Edges()[0].Target())
}

// EncloseInLoop is [Enclose] with a loop that never goes back, which inner switches may leave too.
func EncloseInLoop(b *ir.Builder, ctx *ir.Context, header, merge *ir.Block) {
	back := new(ir.Block)
	header.Region().Insert(back, merge)
	b.At(header.Last())
	b.Create(ir.OpSpec{Info: ops.Info(spec.OpLoopMerge), Targets: []ir.Target{{Block: merge}, {Block: back}},
		Attrs: ctx.With(nil, "loop_control", ctx.EnumAttr(spec.KindLoopControl, 0))})
	Jump(b, back, ir.Target{Block: header, Args: header.Args()})
}

// Hoist moves an op that stands for something at module scope to where its whole function sees it.
func Hoist(op *ir.Op) {
	if entry := op.Block().Region().First(); op != entry.First() {
		entry.Insert(op, entry.First())
	}
}

// Vacate erases a block, all but the constants that others may use.
func Vacate(block *ir.Block) {
	for op := range block.Ops() {
		if op.Has(ir.ConstantLike) {
			Hoist(op)
		}
	}
	block.Erase()
}

// CloseLoop gives the loop of a marker a new merge block that only branches to the old one, and returns it.
// Code after the loop then gets the values of blocks, which are the loop's, as that block's arguments.
// If one of them cannot be a phi, it changes no control flow and returns nil.
func CloseLoop(b *ir.Builder, allowed Allowed, marker *ir.Op, blocks []*ir.Block) *ir.Block {
	inside := make(map[*ir.Block]bool, len(blocks))
	for _, block := range blocks {
		inside[block] = true
	}
	escaping, ok := escapingValues(allowed, blocks, inside)
	if !ok {
		return nil
	}
	old, merge := marker.Edges()[0].Block(), new(ir.Block)
	old.Region().Insert(merge, old)
	for _, arg := range old.Args() {
		merge.AddArg(arg.Type(), arg.Pos())
	}
	b.At(marker)
	Jump(b, merge, ir.Target{Block: old, Args: merge.Args()})
	for edge := range old.References() {
		if inside[edge.Op().Block()] {
			edge.SetBlock(merge)
		}
	}
	for _, v := range escaping {
		arg := merge.AddArg(v.Type(), v.Pos())
		arg.SetAttrs(nonUniformOf(v))
		for use := range v.Uses() {
			if !inside[holderOf(use.Op()).Block()] {
				use.Set(arg)
			}
		}
	}
	CompleteEdges([]*ir.Block{merge}, func(_ *ir.Block, arg *ir.Value) *ir.Value { return escaping[arg.Index()-len(old.Args())] })
	return merge
}

func escapingValues(allowed Allowed, blocks []*ir.Block, inside map[*ir.Block]bool) (escaping []*ir.Value, ok bool) {
	for _, block := range blocks {
		for v := range walk.Values(block) {
			escapes, mayBePhi := false, true
			for use := range v.Uses() {
				if holder := holderOf(use.Op()); !inside[holder.Block()] {
					escapes, mayBePhi = true, mayBePhi && holder == use.Op()
				}
			}
			switch {
			case !escapes:
			case v.Op().Has(ir.ConstantLike):
				Hoist(v.Op())
			case mayBePhi && allowed.Chooses(v.Type()):
				escaping = append(escaping, v)
			default:
				return nil, false
			}
		}
	}
	return escaping, true
}

// holderOf returns the spirv.SpecConstantOperation that wraps op, whose operands must be constants, or else op.
func holderOf(op *ir.Op) *ir.Op {
	if walk.InSpecConstantOp(op) {
		return op.Parent()
	}
	return op
}

// nonUniformOf returns a dictionary with that decoration if v has it, and otherwise nil.
func nonUniformOf(v *ir.Value) *ir.Attr {
	const name = "non_uniform"
	attrs := v.Attrs()
	if v.Op() != nil {
		attrs = v.Op().Attrs()
	}
	return v.Type().Context().With(nil, name, attrs.Get(name))
}
