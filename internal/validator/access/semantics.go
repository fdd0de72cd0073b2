package access

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

const (
	acquires = spec.MemorySemanticsAcquire | spec.MemorySemanticsAcquireRelease
	releases = spec.MemorySemanticsRelease | spec.MemorySemanticsAcquireRelease
	orders   = acquires | releases | spec.MemorySemanticsSequentiallyConsistent

	vulkanMemories = spec.MemorySemanticsUniformMemory | spec.MemorySemanticsWorkgroupMemory |
		spec.MemorySemanticsImageMemory | spec.MemorySemanticsOutputMemory
	vulkanModelBits = spec.MemorySemanticsOutputMemory | spec.MemorySemanticsMakeAvailable |
		spec.MemorySemanticsMakeVisible | spec.MemorySemanticsVolatile
)

// asInVulkan reports whether Vulkan's rules of ordering apply, as they do wherever its memory model is used.
func asInVulkan(c *check.Context) bool { return c.Vulkan() || c.MemoryModel == spec.MemoryModelVulkan }

// Semantics checks an instruction's memory scope and the memory semantics that go with it.
func Semantics(c *check.Context, in *stream.Inst, scope, id stream.ID) {
	MemoryScope(c, in, scope)
	value, known := word(c, in, id, "memory semantics")
	if !known {
		return
	}
	s := spec.MemorySemantics(value)
	if fault, vuid := semanticsFault(c, in.Opcode, s); fault != "" {
		c.Errorf(in, "the memory semantics of %v (%v) %s", in.Opcode, s, fault).VUID(vuid)
	} else if within, known := c.Integer(scope); asInVulkan(c) && s&orders != 0 && known && spec.Scope(within) == spec.ScopeInvocation {
		c.Errorf(in, "the memory semantics of %v (%v) must be relaxed, as the scope is Invocation", in.Opcode, s).VUID("StandaloneSpirv-None-04641")
	}
}

func semanticsFault(c *check.Context, opcode spec.Opcode, s spec.MemorySemantics) (fault, vuid string) {
	const rule = "StandaloneSpirv-MemorySemantics-"
	order := s & orders
	switch {
	case s&spec.MemorySemanticsUniformMemory != 0 && !c.Can(spec.CapabilityShader):
		return "need the capability Shader", ""
	case s&vulkanModelBits != 0 && !c.Can(spec.CapabilityVulkanMemoryModel):
		return "need the capability VulkanMemoryModel", ""
	case order&(order-1) != 0:
		return "have more than one memory order", rule + "10865"
	case order == spec.MemorySemanticsSequentiallyConsistent && asInVulkan(c):
		return "cannot be sequentially consistent in Vulkan or its memory model; use AcquireRelease", rule + "10866"
	case order&acquires != 0 && (opcode == spec.OpAtomicStore || opcode == spec.OpAtomicFlagClear):
		return "cannot acquire, as it only writes", rule + "10867"
	case order&releases != 0 && opcode == spec.OpAtomicLoad:
		return "cannot release, as it only reads", rule + "10868"
	case asInVulkan(c) && order&acquires != 0 && opcode == spec.OpControlBarrierArriveEXT:
		return "cannot acquire; the wait does that", rule + "13556"
	case asInVulkan(c) && order&releases != 0 && opcode == spec.OpControlBarrierWaitEXT:
		return "cannot release; the arrival does that", rule + "13557"
	case asInVulkan(c) && order == 0 && opcode == spec.OpMemoryBarrier:
		return "need a memory order: Acquire, Release or AcquireRelease", rule + "10869"
	case asInVulkan(c) && order != 0 && s&vulkanMemories == 0:
		return "order no memory; add UniformMemory, WorkgroupMemory, ImageMemory or OutputMemory", rule + "10870"
	case asInVulkan(c) && order == 0 && s&vulkanMemories != 0:
		return "name memory but no order; add Acquire, Release or AcquireRelease", rule + "10871"
	case s&spec.MemorySemanticsMakeAvailable != 0 && order&releases == 0:
		return "need Release or AcquireRelease beside MakeAvailable", rule + "10872"
	case s&spec.MemorySemanticsMakeVisible != 0 && order&acquires == 0:
		return "need Acquire or AcquireRelease beside MakeVisible", rule + "10873"
	case s&spec.MemorySemanticsVolatile != 0 && opcode.Instruction().Class != spec.ClassAtomic:
		return "cannot be Volatile, which is for atomic instructions", rule + "10874"
	}
	return "", ""
}

// UnequalSemantics checks the semantics of a comparison that fails against those of one that succeeds.
func UnequalSemantics(c *check.Context, in *stream.Inst, scope, equalID, unequalID stream.ID) {
	const rule = "StandaloneSpirv-UnequalMemorySemantics-"
	Semantics(c, in, scope, unequalID)
	equalValue, knowsEqual := c.Integer(equalID)
	unequalValue, known := c.Integer(unequalID)
	equal, unequal := spec.MemorySemantics(equalValue), spec.MemorySemantics(unequalValue)
	var fault, vuid string
	switch extra := unequal &^ equal; {
	case unequal&releases != 0:
		fault, vuid = "cannot release, as nothing is written", rule+"10875"
	case !known || !knowsEqual:
	case extra&spec.MemorySemanticsSequentiallyConsistent != 0,
		extra&spec.MemorySemanticsAcquire != 0 && equal&orders == 0:
		fault, vuid = "have a stronger order than the equal ones", rule+"10876"
	case asInVulkan(c) && extra&vulkanMemories != 0:
		fault, vuid = "name memory that the equal ones do not", rule+"10877"
	case asInVulkan(c) && extra&spec.MemorySemanticsMakeVisible != 0:
		fault, vuid = "have MakeVisible, which the equal ones lack", rule+"10878"
	case (equal^unequal)&spec.MemorySemanticsVolatile != 0:
		fault, vuid = "must be Volatile just if the equal ones are", rule+"10879"
	}
	if fault != "" {
		c.Errorf(in, "the unequal memory semantics of %v (%v) %s", in.Opcode, unequal, fault).VUID(vuid)
	}
}
