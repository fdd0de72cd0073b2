package group

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/access"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

// registerUniform adds the instructions that all invocations of a group must reach, and their like.
func registerUniform(t *check.Table) {
	t.On(scoped(shape.Bool, shape.Bool), spec.OpGroupAll, spec.OpGroupAny)
	t.On(scoped(values, same, shape.Int.OrVector(2, 3)), spec.OpGroupBroadcast)
	t.On(scoped(ints, shape.Skip, same), spec.OpGroupIAdd, spec.OpGroupUMin, spec.OpGroupSMin, spec.OpGroupUMax, spec.OpGroupSMax,
		spec.OpGroupIMulKHR, spec.OpGroupBitwiseAndKHR, spec.OpGroupBitwiseOrKHR, spec.OpGroupBitwiseXorKHR,
		spec.OpGroupIAddNonUniformAMD, spec.OpGroupUMinNonUniformAMD, spec.OpGroupSMinNonUniformAMD,
		spec.OpGroupUMaxNonUniformAMD, spec.OpGroupSMaxNonUniformAMD)
	t.On(scoped(floats, shape.Skip, same), spec.OpGroupFAdd, spec.OpGroupFMin, spec.OpGroupFMax, spec.OpGroupFMulKHR,
		spec.OpGroupFAddNonUniformAMD, spec.OpGroupFMinNonUniformAMD, spec.OpGroupFMaxNonUniformAMD)
	t.On(scoped(bools, shape.Skip, same), spec.OpGroupLogicalAndKHR, spec.OpGroupLogicalOrKHR, spec.OpGroupLogicalXorKHR)

	copied := shape.PointerTo(numbers).In(spec.StorageClassWorkgroup, spec.StorageClassCrossWorkgroup)
	t.On(scoped(event, copied, copied, size, size, event), spec.OpGroupAsyncCopy)
	t.On(scoped(event, copied, copied, shape.Int, size, size, event), spec.OpUntypedGroupAsyncCopyKHR)
	t.On(scoped(shape.Any, shape.I32, shape.PointerTo(event)), spec.OpGroupWaitEvents)
	t.On(checkTypedPointers, spec.OpGroupWaitEvents, spec.OpGroupAsyncCopy)
	t.On(checkAsyncCopy, spec.OpGroupAsyncCopy, spec.OpUntypedGroupAsyncCopyKHR)

	t.On(shape.Signature(shape.Either(shape.Unsigned.Bits(64), shape.U32.Vector(2))), spec.OpReadClockKHR)
	t.On(checkClockScope, spec.OpReadClockKHR)
}

func checkAsyncCopy(c *check.Context, in *stream.Inst) {
	to, from := c.TypeOf(in.ID(1)), c.TypeOf(in.ID(2))
	if to.Storage() == from.Storage() {
		c.Errorf(in, "%v copies between Workgroup and CrossWorkgroup, not within %v", in.Opcode, to.Storage())
	} else if to.Pointee() != from.Pointee() && in.Opcode == spec.OpGroupAsyncCopy {
		c.Errorf(in, "the destination points to %v, but the source to %v", to.Pointee(), from.Pointee())
	}
	count, address := shape.Slot(3), shape.I32
	if in.Opcode == spec.OpUntypedGroupAsyncCopyKHR {
		count++
	}
	if c.Addressing == spec.AddressingModelPhysical64 {
		address = shape.Int.Bits(64)
	}
	shape.Expect(c, in, count, address)
	shape.Expect(c, in, count+1, address)
}

func checkClockScope(c *check.Context, in *stream.Inst) {
	switch scope, known := access.Scope(c, in, in.ID(0)); {
	case !known || scope == spec.ScopeSubgroup || scope == spec.ScopeDevice:
	case c.Vulkan():
		c.Errorf(in, "in Vulkan, the scope of a clock must be Subgroup or Device, not %v", scope).VUID("StandaloneSpirv-OpReadClockKHR-04652")
	case c.Env.IsOpenCL() && scope != spec.ScopeWorkgroup:
		c.Errorf(in, "in OpenCL, the scope of a clock must be Subgroup, Workgroup or Device, not %v", scope)
	}
}
