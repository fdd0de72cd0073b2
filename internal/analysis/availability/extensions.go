package availability

import (
	"github.com/spvir/spvir/spec"
)

// The extensions that rules here name.
const (
	extAMDBallot       = "SPV_AMD_shader_ballot"
	extAMDInt16        = "SPV_AMD_gpu_shader_int16"
	extBFloat16        = "SPV_KHR_bfloat16"
	extNonSemantic     = "SPV_KHR_non_semantic_info"
	extPhysicalStorage = "SPV_KHR_physical_storage_buffer"
	extStorage8        = "SPV_KHR_8bit_storage"
	extStorage16       = "SPV_KHR_16bit_storage"
	extMemoryModel     = "SPV_KHR_vulkan_memory_model"
)

// coreExtensions gives the version that took each of these extensions in.
var coreExtensions = map[string]spec.Version{
	extStorage16:                           spec.V1_3,
	"SPV_KHR_device_group":                 spec.V1_3,
	"SPV_KHR_multiview":                    spec.V1_3,
	"SPV_KHR_shader_draw_parameters":       spec.V1_3,
	"SPV_KHR_storage_buffer_storage_class": spec.V1_3,
	"SPV_KHR_variable_pointers":            spec.V1_3,

	"SPV_GOOGLE_decorate_string":         spec.V1_4,
	"SPV_GOOGLE_hlsl_functionality1":     spec.V1_4,
	"SPV_KHR_float_controls":             spec.V1_4,
	"SPV_KHR_no_integer_wrap_decoration": spec.V1_4,

	extMemoryModel:                        spec.V1_5,
	extPhysicalStorage:                    spec.V1_5,
	extStorage8:                           spec.V1_5,
	"SPV_EXT_descriptor_indexing":         spec.V1_5,
	"SPV_EXT_physical_storage_buffer":     spec.V1_5,
	"SPV_EXT_shader_viewport_index_layer": spec.V1_5,

	extNonSemantic:                        spec.V1_6,
	"SPV_EXT_demote_to_helper_invocation": spec.V1_6,
	"SPV_KHR_integer_dot_product":         spec.V1_6,
	"SPV_KHR_terminate_invocation":        spec.V1_6,
}

// extensionSince returns the first version in which an extension may be declared, which the
// grammar does not say.
func extensionSince(extension string) (spec.Version, Force) {
	switch extension {
	case extMemoryModel, "SPV_QCOM_cooperative_matrix_conversion":
		return spec.V1_3, Enforced
	case "SPV_EXT_mesh_shader", "SPV_EXT_shader_invocation_reorder", "SPV_KHR_opacity_micromap",
		"SPV_KHR_workgroup_memory_explicit_layout", "SPV_NV_cluster_acceleration_structure", "SPV_NV_linear_swept_spheres",
		"SPV_NV_shader_invocation_reorder", "SPV_QCOM_image_processing", "SPV_QCOM_image_processing2":
		return spec.V1_4, Enforced
	case "SPV_KHR_float_controls2":
		return spec.V1_2, Advised
	case "SPV_KHR_cooperative_matrix", "SPV_KHR_quad_control", "SPV_KHR_subgroup_rotate", "SPV_KHR_subgroup_uniform_control_flow",
		"SPV_NV_cooperative_matrix", "SPV_NV_shader_subgroup_partitioned":
		return spec.V1_3, Advised
	case "SPV_KHR_ray_cull_mask", "SPV_KHR_ray_query", "SPV_KHR_ray_tracing", "SPV_NV_ray_tracing_motion_blur":
		return spec.V1_4, Advised
	}
	return spec.V1_0, Enforced
}
