package opdef

import (
	"iter"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// An Effect is a set of the ways in which an op is more than a function of its operands.
// They are the whole truth, where the traits Pure and Removable are what MLIR's passes go by.
type Effect uint32

// The effects. "Outside" is memory that no operand points to, in any storage class but Function
// and Private. It includes the texels of storage images, which may alias buffers.
const (
	ReadsOutside Effect = 1 << iota
	WritesOutside
	Atomic         // accesses memory indivisibly, and may order other accesses
	Barrier        // orders accesses to outside memory
	Volatile       // asks for an access that must stay: volatile, or made available or visible
	Observable     // does something besides accessing memory, such as printing or emitting a vertex
	EndsInvocation // may
	Branches       // is a terminator or a merge marker
	Declares       // stands at module scope, and is used by its symbol if at all
	Describes      // is debug information: it neither accesses nor needs what its operands point to
	Convergent     // depends on other invocations, and so on the control flow around it
	Unrepeatable   // gives another result each time: a variable, a clock, whether this is a helper
	BlockLocal     // has a result that only its own block may use: an image or a sampler
	Partial        // has undefined behaviour for some operands, so may not run where it did not
	Commutes       // may have its first two operands swapped
	Opaque         // may access whatever a pointer that has escaped, or a Private variable, holds

	// Unknown is what a call may do, or an instruction of which nothing is known.
	Unknown = ReadsOutside | WritesOutside | Atomic | Barrier | Volatile | Observable | EndsInvocation |
		Convergent | Unrepeatable | Partial | Opaque

	mustStay = WritesOutside | Atomic | Barrier | Volatile | Observable | EndsInvocation | Branches | Declares | Describes | Opaque
)

// An OperandSet has a bit for each of the first operands. Its highest stands for all the rest too.
type OperandSet uint32

const everyOperand = ^OperandSet(0)

// Has reports whether operand i is in the set.
func (s OperandSet) Has(i int) bool { return s>>min(i, 31)&1 != 0 }

// Of yields the operands of op that are in the set.
func (s OperandSet) Of(op *ir.Op) iter.Seq[*ir.Value] {
	return func(yield func(*ir.Value) bool) {
		for i := range op.NumOwnOperands() {
			if s.Has(i) && !yield(op.Operand(i)) {
				return
			}
		}
	}
}

// Effects are all that an op may do. The zero value is that of a total function, such as IAdd.
type Effects struct {
	Effect
	// Reads and Writes are the operands through which it may access memory. Only a load, a store
	// and a copy access exactly the pointee; others may reach any part of the object.
	Reads, Writes OperandSet
}

// Anything is the effects of an op of which nothing is known.
var Anything = Effects{Unknown, everyOperand, everyOperand}

// Has reports whether e has any of effects.
func (e Effect) Has(effects Effect) bool { return e&effects != 0 }

// ReadsMemory reports whether the op may read any memory.
func (e Effects) ReadsMemory() bool { return e.Reads != 0 || e.Has(ReadsOutside) }

// WritesMemory reports whether memory may read differently after the op.
func (e Effects) WritesMemory() bool { return e.Writes != 0 || e.Has(WritesOutside) }

// Removable reports whether the op may go once its result is unused. For one that reads through
// a pointer, the caller must also see that the memory is not decorated Volatile or Coherent.
func (e Effects) Removable() bool { return e.Writes == 0 && !e.Has(mustStay) }

// MergesInBlock reports whether the op gives what an equal one earlier in its block gave,
// provided that, if it is Convergent, nothing Observable lies between them.
func (e Effects) MergesInBlock() bool {
	return e.Removable() && !e.ReadsMemory() && !e.Has(Unrepeatable)
}

// Merges reports whether any equal op that dominates this one can stand in for it.
func (e Effects) Merges() bool { return e.MergesInBlock() && !e.Has(Convergent|BlockLocal) }

// Speculatable reports whether the op may also run where it did not.
func (e Effects) Speculatable() bool { return e.Merges() && !e.Has(Partial) }

// Effects returns what all ops of the row may do, with operands counted as in the instruction.
// Ask [EffectsOf] about one op.
func (r *Row) Effects() Effects {
	r.effectsOnce.Do(func() {
		r.effects = effectsOfRow(r)
		if r.Traits&ir.Commutative != 0 {
			r.effects.Effect |= Commutes
		}
	})
	return r.effects
}

func effectsOfRow(r *Row) Effects {
	switch {
	case r.Traits&ir.ConstantLike != 0:
		return Effects{}
	case r.Traits&(ir.InModule|ir.Isolated) != 0:
		return Effects{Effect: Declares}
	case r.Inst != nil:
		return source.Effects(r.Inst)
	case r.Traits&ir.Terminator != 0:
		return Effects{Effect: Branches}
	case r.Traits&ir.Pure != 0:
		return Effects{}
	case r.Opcode == OpSpecConstantOperation: // what it computes is in its region, where no comparison looks
		return Effects{Effect: Unrepeatable}
	}
	return Anything
}

// EffectsOf returns what an op may do, given its attributes and its result's type. It does not
// look at a callee, into regions, or at the decorations of the memory that the op accesses.
func EffectsOf(op *ir.Op) Effects {
	row := Of(op)
	e := row.Effects()
	if op.Has(ir.ConstantLike) {
		return e
	}
	if row.Syntax == SyntaxUniform {
		e = e.ofListed(op)
	}
	for _, entry := range op.Attrs().Entries() {
		if entry.Name == "no_signed_wrap" || entry.Name == "no_unsigned_wrap" {
			e.Effect |= Partial
		}
		e.Effect |= effectOfMask(entry.Value)
	}
	switch t := op.Type(); {
	case t == nil:
	case t.Kind() == ir.TypeCoopMatrix || t.Opcode() == spec.OpTypeCooperativeMatrixNV:
		e.Effect |= Convergent
	case t.Kind() == ir.TypeImage || t.Kind() == ir.TypeSampledImage || t.Opcode() == spec.OpTypeSampler:
		e.Effect |= BlockLocal
	}
	return e
}

// ofListed narrows the effects of a row from the grammar to one op, whose values are only
// some of the instruction's operands.
func (e Effects) ofListed(op *ir.Op) Effects {
	arguments := op.Attr(Arguments).Elems()
	switch {
	case op.Parent().Has(ir.SymbolTable):
		return Effects{Effect: Declares | e.Effect&Describes}
	case op.Opcode() == spec.OpExtInst && Of(op).Inst.Set() == nil && IsDebugInfo(op):
		return Effects{Effect: Describes}
	case len(arguments) == 0 || e == Anything:
		return e
	}
	listed, values := Effects{Effect: e.Effect &^ Commutes}, 0
	for i, argument := range arguments {
		listed.Effect |= effectOfMask(argument)
		switch {
		case argument.Kind() == ir.AttrUnit:
			listed.Reads |= e.Reads.moved(i, values)
			listed.Writes |= e.Writes.moved(i, values)
			values++
		case argument.Kind() == ir.AttrSymbol && (e.Reads | e.Writes).Has(i):
			return Effects{e.Effect | Unknown, everyOperand, everyOperand} // no value stands for that pointer
		}
	}
	return listed
}

func (s OperandSet) moved(from, to int) OperandSet {
	if s.Has(from) {
		return 1 << min(to, 31)
	}
	return 0
}

// effectOfMask returns what an attribute adds, if it is memory operands or image operands.
func effectOfMask(mask *ir.Attr) (e Effect) {
	const (
		staying = spec.MemoryAccessVolatile | spec.MemoryAccessMakePointerAvailable | spec.MemoryAccessMakePointerVisible |
			spec.MemoryAccessNonPrivatePointer
		stayingTexel = spec.ImageOperandsVolatileTexel | spec.ImageOperandsMakeTexelAvailable | spec.ImageOperandsMakeTexelVisible |
			spec.ImageOperandsNonPrivateTexel
	)
	switch kind := mask.EnumKind(); {
	case kind == spec.KindMemoryAccess && spec.MemoryAccess(mask.Enum())&staying != 0,
		kind == spec.KindImageOperands && spec.ImageOperands(mask.Enum())&stayingTexel != 0:
		return Volatile
	}
	return 0
}

// Instruction returns the core or extended instruction that op is, or nil if it is none.
// The op's Opcode does not tell: it is OpExtInst for all of the extended sets, and OpNop for an op
// such as spirv.OpLoad, whose operands are laid out as [Arguments] says and not as the usual row's.
func Instruction(op *ir.Op) *spec.Instruction { return Of(op).Inst }
