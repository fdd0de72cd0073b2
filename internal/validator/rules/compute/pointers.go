package compute

import (
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func registerPointerCasts(t *check.Table) {
	t.On(shape.Signature(shape.Unsigned, shape.Pointer), spec.OpConvertPtrToU)
	t.On(shape.Signature(shape.Pointer, shape.Int), spec.OpConvertUToPtr)
	t.On(checkAddress, spec.OpConvertPtrToU, spec.OpConvertUToPtr)

	generic := shape.Pointer.In(spec.StorageClassGeneric)
	named := shape.Pointer.In(spec.StorageClassWorkgroup, spec.StorageClassCrossWorkgroup, spec.StorageClassFunction, spec.StorageClassCodeSectionINTEL)
	global := shape.Pointer.In(spec.StorageClassCrossWorkgroup)
	t.On(shape.Signature(generic, named), spec.OpPtrCastToGeneric)
	t.On(shape.Signature(named, generic), spec.OpGenericCastToPtr, spec.OpGenericCastToPtrExplicit)
	t.On(shape.Signature(global, shape.Pointer), spec.OpPtrCastToCrossWorkgroupALTERA)
	t.On(shape.Signature(shape.Pointer, global), spec.OpCrossWorkgroupCastToPtrALTERA)
	t.On(checkPointees, spec.OpPtrCastToGeneric, spec.OpGenericCastToPtr, spec.OpGenericCastToPtrExplicit)
	t.On(checkExplicitStorage, spec.OpGenericCastToPtrExplicit)
	t.On(shape.Signature(shape.Int), spec.OpSizeOf)
}

func checkAddress(c *check.Context, in *stream.Inst) {
	pointer, integer := c.Type(in.Type), c.TypeOf(in.ID(0))
	if in.Opcode == spec.OpConvertPtrToU {
		pointer, integer = integer, pointer
	}
	switch {
	case c.Addressing == spec.AddressingModelLogical:
		c.Errorf(in, "%v needs physical addresses, but the addressing model is Logical", in.Opcode)
	case c.Addressing != spec.AddressingModelPhysicalStorageBuffer64:
	case pointer.Storage() != spec.StorageClassPhysicalStorageBuffer:
		c.Errorf(in, "only a pointer into PhysicalStorageBuffer has an address for %v, not %v", in.Opcode, pointer)
	case c.Vulkan() && integer.Width() != 64:
		c.Errorf(in, "in Vulkan an address is a 64-bit integer, not %v", integer).VUID("StandaloneSpirv-PhysicalStorageBuffer64-04710")
	}
}

func checkPointees(c *check.Context, in *stream.Inst) {
	if to, from := c.Type(in.Type), c.TypeOf(in.ID(0)); to.Pointee() != from.Pointee() {
		c.Errorf(in, "%v changes only the storage class, but %v and %v point to different types", in.Opcode, from, to)
	}
}

func checkExplicitStorage(c *check.Context, in *stream.Inst) {
	if to, named := c.Type(in.Type), spec.StorageClass(in.Arg(1)); to.Storage() != named {
		c.Errorf(in, "%v casts to %v, but its result is %v", in.Opcode, named, to)
	}
}

// checkPointerBitcast is for a cast with a pointer on at least one side.
func checkPointerBitcast(c *check.Context, in *stream.Inst, to, from stream.Type) {
	other := to
	if to.IsPointer() {
		other = from
	}
	switch {
	case other.IsPointer(), other.IsInt():
	case !other.Component().IsInt() || other.Width() != 32:
		c.Errorf(in, "OpBitcast casts between a pointer and another, an integer or a vector of 32-bit integers, not %v", other)
	case c.Version() < spec.V1_5 && !c.Extends("SPV_KHR_physical_storage_buffer"):
		c.Errorf(in, "casting between a pointer and a vector needs SPIR-V v1.5 or the extension SPV_KHR_physical_storage_buffer")
	}
}

// narrowPointers holds the types that lead, through a pointer, to a number that is only for storage.
// The capabilities for storage give such a pointer to variables and access chains alone. A pointer
// that is announced is not followed, as compilers cast their buffer references freely.
var narrowPointers = check.Memo[map[stream.ID]bool]{Compute: func(c *check.Context) map[stream.ID]bool {
	narrow, announced := map[stream.ID]bool{}, map[stream.ID]bool{}
	for i := 0; i < len(c.Insts) && c.Insts[i].Opcode != spec.OpFunction; i++ {
		switch in := &c.Insts[i]; in.Opcode {
		case spec.OpTypeForwardPointer:
			announced[in.ID(0)] = true
		case spec.OpTypePointer:
			if !announced[in.Result] && (narrow[in.ID(1)] || c.HoldsStorageOnly(c.Type(in.ID(1)))) {
				narrow[in.Result] = true
			}
		case spec.OpTypeStruct, spec.OpTypeArray, spec.OpTypeRuntimeArray:
			if slices.ContainsFunc(in.Args, func(part uint32) bool { return narrow[stream.ID(part)] }) {
				narrow[in.Result] = true
			}
		}
	}
	return narrow
}}

func pointsToStorageOnly(c *check.Context, t stream.Type) bool {
	return c.Addressing == spec.AddressingModelPhysicalStorageBuffer64 && (*narrowPointers.Of(c))[t.Result]
}
