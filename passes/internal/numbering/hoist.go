package numbering

import (
	"cmp"

	"github.com/spvir/spvir/internal/analysis/alias"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// hoist moves an op to where it dominates a later one that is equal, and reports whether it could.
// Arithmetic only leaves the arm that it is in. An address or a load that a driver gets for nothing goes any distance.
func (n *numberer) hoist(earlier, later *ir.Op, effects opdef.Effects) bool {
	const farthest = 64
	steps, fixed := 1, n.isFixedRead(earlier)
	switch {
	case fixed:
		steps = farthest
	case !effects.Speculatable() || earlier.Type().Kind() == ir.TypePointer:
		return false
	}
	dominators, target := n.graph.Dominators(), earlier.Block()
	for ; !n.serves(target, later.Block()); target = dominators.Parent(target) {
		if steps--; steps < 0 {
			return false
		}
	}
	for _, operand := range earlier.Operands() {
		if !dominators.Dominates(operand.Block(), target) {
			return false
		}
	}
	if !fixed && n.graph.InCycle(target) && !n.graph.InCycle(earlier.Block()) {
		return false
	}
	// A buffer need not be bound, nor be that long, on a path that does not read it.
	if earlier.Opcode() == spec.OpLoad {
		storage := earlier.Operand(0).Type().Storage()
		if storage != spec.StorageClassInput && storage != spec.StorageClassPushConstant && !n.leadsToEither(target, earlier.Block(), later.Block()) {
			return false
		}
	}
	target.Insert(earlier, cmp.Or(target.Marker(), target.Last()))
	return true
}

// leadsToEither reports whether every path from a block passes a or b.
func (n *numberer) leadsToEither(from, a, b *ir.Block) bool {
	after := n.graph.PostDominators()
	for _, edge := range from.Successors() {
		if !after.Dominates(a, edge.Block()) && !after.Dominates(b, edge.Block()) {
			return false
		}
	}
	return true
}

// isFixedRead reports whether op takes an address that is within its variable, or loads through one.
func (n *numberer) isFixedRead(op *ir.Op) bool {
	pointer := op.Result()
	if op.Opcode() == spec.OpLoad {
		pointer = op.Operand(0)
	} else if !alias.Derives(op) || op.Type().Kind() != ir.TypePointer {
		return false
	}
	root := alias.Root(pointer).Op().Opcode()
	return (root == opdef.OpAddressOf || root == spec.OpVariable) && n.places.Of(pointer).IsFixed()
}
