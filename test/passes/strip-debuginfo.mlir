// RUN: spv-opt --split-input-file --strip-debuginfo --mlir-print-debuginfo %s | FileCheck %s --implicit-check-not=secret

// CHECK:      spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], [SPV_KHR_non_semantic_info]> {
// CHECK-NEXT:   spirv.String "kernel_arg_type.main.int,"
// CHECK-NEXT:   @spirv_var_0 : !spirv.ptr<!spirv.struct<(f32)>, Private>
// CHECK-NEXT:   @spirv_var_1 : !spirv.ptr<!spirv.struct<#1, (f32)>, Private>
// CHECK-NEXT:   @spirv_var_2 {{.*}}linkage_name = "shared"{{.*}} : !spirv.ptr<!spirv.struct<#2, (f32)>, Private>
// CHECK-NEXT:   spirv.func @spirv_fn_0()
// CHECK:          spirv.DebugPrintf.DebugPrintf "x = %f"
// CHECK:        spirv.EntryPoint "GLCompute" @spirv_fn_0 as "main"
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], [SPV_KHR_non_semantic_info]> attributes {spirv.keep_names} {
  spirv.Source <GLSL>, 450, "secret.comp", "secret text"
  spirv.ModuleProcessed "secret flags"
  spirv.String "secret string"
  spirv.String "kernel_arg_type.main.int,"
  spirv.mlir.type {spirv.name = "secret_type"} : !spirv.sampler
  spirv.Shader.DebugSource @spirv_id_1("secret.comp")
  spirv.GlobalVariable @secret_a : !spirv.ptr<!spirv.struct<secret_A, (secret_member: f32)>, Private>
  spirv.GlobalVariable @b {spirv.name = "secret b"} : !spirv.ptr<!spirv.struct<secret_B, (f32)>, Private>
  spirv.GlobalVariable @secret_c {linkage_attributes = #spirv.linkage_attributes<linkage_name = "shared", linkage_type = <Export>>}
    : !spirv.ptr<!spirv.struct<(f32)>, Private>
  spirv.func @main() "None" {
    %0 = spirv.Constant 1.0 : f32
    spirv.Shader.DebugLine @spirv_id_1, 1 : i32, 1 : i32, 0 : i32, 0 : i32
    %secret_value = spirv.FNegate %0 : f32 loc("secret.comp":3:0)
    spirv.Branch ^secret_label(%secret_value : f32)
  ^secret_label(%secret_phi: f32):
    spirv.DebugPrintf.DebugPrintf "x = %f", %secret_phi : f32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
}

// -----

// The extension goes with its last user, and a struct that points to itself keeps a number.
// CHECK:      #spirv.vce<v1.5, [Shader, PhysicalStorageBufferAddresses], []>
// CHECK-NEXT:   !spirv.struct<#1, (!spirv.ptr<!spirv.struct<#1>, PhysicalStorageBuffer>)>
spirv.module PhysicalStorageBuffer64 GLSL450 requires #spirv.vce<v1.5, [Shader, PhysicalStorageBufferAddresses], [SPV_KHR_non_semantic_info]> {
  spirv.Shader.DebugSource @spirv_id_1("secret.comp")
  spirv.GlobalVariable @secret : !spirv.ptr<!spirv.struct<secret_Node, (!spirv.ptr<!spirv.struct<secret_Node>, PhysicalStorageBuffer>)>, Private>
}

// -----

// A module that cannot be serialized loses only its locations.
// CHECK:      spirv.func @plain
// CHECK-NEXT:   spirv.Return loc(#[[NOWHERE:.*]])
// CHECK:      #[[NOWHERE]] = loc(unknown)
spirv.module Logical GLSL450 {
  spirv.func @plain() "None" {
    spirv.Return loc("secret.mlir":1:2)
  }
}
