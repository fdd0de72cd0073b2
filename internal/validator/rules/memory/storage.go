package memory

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/access"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

func checkVulkanStorage(c *check.Context, in *stream.Inst) {
	switch class := spec.StorageClass(in.Arg(0)); class {
	case spec.StorageClassCrossWorkgroup, spec.StorageClassGeneric, spec.StorageClassAtomicCounter,
		spec.StorageClassCodeSectionINTEL, spec.StorageClassDeviceOnlyALTERA, spec.StorageClassHostOnlyALTERA:
		if c.Vulkan() {
			c.Errorf(in, "Vulkan has no storage class %v", class).VUID("StandaloneSpirv-None-04643")
		}
	}
}

func checkUntypedStorage(c *check.Context, in *stream.Inst) {
	if !c.Vulkan() {
		return
	}
	var needed spec.Capability
	class := spec.StorageClass(in.Arg(0))
	switch class {
	case spec.StorageClassStorageBuffer, spec.StorageClassPhysicalStorageBuffer, spec.StorageClassUniform, spec.StorageClassPushConstant:
		return
	case spec.StorageClassWorkgroup:
		needed = spec.CapabilityWorkgroupMemoryExplicitLayoutKHR
	case spec.StorageClassUniformConstant, spec.StorageClassImage:
		needed = spec.CapabilityDescriptorHeapEXT
	default:
		c.Errorf(in, "in Vulkan, an untyped pointer cannot point into %v, which has no explicit layout", class).
			VUID("StandaloneSpirv-OpTypeUntypedPointerKHR-11417")
		return
	}
	if !c.Can(needed) {
		c.Errorf(in, "in Vulkan, an untyped pointer into %v needs the capability %v", class, needed)
	}
}

type stages = []spec.ExecutionModel

const (
	generation   = spec.ExecutionModelRayGenerationKHR
	intersection = spec.ExecutionModelIntersectionKHR
	anyHit       = spec.ExecutionModelAnyHitKHR
	closestHit   = spec.ExecutionModelClosestHitKHR
	miss         = spec.ExecutionModelMissKHR
	callable     = spec.ExecutionModelCallableKHR
	taskEXT      = spec.ExecutionModelTaskEXT
	meshEXT      = spec.ExecutionModelMeshEXT
	taskNV       = spec.ExecutionModelTaskNV
	meshNV       = spec.ExecutionModelMeshNV
)

// storageStages says which stages may use a storage class.
var storageStages = [...]struct {
	class      spec.StorageClass
	stages     stages
	vuid       string
	vulkanOnly bool
}{
	{spec.StorageClassOutput, stages{
		spec.ExecutionModelVertex, spec.ExecutionModelTessellationControl, spec.ExecutionModelTessellationEvaluation,
		spec.ExecutionModelGeometry, spec.ExecutionModelFragment, taskEXT, meshEXT, taskNV, meshNV,
	}, "StandaloneSpirv-None-04644", true},
	{spec.StorageClassWorkgroup, stages{spec.ExecutionModelGLCompute, taskEXT, meshEXT, taskNV, meshNV}, "StandaloneSpirv-None-04645", true},
	{spec.StorageClassTileImageEXT, stages{spec.ExecutionModelFragment}, "StandaloneSpirv-None-08720", true},
	{spec.StorageClassRayPayloadKHR, stages{generation, closestHit, miss}, "StandaloneSpirv-RayPayloadKHR-04698", false},
	{spec.StorageClassIncomingRayPayloadKHR, stages{anyHit, closestHit, miss}, "StandaloneSpirv-IncomingRayPayloadKHR-04699", false},
	{spec.StorageClassHitAttributeKHR, stages{intersection, anyHit, closestHit}, "StandaloneSpirv-HitAttributeKHR-04701", false},
	{spec.StorageClassCallableDataKHR, stages{generation, closestHit, miss, callable}, "StandaloneSpirv-CallableDataKHR-04704", false},
	{spec.StorageClassIncomingCallableDataKHR, stages{callable}, "StandaloneSpirv-IncomingCallableDataKHR-04705", false},
	{spec.StorageClassShaderRecordBufferKHR, access.RayStages, "StandaloneSpirv-ShaderRecordBufferKHR-07119", false},
	{spec.StorageClassHitObjectAttributeNV, stages{generation, closestHit, miss}, "", false},
	{spec.StorageClassHitObjectAttributeEXT, stages{generation, closestHit, miss}, "", false},
	{spec.StorageClassTaskPayloadWorkgroupEXT, stages{taskEXT, meshEXT}, "", false},
}

func checkStorageStages(c *check.Context) {
	for i := range c.Functions {
		f := &c.Functions[i]
		for _, variable := range f.Globals {
			for j := range storageStages {
				row := &storageStages[j]
				if row.class != spec.StorageClass(variable.Arg(0)) || row.vulkanOnly && !c.Vulkan() {
					continue
				}
				if e := c.RunOutside(f.Inst, row.stages...); e != nil {
					c.Errorf(variable, "the storage class %v is only for %s shaders, but the %v entry point %q uses %v",
						row.class, check.Or(row.stages), e.Model, e.Name, variable).VUID(row.vuid).Notef(f.Inst, "used in this function")
				}
			}
		}
	}
}

// checkWritable reports a write into what can only be read.
func checkWritable(c *check.Context, in *stream.Inst, pointer stream.ID) {
	switch class := c.TypeOf(pointer).Storage(); class {
	case spec.StorageClassUniformConstant, spec.StorageClassInput, spec.StorageClassPushConstant, spec.StorageClassShaderRecordBufferKHR:
		c.Errorf(in, "%v writes to %v, but the storage class %v is read-only", in.Opcode, access.Root(c, pointer), class)
	case spec.StorageClassHitAttributeKHR:
		if e := c.RunIn(in, anyHit, closestHit); e != nil {
			c.Errorf(in, "the storage class HitAttributeKHR is read-only in the %v entry point %q", e.Model, e.Name).
				VUID("StandaloneSpirv-HitAttributeKHR-04703").Notef(e.Inst, "the entry point")
		}
	case spec.StorageClassUniform:
		if root := access.Root(c, pointer); c.Vulkan() && root.IsVariable() && c.Has(c.Measures().Leaf(c.DataType(root)).Result, spec.DecorationBlock) {
			c.Errorf(in, "%v is a uniform block, which is read-only; a StorageBuffer can be written", root).
				VUID("StandaloneSpirv-Uniform-06925").Notef(root, "declared here")
		}
	}
}
