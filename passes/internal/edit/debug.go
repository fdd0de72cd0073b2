package edit

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// Settle makes a debug instruction that the binary has before a phi or after a terminator stand
// where its op does, as it must once it is no longer at the edge of its block.
func Settle(ctx *ir.Context, op *ir.Op) {
	if op.Opcode() != spec.OpExtInst {
		return
	}
	for _, name := range [...]string{opdef.BeforeArgument, opdef.AfterTerminator} {
		if op.Attr(name) != nil {
			op.SetAttr(ctx, name, nil)
		}
	}
}

// SettleDebugInfo is [Settle] for the ops of a block.
func SettleDebugInfo(ctx *ir.Context, block *ir.Block) {
	for op := block.First(); op != nil; op = op.Next() {
		Settle(ctx, op)
	}
}

// Start returns the op before which to put what a block does first: the one after its opening
// DebugScope, if it has one, since whatever precedes that belongs to no function of the source.
func Start(block *ir.Block) *ir.Op {
	for op := block.First(); op.Has(ir.ConstantLike) || opdef.IsDebugInfo(op) && op.NumOperands() == 0; op = op.Next() {
		if DebugName(op) == "DebugScope" {
			return op.Next()
		}
	}
	return block.First()
}

// DebugName returns the name of an instruction of a known debug-info set, and "" for any other op.
func DebugName(op *ir.Op) string {
	if inst := opdef.Instruction(op); op.Opcode() == spec.OpExtInst && inst.Set() != nil && opdef.IsDebugInfoSet(inst.Set().Name) {
		return inst.Name
	}
	return ""
}
