// Package walk finds the ops and blocks that a pass works on.
package walk

import (
	"iter"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// OpsWith returns root and the ops inside it that have any of the traits, each before those
// it holds. It does not look into functions.
func OpsWith(root *ir.Op, traits ir.Traits) []*ir.Op {
	var found []*ir.Op
	var search func(op *ir.Op)
	search = func(op *ir.Op) {
		if op.Has(traits) {
			found = append(found, op)
		}
		if op.Has(ir.FunctionLike) {
			return
		}
		for block := range Blocks(op) {
			for inner := range block.Ops() {
				search(inner)
			}
		}
	}
	search(root)
	return found
}

// Blocks yields the blocks of all the regions of op.
func Blocks(op *ir.Op) iter.Seq[*ir.Block] {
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

// InScope yields, each before what it holds, the ops inside scope that are in no other
// isolated op, and are not the instruction of a specialization constant.
func InScope(scope *ir.Op) iter.Seq[*ir.Op] {
	return func(yield func(*ir.Op) bool) { walkScope(scope, yield) }
}

func walkScope(parent *ir.Op, yield func(*ir.Op) bool) bool {
	for _, region := range parent.Regions() {
		for block := range region.Blocks() {
			for op := range block.Ops() {
				if !yield(op) || IsOpen(op) && !walkScope(op, yield) {
					return false
				}
			}
		}
	}
	return true
}

func IsOpen(op *ir.Op) bool {
	return len(op.Regions()) > 0 && !op.Has(ir.Isolated) && op.Opcode() != dialect.OpSpecConstantOperation
}

// Values yields the arguments of a block and the results of its ops.
func Values(block *ir.Block) iter.Seq[*ir.Value] {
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

func CountOps(root *ir.Op) int {
	count := 0
	for range root.Walk() {
		count++
	}
	return count
}

func HoldsAny(root *ir.Op, wanted func(*ir.Op) bool) bool {
	for op := range root.Walk() {
		if wanted(op) {
			return true
		}
	}
	return false
}

// InSpecConstantOp reports whether op is part of an OpSpecConstantOp, where few ops may be.
func InSpecConstantOp(op *ir.Op) bool {
	parent := op.Parent().Opcode()
	return parent == spec.OpSpecConstantOp || parent == dialect.OpSpecConstantOperation
}

// ModuleAttrs returns the attributes of the spirv.module that holds op, or nil if none does.
func ModuleAttrs(op *ir.Op) *ir.Attr {
	if module := op.Enclosing(ir.SymbolTable); module.Opcode() == dialect.OpModule {
		return module.Attrs()
	}
	return nil
}

// BranchingRegions returns the regions in scope that have several blocks.
func BranchingRegions(scope *ir.Op) []*ir.Region {
	var regions []*ir.Region
	add := func(op *ir.Op) {
		for _, region := range op.Regions() {
			if region.First() != region.Last() {
				regions = append(regions, region)
			}
		}
	}
	add(scope)
	for op := range InScope(scope) {
		if IsOpen(op) {
			add(op)
		}
	}
	return regions
}

// StaysInBlock reports whether a value of type t may be used only in the block that makes it.
func StaysInBlock(t *ir.Type) bool {
	return t.Kind() == ir.TypeSampledImage || t.Kind() == ir.TypeImage || t.Kind() == ir.TypeInstruction && t.Opcode() == spec.OpTypeSampler
}
