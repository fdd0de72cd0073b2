package memory

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// Without Int8, Int16 or Float16, a shader's narrow numbers are for storage alone.

var (
	holds8 = check.Holds(func(c *check.Context, t stream.Type) bool {
		return t.IsInt() && t.Width() == 8 && c.HoldsStorageOnly(t)
	})
	holds16 = check.Holds(func(c *check.Context, t stream.Type) bool {
		return t.IsScalar() && t.Width() == 16 && c.HoldsStorageOnly(t)
	})
)

// narrowStorage returns the capabilities that let a storage class hold 8-bit and 16-bit numbers. Matrix, which is 0, stands for none.
func narrowStorage(class spec.StorageClass) (for8, for16 spec.Capability) {
	switch class {
	case spec.StorageClassStorageBuffer, spec.StorageClassPhysicalStorageBuffer:
		return spec.CapabilityStorageBuffer8BitAccess, spec.CapabilityStorageBuffer16BitAccess
	case spec.StorageClassUniform:
		return spec.CapabilityUniformAndStorageBuffer8BitAccess, spec.CapabilityUniformAndStorageBuffer16BitAccess
	case spec.StorageClassPushConstant:
		return spec.CapabilityStoragePushConstant8, spec.CapabilityStoragePushConstant16
	case spec.StorageClassWorkgroup:
		return spec.CapabilityWorkgroupMemoryExplicitLayout8BitAccessKHR, spec.CapabilityWorkgroupMemoryExplicitLayout16BitAccessKHR
	case spec.StorageClassInput, spec.StorageClassOutput:
		return 0, spec.CapabilityStorageInputOutput16
	}
	return 0, 0
}

func checkNarrowStorage(c *check.Context, in *stream.Inst) {
	t, class := c.DataType(in), storageOf(in)
	if t.Opcode == spec.OpTypePointer {
		t, class = t.Pointee(), t.Storage()
	}
	if !c.HoldsStorageOnly(t) {
		return
	}
	for8, for16 := narrowStorage(class)
	if class == spec.StorageClassUniform && c.Has(c.Measures().Leaf(t).Result, spec.DecorationBufferBlock) {
		for8, for16 = narrowStorage(spec.StorageClassStorageBuffer)
	}
	need := func(held bool, width int, storage spec.Capability, arithmetic string) {
		if held && storage == 0 {
			c.Errorf(in, "%d-bit numbers in %v need the capability %s", width, class, arithmetic)
		} else if held && !c.Can(storage) {
			c.Errorf(in, "%d-bit numbers in %v need the capability %v, or else %s", width, class, storage, arithmetic)
		}
	}
	need(holds8(c, t), 8, for8, "Int8")
	need(holds16(c, t), 16, for16, "Int16 or Float16")
}

// checkNarrowAccess refuses to move a whole struct or array of such numbers.
func checkNarrowAccess(c *check.Context, in *stream.Inst, t stream.Type) {
	if !t.IsScalar() && !t.IsVector() && !t.IsMatrix() && c.HoldsStorageOnly(t) {
		c.Errorf(in, "%v cannot move %v whole: without Int8, Int16 or Float16, narrow numbers go by scalar, vector or matrix", in.Opcode, t)
	}
}

func checkNarrowUses(c *check.Context) {
	declared := false
	for i := range c.Insts {
		in := &c.Insts[i]
		switch {
		case in.Opcode == spec.OpTypeInt || in.Opcode == spec.OpTypeFloat:
			declared = declared || c.HoldsStorageOnly(c.Type(in.Result))
		case in.Opcode == spec.OpFunction && !declared:
			return
		case declared && in.Opcode != spec.OpFunction && c.HoldsStorageOnly(c.Type(in.Type)) && !c.Faulty(in):
			for _, use := range c.Uses(in.Result) {
				if !takesNarrow(c, use.Inst) {
					c.Errorf(use.Inst, "%s cannot take %v: without Int8, Int16 or Float16, %v can only be stored, copied or converted to another width",
						c.InstructionName(use.Inst), in, c.Type(in.Type))
				}
			}
		}
	}
}

func takesNarrow(c *check.Context, in *stream.Inst) bool {
	switch in.Opcode {
	case spec.OpStore, spec.OpCopyObject, spec.OpFConvert, spec.OpUConvert, spec.OpSConvert:
		return true
	}
	class := in.Opcode.Instruction().Class
	return class == spec.ClassAnnotation || class == spec.ClassDebug || c.IsNonSemantic(in)
}
