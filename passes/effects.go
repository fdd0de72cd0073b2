package passes

import "github.com/spvir/spvir/ir"

// isRemovable reports whether op does nothing but give its results.
func isRemovable(op *ir.Op) bool {
	return op.Has(ir.Pure|ir.Removable) && !op.Has(ir.Terminator) && op.NumResults() > 0
}

// isDead reports whether op, which may be nil, can be erased without a trace.
func isDead(op *ir.Op) bool {
	if !isRemovable(op) {
		return false
	}
	for i := range op.NumResults() {
		if op.ResultAt(i).IsUsed() {
			return false
		}
	}
	return true
}

// staysInBlock reports whether a value of type t may be used only in the block that makes it.
func staysInBlock(t *ir.Type) bool {
	return t.Kind() == ir.TypeSampledImage || t.Kind() == ir.TypeImage
}
