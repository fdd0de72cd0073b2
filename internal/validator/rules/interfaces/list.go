package interfaces

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

const mend = "; spv-opt --spirv-update-interface mends it"

// checkList returns the variables that an entry point lists and that have no fault so far, each once.
func checkList(c *check.Context, e *check.EntryPoint, listed map[stream.ID]bool) []*stream.Inst {
	variables := make([]*stream.Inst, 0, len(e.Interface))
	for _, id := range e.Interface {
		switch v := c.Def(id); {
		case !v.IsVariable() || storageOf(v) == spec.StorageClassFunction:
			c.Lackf(e.Inst, "the entry point %q lists %v, which is not a variable at module scope", e.Name, id)
		case listed[id]:
			if c.Version() >= spec.V1_4 || c.Vulkan() && c.Has(id, spec.DecorationBuiltIn) {
				c.Lackf(e.Inst, "the entry point %q lists %v twice"+mend, e.Name, id)
			}
		case !belongsInList(c, v):
			c.Lackf(e.Inst, "the entry point %q lists the %v variable %v, but before SPIR-V %v it may list only inputs and outputs"+mend, e.Name, storageOf(v), id, spec.V1_4)
		case !c.Faulty(v):
			variables = append(variables, v)
		}
		listed[id] = true
	}
	return variables
}

func belongsInList(c *check.Context, v *stream.Inst) bool {
	return c.Version() >= spec.V1_4 || isStageInterface(v)
}

func checkComplete(c *check.Context, e *check.EntryPoint, listed map[stream.ID]bool) {
	for _, v := range c.UsedGlobals(e) {
		if !listed[v.Result] && belongsInList(c, v) && storageOf(v) != spec.StorageClassFunction {
			c.Lackf(e.Inst, "the entry point %q uses %v, but does not list it"+mend, e.Name, v).Notef(v, "declared here")
		}
	}
}

// singles are the storage classes of which Vulkan allows an entry point one variable.
var singles = []struct {
	storage spec.StorageClass
	vuid    string
}{
	{spec.StorageClassIncomingRayPayloadKHR, "StandaloneSpirv-IncomingRayPayloadKHR-04700"},
	{spec.StorageClassHitAttributeKHR, "StandaloneSpirv-HitAttributeKHR-04702"},
	{spec.StorageClassIncomingCallableDataKHR, "StandaloneSpirv-IncomingCallableDataKHR-04706"},
}

func checkSingles(c *check.Context, e *check.EntryPoint, listed []*stream.Inst) {
	atMostOne := func(variables []*stream.Inst, storage spec.StorageClass) *check.Finding {
		first, second := firstTwo(variables, func(v *stream.Inst) bool { return storageOf(v) == storage })
		if second == nil {
			return nil
		}
		return c.Lackf(e.Inst, "the entry point %q may have one %v variable, but has %v and %v", e.Name, storage, first, second).Notef(second, "the second")
	}
	atMostOne(listed, spec.StorageClassTaskPayloadWorkgroupEXT)
	if !c.Vulkan() {
		return
	}
	for _, single := range singles {
		atMostOne(listed, single.storage).VUID(single.vuid)
	}
	if !c.Can(spec.CapabilityPushConstantBanksNV) {
		atMostOne(listed, spec.StorageClassPushConstant).VUID("StandaloneSpirv-OpVariable-06673")
		atMostOne(c.UsedGlobals(e), spec.StorageClassPushConstant).VUID("StandaloneSpirv-OpEntryPoint-06674")
	}
}

// firstTwo returns the first two variables that pass a test, or nil in their place.
func firstTwo(variables []*stream.Inst, test func(*stream.Inst) bool) (first, second *stream.Inst) {
	for _, v := range variables {
		if test(v) {
			if first != nil {
				return first, v
			}
			first = v
		}
	}
	return first, nil
}

func checkBuiltInBlocks(c *check.Context, e *check.EntryPoint, variables []*stream.Inst) {
	for _, storage := range [...]spec.StorageClass{spec.StorageClassInput, spec.StorageClassOutput} {
		first, second := firstTwo(variables, func(v *stream.Inst) bool { return storageOf(v) == storage && c.HasBuiltInMembers(c.DataType(v)) })
		if second != nil {
			c.Lackf(e.Inst, "the entry point %q may have one %v struct of built-ins, but has %v and %v", e.Name, storage, first, second).Notef(second, "the second")
		}
	}
}

var holdsBlock = check.Holds(func(c *check.Context, t stream.Type) bool { return c.Has(t.Result, spec.DecorationBlock) })

// checkWorkgroupBlocks judges the Workgroup variables that are blocks, which all share one storage.
func checkWorkgroupBlocks(c *check.Context, e *check.EntryPoint, variables []*stream.Inst) {
	isBlock := func(v *stream.Inst) bool {
		return storageOf(v) == spec.StorageClassWorkgroup && c.Has(c.DataType(v).Result, spec.DecorationBlock)
	}
	block, second := firstTwo(variables, isBlock)
	for _, v := range variables {
		switch untyped := v.Opcode == spec.OpUntypedVariableKHR; {
		case storageOf(v) != spec.StorageClassWorkgroup:
		case c.DataType(v).IsStruct() && !c.Can(spec.CapabilityWorkgroupMemoryExplicitLayoutKHR) && holdsBlock(c, c.DataType(v)):
			c.Errorf(v, "the Workgroup variable %v holds a Block, which needs the capability WorkgroupMemoryExplicitLayoutKHR", v)
		case isBlock(v) && second != nil && !untyped && !c.Has(v.Result, spec.DecorationAliased):
			c.Errorf(v, "%v shares its storage with the other Workgroup blocks of %q, so it must be decorated with Aliased", v, e.Name)
		case isBlock(v):
		case untyped && c.Can(spec.CapabilityShader):
			c.Errorf(v, "the untyped Workgroup variable %v must be a struct decorated with Block", v)
		case block != nil && c.Can(spec.CapabilityWorkgroupMemoryExplicitLayoutKHR):
			c.Errorf(v, "all Workgroup variables of %q must be blocks or none, and %v is not one", e.Name, v).Notef(block, "%v is a block", block)
		}
	}
}
