package verify

import (
	"errors"
	"slices"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
)

// checkBlock checks how a block begins and ends. Its errors are about the op that holds it.
func checkBlock(block *ir.Block) error {
	region, holder := block.Region(), block.Parent()
	if block == region.First() {
		for range block.References() {
			return errors.New("entry block of region may not have predecessors")
		}
	}
	switch last := block.Last(); {
	case holder.Has(ir.SymbolTable) && len(block.Args()) > 0:
		return errors.New("region should have no arguments")
	case last.Has(ir.Terminator | ir.Unregistered):
		return nil
	case holder.Has(ir.SymbolTable) || holder.Has(ir.Unregistered) && region.First() == region.Last():
		return nil
	case last == nil:
		return opdef.Faultf(holder, "empty block: expect at least a terminator")
	default:
		return opdef.Faultf(last, "block with no terminator, has %s", last.Name())
	}
}

func checkEdges(op *ir.Op) error {
	edges := op.Edges()
	for i := range edges {
		edge, args := &edges[i], edges[i].Block().Args()
		switch {
		case op.Block() == nil || edge.Block().Region() != op.Block().Region():
			return errors.New("branching to block of a different region")
		case !edge.IsBranch():
			continue
		case edge.NumArgs() != len(args):
			return opdef.Faultf(op, "branch has %d operands for successor #%d, but target block has %d", edge.NumArgs(), i, len(args))
		}
		for at, arg := range args {
			if edge.Arg(at).Type() != arg.Type() {
				return opdef.Faultf(op, "type mismatch for bb argument #%d of successor #%d", at, i)
			}
		}
	}
	return nil
}

func (v *verifier) dominance(isolated *ir.Op) {
	for op, index := range isolated.UndominatedUses() {
		if v.full() {
			return
		}
		v.faults = append(v.faults, v.undominated(isolated, op, index))
	}
}

func (v *verifier) undominated(isolated, op *ir.Op, index int) *diag.Diagnostic {
	operand := op.Operand(index)
	home := operand.Block()
	if !isUnder(v.module.Root, home) {
		what := "an argument of a block"
		if operand.Op() != nil {
			what = "the result of a '" + operand.Op().Name() + "' op"
		}
		return v.module.Errorf(op, "'%s' op operand #%d is %s that was erased or never inserted", op.Name(), index, what).
			Notef(operand.Pos(), "operand was defined here")
	}
	if !holds(isolated.Region(), home) {
		return v.module.Errorf(op, "'%s' op using value defined outside the region", op.Name()).
			Notef(isolated.Pos(), "required by region isolation constraints")
	}
	d := v.module.Errorf(op, "operand #%d does not dominate this use", index)
	if operand.Op() != nil {
		return d.Notef(operand.Pos(), "operand defined here (op %s)", relation(home, op.Block()))
	}
	number := 0
	for block := home.Prev(); block != nil; block = block.Prev() {
		number++
	}
	return d.Notef(operand.Pos(), "operand defined as a block argument (block #%d %s)", number, relation(home, op.Block()))
}

func isUnder(root *ir.Op, block *ir.Block) bool {
	return slices.ContainsFunc(root.Regions(), func(region *ir.Region) bool { return holds(region, block) })
}

// holds reports whether block is in region, at any depth.
func holds(region *ir.Region, block *ir.Block) bool {
	for block != nil && block.Region() != region && block.Parent() != nil {
		block = block.Parent().Block()
	}
	return block != nil && block.Region() == region
}

func relation(definition, use *ir.Block) string {
	switch {
	case definition == use:
		return "in the same block"
	case definition.Region() == use.Region():
		return "in the same region"
	case holds(definition.Region(), use):
		return "in a parent region"
	case holds(use.Region(), definition):
		return "in a child region"
	}
	return "is neither in a parent nor in a child region"
}
