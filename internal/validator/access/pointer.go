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

// Initializer returns that of a variable, or 0.
func Initializer(variable *stream.Inst) stream.ID {
	if variable.Opcode == spec.OpUntypedVariableKHR {
		return variable.ID(2)
	}
	return variable.ID(1)
}

// IsLogical reports whether a type is a pointer that has no address.
func IsLogical(c *check.Context, t stream.Type) bool {
	return t.IsPointer() && t.Storage() != spec.StorageClassPhysicalStorageBuffer &&
		(c.Addressing == spec.AddressingModelLogical || c.Addressing == spec.AddressingModelPhysicalStorageBuffer64)
}
