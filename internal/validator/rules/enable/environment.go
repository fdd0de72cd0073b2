package enable

import (
	"slices"
	"strings"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/env"
	"github.com/spvir/spvir/spec"
)

// An admission lists the capabilities that an API takes, from one of its versions on, without their extensions.
type admission struct {
	since        env.Env
	capabilities []spec.Capability
}

var vulkanTakes = []admission{
	{env.Vulkan1_0, []spec.Capability{
		spec.CapabilityMatrix, spec.CapabilityShader, spec.CapabilityGeometry, spec.CapabilityTessellation, spec.CapabilityFloat16,
		spec.CapabilityFloat64, spec.CapabilityInt8, spec.CapabilityInt16, spec.CapabilityInt64, spec.CapabilityInt64Atomics,
		spec.CapabilityTessellationPointSize, spec.CapabilityGeometryPointSize, spec.CapabilityImageGatherExtended,
		spec.CapabilityStorageImageMultisample, spec.CapabilityUniformBufferArrayDynamicIndexing,
		spec.CapabilitySampledImageArrayDynamicIndexing, spec.CapabilityStorageBufferArrayDynamicIndexing,
		spec.CapabilityStorageImageArrayDynamicIndexing, spec.CapabilityClipDistance, spec.CapabilityCullDistance,
		spec.CapabilityImageCubeArray, spec.CapabilitySampleRateShading, spec.CapabilityInputAttachment, spec.CapabilitySparseResidency,
		spec.CapabilityMinLod, spec.CapabilitySampled1D, spec.CapabilityImage1D, spec.CapabilitySampledCubeArray, spec.CapabilitySampledBuffer,
		spec.CapabilityImageBuffer, spec.CapabilityImageMSArray, spec.CapabilityStorageImageExtendedFormats, spec.CapabilityImageQuery,
		spec.CapabilityDerivativeControl, spec.CapabilityInterpolationFunction, spec.CapabilityTransformFeedback, spec.CapabilityGeometryStreams,
		spec.CapabilityStorageImageReadWithoutFormat, spec.CapabilityStorageImageWriteWithoutFormat, spec.CapabilityMultiViewport,
	}},
	{env.Vulkan1_1, []spec.Capability{
		spec.CapabilityGroupNonUniform, spec.CapabilityGroupNonUniformVote, spec.CapabilityGroupNonUniformArithmetic,
		spec.CapabilityGroupNonUniformBallot, spec.CapabilityGroupNonUniformShuffle, spec.CapabilityGroupNonUniformShuffleRelative,
		spec.CapabilityGroupNonUniformClustered, spec.CapabilityGroupNonUniformQuad, spec.CapabilityDrawParameters,
		spec.CapabilityStorageBuffer16BitAccess, spec.CapabilityUniformAndStorageBuffer16BitAccess, spec.CapabilityStoragePushConstant16,
		spec.CapabilityStorageInputOutput16, spec.CapabilityDeviceGroup, spec.CapabilityMultiView,
		spec.CapabilityVariablePointersStorageBuffer, spec.CapabilityVariablePointers,
	}},
	{env.Vulkan1_2, []spec.Capability{
		spec.CapabilityShaderLayer, spec.CapabilityShaderViewportIndex, spec.CapabilityStorageBuffer8BitAccess,
		spec.CapabilityUniformAndStorageBuffer8BitAccess, spec.CapabilityStoragePushConstant8, spec.CapabilityDenormPreserve,
		spec.CapabilityDenormFlushToZero, spec.CapabilitySignedZeroInfNanPreserve, spec.CapabilityRoundingModeRTE, spec.CapabilityRoundingModeRTZ,
		spec.CapabilityShaderNonUniform, spec.CapabilityRuntimeDescriptorArray, spec.CapabilityInputAttachmentArrayDynamicIndexing,
		spec.CapabilityUniformTexelBufferArrayDynamicIndexing, spec.CapabilityStorageTexelBufferArrayDynamicIndexing,
		spec.CapabilityUniformBufferArrayNonUniformIndexing, spec.CapabilitySampledImageArrayNonUniformIndexing,
		spec.CapabilityStorageBufferArrayNonUniformIndexing, spec.CapabilityStorageImageArrayNonUniformIndexing,
		spec.CapabilityInputAttachmentArrayNonUniformIndexing, spec.CapabilityUniformTexelBufferArrayNonUniformIndexing,
		spec.CapabilityStorageTexelBufferArrayNonUniformIndexing, spec.CapabilityVulkanMemoryModel,
		spec.CapabilityVulkanMemoryModelDeviceScope, spec.CapabilityPhysicalStorageBufferAddresses,
	}},
	{env.Vulkan1_3, []spec.Capability{
		spec.CapabilityDemoteToHelperInvocation, spec.CapabilityDotProductInputAll, spec.CapabilityDotProductInput4x8Bit,
		spec.CapabilityDotProductInput4x8BitPacked, spec.CapabilityDotProduct,
	}},
	{env.Vulkan1_4, []spec.Capability{spec.CapabilityFloatControls2}},
}

var openCLTakes = []admission{
	{env.OpenCL1_2Embedded, []spec.Capability{
		spec.CapabilityAddresses, spec.CapabilityLinkage, spec.CapabilityKernel, spec.CapabilityVector16, spec.CapabilityFloat16Buffer,
		spec.CapabilityFloat16, spec.CapabilityFloat64, spec.CapabilityInt8, spec.CapabilityInt16, spec.CapabilityImageBasic,
	}},
	{env.OpenCL2_0Embedded, []spec.Capability{spec.CapabilityPipes, spec.CapabilityGroups, spec.CapabilityDeviceEnqueue, spec.CapabilityGenericPointer}},
	{env.OpenCL2_2Embedded, []spec.Capability{spec.CapabilitySubgroupDispatch, spec.CapabilityPipeStorage}},
}

// openCLImagesTake lists what a device with images takes too.
var openCLImagesTake = []admission{
	{env.OpenCL1_2Embedded, []spec.Capability{
		spec.CapabilityLiteralSampler, spec.CapabilitySampled1D, spec.CapabilityImage1D, spec.CapabilitySampledBuffer, spec.CapabilityImageBuffer,
	}},
	{env.OpenCL2_0Embedded, []spec.Capability{spec.CapabilityImageReadWrite}},
}

// firstToTake returns the oldest environment that takes a capability, or env.Universal if none does.
func firstToTake(admissions []admission, capability spec.Capability) env.Env {
	for _, a := range admissions {
		if slices.Contains(a.capabilities, capability) {
			return a.since
		}
	}
	return env.Universal
}

func checkCapability(c *check.Context, in *stream.Inst) {
	capability, since := spec.Capability(in.Arg(0)), env.Universal
	enumerant := spec.KindCapability.Lookup(in.Arg(0))
	needs := &enumerant.Availability
	switch {
	case c.Extends(needs.Extensions...) || !inVersion(c, needs): // Observe reports the latter
		return
	case c.Env == env.Vulkan1_1SPIRV1_4: // it names an extension of Vulkan, whose devices differ; spirv-val judges none either
		return
	case c.Vulkan():
		since = firstToTake(vulkanTakes, capability)
	case !c.Env.IsOpenCL() || capability == spec.CapabilityInt64 && !c.Env.IsEmbedded():
		return
	default:
		if since = firstToTake(openCLTakes, capability); since == env.Universal && c.Can(spec.CapabilityImageBasic) {
			since = firstToTake(openCLImagesTake, capability)
		}
	}
	if since != env.Universal && since <= c.Env {
		return
	}
	mend := ""
	if len(needs.Extensions) > 0 {
		mend = " without the extension " + check.Or(needs.Extensions)
	}
	if since != env.Universal {
		mend += "; " + strings.TrimSuffix(since.String(), "embedded") + " does"
	}
	c.Errorf(in, "%v does not take the capability %s%s", c.Env, enumerant.GrammarName(), mend)
}

// extensionNeeds gives the version that an extension builds on.
var extensionNeeds = map[string]spec.Version{
	"SPV_KHR_vulkan_memory_model":              spec.V1_3,
	"SPV_QCOM_cooperative_matrix_conversion":   spec.V1_3,
	"SPV_EXT_mesh_shader":                      spec.V1_4,
	"SPV_EXT_shader_invocation_reorder":        spec.V1_4,
	"SPV_KHR_opacity_micromap":                 spec.V1_4,
	"SPV_KHR_workgroup_memory_explicit_layout": spec.V1_4,
	"SPV_NV_cluster_acceleration_structure":    spec.V1_4,
	"SPV_NV_linear_swept_spheres":              spec.V1_4,
	"SPV_NV_shader_invocation_reorder":         spec.V1_4,
	"SPV_QCOM_image_processing":                spec.V1_4,
	"SPV_QCOM_image_processing2":               spec.V1_4,
}

func checkExtension(c *check.Context, in *stream.Inst) {
	if name, _ := in.String(0); c.Version() < extensionNeeds[name] {
		c.Errorf(in, "the extension %s needs SPIR-V %v, and the module is %v", name, extensionNeeds[name], c.Version())
	}
}

func checkModels(c *check.Context, in *stream.Inst) {
	physical := c.Addressing == spec.AddressingModelPhysical32 || c.Addressing == spec.AddressingModelPhysical64
	switch {
	case c.Vulkan() && physical:
		c.Lackf(in, "Vulkan's addressing model is Logical or PhysicalStorageBuffer64, not %v", c.Addressing).VUID("StandaloneSpirv-None-04635")
	case c.Env.IsOpenCL() && !physical:
		c.Lackf(in, "OpenCL's addressing model is Physical32 or Physical64, not %v", c.Addressing)
	}
	switch {
	case c.Env.IsOpenCL() && c.MemoryModel != spec.MemoryModelOpenCL:
		c.Errorf(in, "OpenCL's memory model is OpenCL, not %v", c.MemoryModel)
	case c.MemoryModel == spec.MemoryModelVulkan:
	case c.Can(spec.CapabilityVulkanMemoryModel):
		c.Errorf(in, "with the capability VulkanMemoryModel, the memory model must be Vulkan, not %v", c.MemoryModel)
	case c.Can(spec.CapabilityShader) && c.Can(spec.CapabilityCooperativeMatrixKHR):
		c.Errorf(in, "shaders with the capability CooperativeMatrixKHR need the Vulkan memory model, and the capability VulkanMemoryModel")
	}
}
