package passes

import (
	"iter"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// opsWith returns root and the ops inside it that have any of the traits, each before those
// it holds. It does not look into functions.
func opsWith(root *ir.Op, traits ir.Traits) []*ir.Op {
	var found []*ir.Op
	var search func(op *ir.Op)
	search = func(op *ir.Op) {
		if op.Has(traits) {
			found = append(found, op)
		}
		if op.Has(ir.FunctionLike) {
			return
		}
		for block := range blocksOf(op) {
			for inner := range block.Ops() {
				search(inner)
			}
		}
	}
	search(root)
	return found
}

// blocksOf yields the blocks of all the regions of op.
func blocksOf(op *ir.Op) iter.Seq[*ir.Block] {
	return func(yield func(*ir.Block) bool) {
		for _, region := range op.Regions() {
			for block := range region.Blocks() {
				if !yield(block) {
					return
				}
			}
		}
	}
}

// opsInScope yields, each before what it holds, the ops inside scope that are in no other
// isolated op, and are not the instruction of a specialization constant.
func opsInScope(scope *ir.Op) iter.Seq[*ir.Op] {
	return func(yield func(*ir.Op) bool) { walkScope(scope, yield) }
}

func walkScope(parent *ir.Op, yield func(*ir.Op) bool) bool {
	for _, region := range parent.Regions() {
		for block := range region.Blocks() {
			for op := range block.Ops() {
				if !yield(op) || isOpen(op) && !walkScope(op, yield) {
					return false
				}
			}
		}
	}
	return true
}

func isOpen(op *ir.Op) bool {
	return len(op.Regions()) > 0 && !op.Has(ir.Isolated) && op.Opcode() != dialect.OpSpecConstantOperation
}

// valuesOf yields the arguments of a block and the results of its ops.
func valuesOf(block *ir.Block) iter.Seq[*ir.Value] {
	return func(yield func(*ir.Value) bool) {
		for _, arg := range block.Args() {
			if !yield(arg) {
				return
			}
		}
		for op := range block.Ops() {
			for _, result := range op.Results() {
				if !yield(result) {
					return
				}
			}
		}
	}
}

func countOps(root *ir.Op) int {
	count := 0
	for range root.Walk() {
		count++
	}
	return count
}

func holdsAny(root *ir.Op, wanted func(*ir.Op) bool) bool {
	for op := range root.Walk() {
		if wanted(op) {
			return true
		}
	}
	return false
}

// inSpecConstantOp reports whether op is part of an OpSpecConstantOp, where few ops may be.
func inSpecConstantOp(op *ir.Op) bool {
	parent := op.Parent().Opcode()
	return parent == spec.OpSpecConstantOp || parent == dialect.OpSpecConstantOperation
}

// moduleAttrs returns the attributes of the spirv.module that holds op, or nil if none does.
func moduleAttrs(op *ir.Op) *ir.Attr {
	if module := op.Enclosing(ir.SymbolTable); module.Opcode() == dialect.OpModule {
		return module.Attrs()
	}
	return nil
}
