// RUN: spv-opt --split-input-file --verify-diagnostics --spirv-update-vce %s | FileCheck %s

// Without a target, the module's own requires is the limit.
// CHECK: requires #spirv.vce<v1.0, [Float64, Shader, Linkage, Matrix], []>
spirv.module Logical GLSL450 requires #spirv.vce<v1.5, [Shader, Linkage, Int64, Float64, Geometry], [SPV_KHR_multiview]> {
  spirv.GlobalVariable @sum : !spirv.ptr<f64, Private>
}

// -----

// Built-ins, decorations, execution modes and image operands count.
// CHECK: requires #spirv.vce<v1.0, [Shader, DenormPreserve, DrawParameters, SampleRateShading, MinLod, Matrix], [SPV_KHR_float_controls, SPV_KHR_shader_draw_parameters]>
spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.5, [Shader, DrawParameters, SampleRateShading, MinLod, DenormPreserve, Int8], []>, #spirv.resource_limits<>>} {
  spirv.GlobalVariable @base built_in("BaseVertex") : !spirv.ptr<i32, Input>
  spirv.GlobalVariable @tint {sample} : !spirv.ptr<f32, Input>
  spirv.func @fetch(%texture: !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>,
                    %at: vector<2xf32>, %level: f32) "None" {
    %0 = spirv.ImageSampleImplicitLod %texture, %at ["MinLod"], %level
      : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, vector<2xf32>, f32 -> vector<4xf32>
    spirv.Return
  }
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main, @base, @tint
  spirv.ExecutionMode @main "DenormPreserve", 32
}

// -----

// A distance counts only where its member is reached.
// CHECK: requires #spirv.vce<v1.0, [Shader, CullDistance, Matrix], []>
!vertex = !spirv.ptr<!spirv.struct<(!spirv.array<1 x f32> [BuiltIn=3], !spirv.array<1 x f32> [BuiltIn=4]), Block>, Output>
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, ClipDistance, CullDistance], []> {
  spirv.GlobalVariable @out : !vertex
  spirv.func @main() "None" {
    %0 = spirv.mlir.addressof @out : !vertex
    %1 = spirv.Constant 1 : i32
    %2 = spirv.AccessChain %0[%1] : !vertex, i32 -> !spirv.ptr<!spirv.array<1 x f32>, Output>
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main, @out
}

// -----

// What may be needed stays, and an unknown extension keeps the version.
// CHECK: requires #spirv.vce<v1.2, [Shader, Linkage, VariablePointers, StorageImageWriteWithoutFormat, Matrix, VariablePointersStorageBuffer], ["SPV_ACME_new", SPV_KHR_variable_pointers]>
spirv.module Logical GLSL450 requires #spirv.vce<v1.2, [Shader, Linkage, VariablePointers, StorageImageWriteWithoutFormat],
    [SPV_KHR_variable_pointers, "SPV_ACME_new"]> {
}

// -----

// Before v1.4 this interface would be invalid.
// CHECK: requires #spirv.vce<v1.4, [Shader, Matrix], []>
spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader], []> {
  spirv.GlobalVariable @scratch : !spirv.ptr<f32, Private>
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main, @scratch
}

// -----

// Before v1.3 a vertex stage has no barriers.
// CHECK: requires #spirv.vce<v1.3, [Shader, Matrix], []>
spirv.module Logical GLSL450 requires #spirv.vce<v1.5, [Shader], []> {
  spirv.func @main() "None" {
    spirv.ControlBarrier <Workgroup>, <Workgroup>, <None>
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main
}

// -----

// MLIR's version for this memory model is v1.5, and from v1.4 on the interface is longer.
// CHECK: requires #spirv.vce<v1.5, [Shader, VulkanMemoryModel, Matrix], [SPV_KHR_vulkan_memory_model]>
// CHECK: spirv.EntryPoint "Vertex" @main, @scratch
spirv.module Logical Vulkan attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Shader, VulkanMemoryModel], []>, #spirv.resource_limits<>>} {
  spirv.GlobalVariable @scratch : !spirv.ptr<f32, Private>
  spirv.func @main() "None" {
    %0 = spirv.mlir.addressof @scratch : !spirv.ptr<f32, Private>
    %1 = spirv.Load "Private" %0 : f32
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main
}

// -----

// BufferBlock ends with v1.3, where the extension does.
// CHECK: requires #spirv.vce<v1.3, [Shader, VulkanMemoryModel, Matrix], [SPV_KHR_vulkan_memory_model]>
spirv.module Logical Vulkan attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Shader, VulkanMemoryModel], []>, #spirv.resource_limits<>>} {
  spirv.GlobalVariable @old : !spirv.ptr<!spirv.struct<(f32 [0]), BufferBlock>, Uniform>
}

// -----

spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Shader], []>, #spirv.resource_limits<>>} {
  spirv.GlobalVariable @old : !spirv.ptr<!spirv.struct<(f32 [0]), BufferBlock>, Uniform>
  // expected-error @+1 {{NonWritable on a Function or Private variable requires min version v1.4 but Decoration BufferBlock is allowed only up to v1.3}}
  spirv.GlobalVariable @table {non_writable} : !spirv.ptr<f32, Private>
}

// -----

spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Shader], []>, #spirv.resource_limits<>>} {
  // expected-error @+1 {{'spirv.GlobalVariable' requires at least one capability in [Int64] but none allowed in target environment}}
  spirv.GlobalVariable @wide : !spirv.ptr<i64, Private>
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  // expected-error @+1 {{BuiltIn ViewIndex requires at least one capability in [MultiView] but none allowed in the module's 'requires'}}
  spirv.GlobalVariable @view built_in("ViewIndex") : !spirv.ptr<i32, Input>
}

// -----

// expected-error @+1 {{missing 'spirv.target_env' attribute}}
spirv.module Logical GLSL450 {
}
