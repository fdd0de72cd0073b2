// Package ray checks ray tracing, ray queries and hit objects. Their many instructions share a few
// kinds of operands and results, which the grammar names alike, so the rules go by those names.
package ray

import (
	"strings"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

// Register adds the family's rules.
func Register(t *check.Table) {
	tracing := check.Stages(spec.ExecutionModelRayGenerationKHR, spec.ExecutionModelClosestHitKHR, spec.ExecutionModelMissKHR)
	for i := range spec.Instructions() {
		inst := &spec.Instructions()[i]
		switch name := inst.Name; {
		case strings.HasPrefix(name, "RayQuery"), strings.HasPrefix(name, "FetchMicroTriangle"):
			t.On(checkSignature, inst.Opcode)
		case strings.HasPrefix(name, "Reorder"), strings.HasPrefix(name, "HitObject") && strings.Contains(name, "Reorder"):
			t.On(checkSignature, inst.Opcode)
			t.On(checkHint, inst.Opcode)
			t.On(checkRepacking, inst.Opcode)
			t.On(check.Stages(spec.ExecutionModelRayGenerationKHR), inst.Opcode)
		case strings.HasPrefix(name, "HitObject"), strings.HasPrefix(name, "Trace"):
			t.On(checkSignature, inst.Opcode)
			t.On(tracing, inst.Opcode)
		}
	}
	t.On(checkSignature, spec.OpExecuteCallableKHR, spec.OpExecuteCallableNV, spec.OpReportIntersectionKHR)
	t.On(check.Stages(spec.ExecutionModelRayGenerationKHR, spec.ExecutionModelClosestHitKHR, spec.ExecutionModelMissKHR, spec.ExecutionModelCallableKHR),
		spec.OpExecuteCallableKHR, spec.OpExecuteCallableNV)
	t.On(checkRepacking, spec.OpTraceRayKHR, spec.OpTraceRayMotionNV, spec.OpHitObjectTraceRayEXT, spec.OpHitObjectTraceRayMotionEXT,
		spec.OpReportIntersectionKHR, spec.OpExecuteCallableKHR)
	t.On(flagsAt(1), spec.OpTraceRayKHR)
	t.On(flagsAt(2), spec.OpRayQueryInitializeKHR)
	t.On(check.Stages(spec.ExecutionModelIntersectionKHR), spec.OpReportIntersectionKHR)
	t.On(check.Stages(spec.ExecutionModelAnyHitKHR), spec.OpIgnoreIntersectionKHR, spec.OpTerminateRayKHR, spec.OpIgnoreIntersectionNV, spec.OpTerminateRayNV)
	t.On(shape.Signature(structure, shape.Either(shape.Int.Bits(64), shape.I32.Vector(2))), spec.OpConvertUToAccelerationStructureKHR)
}

// flagsAt asks for the capability of the one ray flag that needs more than ray tracing itself.
func flagsAt(operand int) check.Rule {
	const forceOpacityMicromap2State = 1 << 10
	return func(c *check.Context, in *stream.Inst) {
		if flags, _ := c.Integer(in.ID(operand)); flags&forceOpacityMicromap2State != 0 && !c.Can(spec.CapabilityRayTracingOpacityMicromapKHR) {
			c.Lackf(in, "the ray flag ForceOpacityMicromap2StateKHR needs the capability RayTracingOpacityMicromapKHR")
		}
	}
}

func checkHint(c *check.Context, in *stream.Inst) {
	if len(in.Args) == len(in.Opcode.Instruction().Operands)-1 {
		c.Errorf(in, "the hint of %v needs its number of bits", in.Opcode)
	}
}

var reconverging = check.Memo[[]*check.EntryPoint]{Compute: func(c *check.Context) []*check.EntryPoint {
	return c.Reach(func(e *check.EntryPoint) bool { return e.Mode(spec.ExecutionModeMaximallyReconvergesKHR) != nil })
}}

// checkRepacking is for the instructions after which an invocation may be in another subgroup.
func checkRepacking(c *check.Context, in *stream.Inst) {
	if e := (*reconverging.Of(c))[c.FunctionOf(in).Number]; e != nil {
		c.Errorf(in, "%v may regroup invocations, so the entry point %q cannot have MaximallyReconvergesKHR", in.Opcode, e.Name).
			VUID("RuntimeSpirv-MaximallyReconvergesKHR-09565").Notef(e.Mode(spec.ExecutionModeMaximallyReconvergesKHR), "the execution mode")
	}
}
