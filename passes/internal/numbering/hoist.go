package numbering

import (
	"github.com/spvir/spvir/internal/analysis/alias"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// hoist moves an op to where it dominates a later one that is equal, and reports whether it could.
// Arithmetic only leaves the arm that it is in. What is read from a fixed place of memory that never
// changes costs a driver nothing, and goes any distance.
func (n *numberer) hoist(earlier, later *ir.Op, effects opdef.Effects) bool {
	const farthest = 64
	steps := 1
	switch {
	case n.isFixedRead(earlier):
		steps = farthest
	case !effects.Speculatable() || earlier.Type().Kind() == ir.TypePointer:
		return false
	}
	dominators, target := n.graph.Dominators(), earlier.Block()
	for ; !dominators.Dominates(target, later.Block()); target = dominators.Parent(target) {
		if steps--; steps < 0 {
			return false
		}
	}
	for _, operand := range earlier.Operands() {
		if !dominators.Dominates(operand.Block(), target) {
			return false
		}
	}
	if !n.isFixedRead(earlier) && n.graph.InCycle(target) && !n.graph.InCycle(earlier.Block()) {
		return false
	}
	end := target.Marker()
	if end == nil {
		end = target.Last()
	}
	target.Insert(earlier, end)
	return true
}

// isFixedRead reports whether op takes an address that is within its variable, or loads through one
// that is always there to read.
func (n *numberer) isFixedRead(op *ir.Op) bool {
	pointer := op.Result()
	if op.Opcode() == spec.OpLoad {
		pointer = op.Operand(0)
	} else if !alias.Derives(op) || op.Type().Kind() != ir.TypePointer {
		return false
	}
	root, place := alias.Root(pointer).Op(), n.places.Of(pointer)
	return (root.Opcode() == opdef.OpAddressOf || root.Opcode() == spec.OpVariable) && place.IsFixed() &&
		(op.Opcode() != spec.OpLoad || place.IsAlwaysThere())
}
