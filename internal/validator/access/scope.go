// Package access checks the operands that say how memory is reached: pointers, memory operands,
// scopes and memory semantics. The rules of several families call it. Each function reports at the instruction.
package access

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/env"
	"github.com/spvir/spvir/spec"
)

var (
	workgroupStages = []spec.ExecutionModel{
		spec.ExecutionModelGLCompute, spec.ExecutionModelTessellationControl,
		spec.ExecutionModelTaskEXT, spec.ExecutionModelMeshEXT, spec.ExecutionModelTaskNV, spec.ExecutionModelMeshNV,
	}
	// RayStages are the execution models of ray tracing.
	RayStages = []spec.ExecutionModel{
		spec.ExecutionModelRayGenerationKHR, spec.ExecutionModelIntersectionKHR, spec.ExecutionModelAnyHitKHR,
		spec.ExecutionModelClosestHitKHR, spec.ExecutionModelMissKHR, spec.ExecutionModelCallableKHR,
	}
)

// word returns the value of a scope or of semantics, if it is well made and specializing cannot change it.
func word(c *check.Context, in *stream.Inst, id stream.ID, what string) (value uint32, known bool) {
	if t := c.TypeOf(id); !t.IsInt() || t.Width() != 32 {
		c.Errorf(in, "the %s of %v must be a 32-bit integer, not %v", what, in.Opcode, t)
		return 0, false
	}
	wide, known := c.Integer(id)
	switch {
	case known || !c.Can(spec.CapabilityShader):
	case !c.Def(id).IsConstant():
		c.Errorf(in, "in a shader, the %s of %v must be a constant, but %v is not", what, in.Opcode, id)
	case !c.Can(spec.CapabilityCooperativeMatrixNV) && in.Opcode != spec.OpTypeCooperativeMatrixKHR:
		c.Errorf(in, "in a shader, the %s of %v cannot be a specialization constant, as %v is", what, in.Opcode, id)
	}
	return uint32(wide), known
}

// Scope checks what holds for a scope of any use, and returns its value if that is known.
func Scope(c *check.Context, in *stream.Inst, id stream.ID) (scope spec.Scope, known bool) {
	value, known := word(c, in, id, "scope")
	if known && spec.KindScope.Lookup(value) == nil {
		c.Errorf(in, "%v is %d, which is no scope", id, value)
		return 0, false
	}
	return spec.Scope(value), known
}

// ExecutionScope checks the scope of the invocations that run an instruction together.
func ExecutionScope(c *check.Context, in *stream.Inst, id stream.ID) {
	scope, known := Scope(c, in, id)
	if !known || scope == spec.ScopeSubgroup {
		return
	}
	rotates := in.Opcode == spec.OpGroupNonUniformRotateKHR
	switch {
	case rotates && c.Vulkan() || !rotates && in.Opcode.Instruction().Class == spec.ClassNonUniform:
		c.Errorf(in, "the execution scope of %v must be Subgroup, not %v", in.Opcode, scope).VUID("StandaloneSpirv-None-04642")
	case scope != spec.ScopeWorkgroup && (rotates || c.Vulkan()):
		c.Errorf(in, "the execution scope of %v must be Subgroup or Workgroup, not %v", in.Opcode, scope).VUID("StandaloneSpirv-None-04636")
	case c.Vulkan() && in.Opcode == spec.OpControlBarrier:
		c.OnlyIn(in, "OpControlBarrier with the execution scope Workgroup", workgroupStages...).VUID("StandaloneSpirv-OpControlBarrier-04682")
	case c.Vulkan():
		c.OnlyIn(in, "the execution scope Workgroup", workgroupStages...).VUID("StandaloneSpirv-None-04637")
	}
}

// MemoryScope checks the scope of the invocations for which an access is ordered, available or visible.
func MemoryScope(c *check.Context, in *stream.Inst, id stream.ID) {
	scope, known := Scope(c, in, id)
	switch {
	case !known:
	case scope == spec.ScopeQueueFamily && !c.Can(spec.CapabilityVulkanMemoryModel):
		c.Errorf(in, "the memory scope QueueFamily needs the capability VulkanMemoryModel")
	case scope == spec.ScopeDevice && c.Can(spec.CapabilityVulkanMemoryModel) && !c.Can(spec.CapabilityVulkanMemoryModelDeviceScope):
		c.Errorf(in, "in the Vulkan memory model, the memory scope Device needs the capability VulkanMemoryModelDeviceScope")
	case !c.Vulkan():
	case scope == spec.ScopeCrossDevice:
		c.Errorf(in, "Vulkan has no memory scope CrossDevice; the widest is Device").VUID("StandaloneSpirv-None-04638")
	case scope == spec.ScopeSubgroup && c.Env == env.Vulkan1_0 &&
		!c.Can(spec.CapabilitySubgroupBallotKHR, spec.CapabilitySubgroupVoteKHR, spec.CapabilityGroupNonUniform):
		c.Errorf(in, "in Vulkan 1.0, the memory scope Subgroup needs the capability SubgroupBallotKHR or SubgroupVoteKHR").
			VUID("StandaloneSpirv-SubgroupVoteKHR-07951")
	case scope == spec.ScopeShaderCallKHR:
		c.OnlyIn(in, "the memory scope ShaderCallKHR", RayStages...).VUID("StandaloneSpirv-None-04640")
	case scope == spec.ScopeWorkgroup:
		c.OnlyIn(in, "the memory scope Workgroup", workgroupStages...).VUID("StandaloneSpirv-None-07321")
		if e := c.RunIn(in, spec.ExecutionModelTessellationControl); e != nil && c.MemoryModel == spec.MemoryModelGLSL450 {
			c.Errorf(in, "in a TessellationControl shader, the memory scope Workgroup needs the Vulkan memory model").
				VUID("StandaloneSpirv-ExecutionModel-07320").Notef(e.Inst, "the entry point")
		}
	}
}
