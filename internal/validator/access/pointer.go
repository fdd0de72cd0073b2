package access

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

// A Making says how an instruction comes by the logical pointer that it gives.
type Making uint8

// The makings.
const (
	Never    Making = iota
	Declared        // it names an object, or comes from a handle
	Derived         // from one other pointer
	Chosen          // it is a variable pointer
)

// MakingOf classes an opcode.
func MakingOf(opcode spec.Opcode) Making {
	switch opcode {
	case spec.OpVariable, spec.OpUntypedVariableKHR, spec.OpFunctionParameter, spec.OpImageTexelPointer,
		spec.OpUntypedImageTexelPointerEXT, spec.OpBufferPointerEXT, spec.OpAllocateNodePayloadsAMDX:
		return Declared
	case spec.OpAccessChain, spec.OpInBoundsAccessChain, spec.OpUntypedAccessChainKHR, spec.OpUntypedInBoundsAccessChainKHR,
		spec.OpRawAccessChainNV, spec.OpCopyObject:
		return Derived
	case spec.OpSelect, spec.OpPhi, spec.OpFunctionCall, spec.OpPtrAccessChain, spec.OpUntypedPtrAccessChainKHR, spec.OpLoad, spec.OpConstantNull:
		return Chosen
	}
	return Never
}

// Pointer checks that an operand is a pointer that can be followed, and reports whether it is.
func Pointer(c *check.Context, in *stream.Inst, slot shape.Slot) bool {
	def := c.Def(in.ID(int(slot)))
	if !c.Type(def.Type).IsPointer() || def.Opcode == spec.OpFunction {
		return shape.Expect(c, in, slot, shape.Pointer)
	}
	making := MakingOf(def.Opcode)
	if c.Addressing != spec.AddressingModelLogical || c.Faulty(def) ||
		making != Never && (making != Chosen || c.Can(spec.CapabilityVariablePointersStorageBuffer)) {
		return true
	}
	c.Errorf(in, "with Logical addressing, %v cannot follow %v, a pointer that comes from %v", in.Opcode, def, def.Opcode)
	return false
}

// Base returns the pointer that an access chain or a copy starts from, or else 0.
func Base(in *stream.Inst) stream.ID {
	switch in.Opcode {
	case spec.OpAccessChain, spec.OpInBoundsAccessChain, spec.OpPtrAccessChain, spec.OpInBoundsPtrAccessChain, spec.OpRawAccessChainNV, spec.OpCopyObject:
		return in.ID(0)
	case spec.OpUntypedAccessChainKHR, spec.OpUntypedInBoundsAccessChainKHR, spec.OpUntypedPtrAccessChainKHR, spec.OpUntypedInBoundsPtrAccessChainKHR:
		return in.ID(1)
	}
	return 0
}

// roots holds, by Inst.Index, the id at the start of each access chain and copy.
var roots = check.Memo[[]stream.ID]{Compute: func(c *check.Context) []stream.ID {
	roots := make([]stream.ID, len(c.Insts))
	for i := range c.Insts {
		roots[i] = c.Insts[i].Result
		if base := Base(&c.Insts[i]); base != 0 && int(c.Def(base).Index) < i {
			roots[i] = roots[c.Def(base).Index]
		}
	}
	return roots
}}

// Root returns what a pointer is derived from through all access chains and copies.
func Root(c *check.Context, pointer stream.ID) *stream.Inst {
	const near = 4 // most chains are short, and spare the module a table
	def := c.Def(pointer)
	for range near {
		if Base(def) == 0 {
			return def
		}
		def = c.Def(Base(def))
	}
	return c.Def((*roots.Of(c))[def.Index])
}
