// Package dead removes the ops, phis, blocks and symbols that nothing needs.
package dead

import "github.com/spvir/spvir/ir"

// IsRemovable reports whether op does nothing but give its results.
func IsRemovable(op *ir.Op) bool {
	return op.Has(ir.Pure|ir.Removable) && !op.Has(ir.Terminator) && op.NumResults() > 0
}

// IsUnused reports whether op, which may be nil, can be erased without a trace.
func IsUnused(op *ir.Op) bool {
	if !IsRemovable(op) {
		return false
	}
	for i := range op.NumResults() {
		if op.ResultAt(i).IsUsed() {
			return false
		}
	}
	return true
}
