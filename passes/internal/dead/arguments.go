package dead

import (
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/edit"
	"github.com/spvir/spvir/passes/internal/lists"
	"github.com/spvir/spvir/passes/internal/walk"
)

// EraseArguments removes the phis in regions that nothing with an effect depends on,
// with the ops that only feed them. It reports whether there were any.
func EraseArguments(scope *ir.Op, regions []*ir.Region) bool {
	var phis []*ir.Block
	for _, region := range regions {
		for block := region.First().Next(); block != nil; block = block.Next() {
			if len(block.Args()) > 0 {
				phis = append(phis, block)
			}
		}
	}
	if len(phis) == 0 {
		return false
	}
	needed := neededValues(scope)
	unneeded := func(v *ir.Value) bool { return !needed.Get(v) }
	changed := false
	for op := range walk.InScope(scope) {
		if mayBeUnneeded(op) && unneeded(op.Result()) {
			op.Erase()
			changed = true
		}
	}
	return edit.RemoveArguments(phis, unneeded) || changed
}

func mayBeUnneeded(op *ir.Op) bool {
	return IsRemovable(op) && op.NumResults() == 1 && op.Region() == nil
}

// neededValues finds those that something with an effect depends on.
func neededValues(scope *ir.Op) *ir.ValueTable[bool] {
	needed := new(ir.ValueTable[bool])
	needed.Reset(scope)
	pending := neededOutright(scope)
	for len(pending) > 0 {
		v := lists.Pop(&pending)
		if needed.Get(v) {
			continue
		}
		needed.Set(v, true)
		if op := v.Op(); mayBeUnneeded(op) {
			pending = op.AppendOperands(pending)
		} else if op == nil {
			for edge := range v.Block().References() {
				if v.Index() < edge.NumArgs() {
					pending = append(pending, edge.Arg(v.Index()))
				}
			}
		}
	}
	return needed
}

// neededOutright returns the values that ops with an effect use.
func neededOutright(scope *ir.Op) []*ir.Value {
	var needed []*ir.Value
	for op := range walk.InScope(scope) {
		switch {
		case mayBeUnneeded(op):
		case op.Has(ir.Unregistered):
			needed = op.AppendOperands(needed)
			for i := range op.Edges() {
				needed = append(needed, op.Edges()[i].Block().Args()...)
			}
		case op.Opcode() == dialect.OpSpecConstantOperation:
			needed = op.Body().First().AppendOperands(needed)
		default:
			for i := range op.NumOwnOperands() {
				needed = append(needed, op.Operand(i))
			}
		}
	}
	return needed
}
