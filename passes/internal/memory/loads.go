package memory

import (
	"github.com/spvir/spvir/internal/analysis/alias"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/edit"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/spec"
)

// Widen loads the whole of a vector or a matrix that never changes where a part was loaded,
// so that value numbering can make one load serve for all the parts.
func Widen(job *frame.Job) error {
	return eachLoad(job, func(e *editor, places *alias.Places, load *ir.Op) {
		for load != nil && alias.Derives(load.Operand(0).Op()) && places.ObjectOf(load.Operand(0)).ReadOnly {
			load = e.widen(load)
		}
	})
}

// Narrow loads only the parts of a composite that are used, where that takes no more instructions.
func Narrow(job *frame.Job) error {
	return eachLoad(job, func(e *editor, places *alias.Places, load *ir.Op) {
		if t := load.Type(); (isAggregate(t) || isSmallComposite(t)) && load.Result().IsUsed() && !places.Stays(load.Operand(0)) {
			e.narrow(load)
		}
	})
}

// eachLoad visits the loads that ask for nothing but a value.
func eachLoad(job *frame.Job, visit func(e *editor, places *alias.Places, load *ir.Op)) error {
	m := newModule(job)
	return m.eachFunction(job, func(e *editor) {
		places := m.PlacesIn(e.function)
		for block := range e.function.Region().Blocks() {
			for op := range block.Ops() {
				if op.Opcode() == spec.OpLoad && op.Attrs() == e.inherited(op) {
					visit(e, places, op)
				}
			}
		}
	})
}

func isSmallComposite(t *ir.Type) bool { return t.Kind() == ir.TypeVector || t.Kind() == ir.TypeMatrix }

// parentType returns the type from which the last index of an access chain picks. It is nil for any other op.
func parentType(m *alias.Memory, chain *ir.Op) *ir.Type {
	if !alias.Derives(chain) || chain.NumOperands() < 2 {
		return nil
	}
	t := chain.Operand(0).Type().Elem()
	for i := 1; i < chain.NumOperands()-1 && t != nil; i++ {
		t = t.At(max(m.Index(t, chain.Operand(i)), 0))
	}
	return t
}

// hasParentPointer is false where the base of an access chain would have to stand for it without its NonUniform.
func hasParentPointer(chain *ir.Op) bool {
	return chain.NumOperands() > 2 || chain.Attr(nonUniform) == nil
}

// parentPointer repeats an access chain without its last index.
func (e *editor) parentPointer(chain *ir.Op, parent *ir.Type) *ir.Value {
	if chain.NumOperands() == 2 {
		return chain.Operand(0)
	}
	operands := chain.AppendOperands(nil)
	return e.Simple(chain.Info(), e.ctx.Pointer(parent, chain.Type().Storage()), chain.Attrs(), operands[:len(operands)-1]...).Result()
}

// widen returns the new load, or nil.
func (e *editor) widen(load *ir.Op) *ir.Op {
	chain := load.Operand(0).Op()
	parent := parentType(e.Memory, chain)
	if !isSmallComposite(parent) || !hasParentPointer(chain) {
		return nil
	}
	index := e.Index(parent, chain.Operand(chain.NumOperands()-1))
	if index == alias.Unknown || !e.allowed().Chooses(parent) {
		return nil
	}
	e.At(load)
	whole := e.create(spec.OpLoad, parent, load.Attrs(), e.parentPointer(chain, parent))
	edit.ReplaceRead(&e.Builder, load, e.extract(whole, []int64{index}, load.Attrs()), nil)
	eraseIfUnused(chain)
	return whole.Op()
}

func (e *editor) narrow(load *ir.Op) {
	pointer := load.Operand(0)
	ownChain := alias.Derives(pointer.Op()) && pointer.Op().Opcode() != spec.OpCopyObject && pointer.HasOneUse()
	// A part costs a chain and a load, and saves an extract. Where it is a draw, a large load goes.
	saved := 1
	if ownChain {
		saved++
	}
	if !isAggregate(load.Type()) {
		saved--
	}
	for use := range load.Result().Uses() {
		if saved--; saved < 0 || use.Op().Opcode() != spec.OpCompositeExtract {
			return
		}
	}
	e.At(load)
	for use := range load.Result().Uses() {
		extract, operands, decorations := use.Op(), []*ir.Value{pointer}, e.inherited(load)
		if ownChain {
			operands = pointer.Op().AppendOperands(nil)
		}
		if pointer.Op() != nil && pointer.Op().Attr(nonUniform) != nil {
			decorations = e.inherited(load, pointer.Op())
		}
		for _, index := range extract.Attr("indices").Elems() {
			operands = append(operands, e.constant(e.ctx.I32(), e.ctx.I32Attr(index.Int())))
		}
		chain := e.create(spec.OpAccessChain, e.ctx.Pointer(extract.Type(), pointer.Type().Storage()), e.ctx.With(decorations, relaxed, nil), operands...)
		edit.Supplant(extract, e.create(spec.OpLoad, extract.Type(), e.inherited(load, extract), chain))
	}
	load.Erase()
	if ownChain {
		pointer.Op().Erase()
	}
}
