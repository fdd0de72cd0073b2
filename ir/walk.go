package ir

import "iter"

// Walk yields op and every op inside it, each before those that it holds. The loop may
// erase or move the op it is given, and those yet to come; what an erased op held is skipped.
func (op *Op) Walk() iter.Seq[*Op] {
	return func(yield func(*Op) bool) { op.walk(yield) }
}

func (op *Op) walk(yield func(*Op) bool) bool {
	attached := op.block != nil
	if !yield(op) {
		return false
	}
	if attached && op.block == nil {
		return true
	}
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			for inner := range block.Ops() {
				if !inner.walk(yield) {
					return false
				}
			}
		}
	}
	return true
}

// Enclosing returns the nearest op around op that has any of the traits, or nil.
func (op *Op) Enclosing(traits Traits) *Op {
	parent := op.Parent()
	for parent != nil && !parent.Has(traits) {
		parent = parent.Parent()
	}
	return parent
}
