package group

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

// registerQueues adds the instructions by which a kernel starts others.
func registerQueues(t *check.Table) {
	sign, none, i32 := shape.Signature, shape.Any, shape.I32
	queue, event := shape.Of(spec.OpTypeQueue), shape.Of(spec.OpTypeDeviceEvent)
	ranges := shape.Of(spec.OpTypeStruct)

	t.On(sign(queue), spec.OpGetDefaultQueue)
	t.On(sign(event), spec.OpCreateUserEvent)
	t.On(sign(shape.Bool, event, i32), spec.OpRetainEvent, spec.OpReleaseEvent, spec.OpIsValidEvent, spec.OpSetUserEventStatus)
	t.On(sign(none, event, i32, shape.Pointer.In(spec.StorageClassCrossWorkgroup)), spec.OpCaptureEventProfilingInfo)
	t.On(sign(i32, queue, i32, shape.PointerTo(event), shape.PointerTo(event)), spec.OpEnqueueMarker)
	t.On(sign(ranges), spec.OpBuildNDRange)

	t.On(invokeAt(6), spec.OpEnqueueKernel)
	t.On(invokeAt(1), spec.OpGetKernelNDrangeSubGroupCount, spec.OpGetKernelNDrangeMaxSubGroupSize, spec.OpGetKernelLocalSizeForSubgroupCount)
	t.On(invokeAt(0), spec.OpGetKernelWorkGroupSize, spec.OpGetKernelPreferredWorkGroupSizeMultiple, spec.OpGetKernelMaxNumSubgroups)
}

// invokeAt returns the rule for an instruction that names a function at a place in Args, and gives a number.
func invokeAt(at int) check.Rule {
	return func(c *check.Context, in *stream.Inst) {
		if c.Function(in.ID(at)) == nil {
			c.Errorf(in, "%v must invoke a function, but %v is none", in.Opcode, in.ID(at))
		}
		shape.Expect(c, in, shape.Result, shape.Int)
	}
}
