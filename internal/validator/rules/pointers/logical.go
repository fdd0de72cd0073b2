package pointers

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/access"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// checkLogicalPointers checks each instruction that gives or takes a logical pointer.
func checkLogicalPointers(c *check.Context) {
	if c.RelaxLogicalPointer || c.Addressing != spec.AddressingModelLogical && c.Addressing != spec.AddressingModelPhysicalStorageBuffer64 {
		return
	}
	varies := false
	for i := range c.Insts {
		in := &c.Insts[i]
		if t := c.Type(in.Type); access.IsLogical(c, t) {
			varies = checkResult(c, in, t.Storage()) || varies
		}
		if refusesLogical(in.Opcode) {
			checkOperands(c, in)
		}
	}
	if varies {
		checkVariablePointers(c)
	}
}

// checkResult reports whether the result is a variable pointer that the module may have.
func checkResult(c *check.Context, in *stream.Inst, class spec.StorageClass) bool {
	switch making := access.MakingOf(in.Opcode); {
	case in.Opcode == spec.OpUndef:
	case making == access.Chosen || in.Opcode == spec.OpFunction:
		if mayVary(c, class) {
			return true
		}
		c.Errorf(in, "%v cannot give a pointer into %v: %s", in.Opcode, class, whyFixed(class))
	case making == access.Never:
		c.Errorf(in, "%s cannot give a logical pointer", c.InstructionName(in))
	}
	return false
}

// refusesLogical is false for the instructions that take pointers by design, and those whose own rules refuse all.
func refusesLogical(opcode spec.Opcode) bool {
	switch opcode.Instruction().Class {
	case spec.ClassComposite, spec.ClassConversion, spec.ClassConstantCreation, spec.ClassMiscellaneous:
		return opcode != spec.OpCopyObject
	case spec.ClassImage, spec.ClassTensor, spec.ClassGroup, spec.ClassPipe, spec.ClassDeviceSideEnqueue:
		return true
	}
	return opcode == spec.OpLifetimeStart || opcode == spec.OpLifetimeStop || opcode == spec.OpGenericPtrMemSemantics || opcode == spec.OpUntypedPrefetchKHR
}

func checkOperands(c *check.Context, in *stream.Inst) {
	for _, at := range c.IDOperands(in) {
		if def := c.Def(in.ID(int(at))); access.IsLogical(c, c.Type(def.Type)) && def.Opcode != spec.OpFunction && !c.Faulty(def) {
			c.Errorf(in, "%v cannot take %v, a logical pointer", in.Opcode, def)
		}
	}
}
