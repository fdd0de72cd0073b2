// RUN: spv-opt %s | FileCheck %s
// RUN: spv-translate --serialize %s -o %t.spv
// RUN: spv-translate --deserialize %t.spv | FileCheck %s
// RUN: %if spirv-tools %{ spirv-val %t.spv %}

spirv.module Logical Vulkan requires #spirv.vce<v1.6, [Shader, Linkage, CooperativeMatrixKHR, VulkanMemoryModel], [SPV_KHR_cooperative_matrix]> attributes {spirv.keep_names} {
  spirv.func @accepted(%x: f32,
      %y: f32,
      %u: i32,
      %w: i32,
      %s: si32,
      %p: vector<2xf32>,
      %q: vector<3xf32>,
      %r: vector<3xf32>,
      %us: vector<2xi32>,
      %ss: vector<2xsi32>,
      %tile: !spirv.coopmatrix<16x8xf32, Subgroup, MatrixAcc>) "None" {
    // CHECK: %sum = spirv.FAdd %x, %y {no_contraction} : f32
    %sum = spirv.FAdd %x, %y {no_contraction} : f32
    // CHECK: %rest = spirv.FMod %q, %r : vector<3xf32>
    %rest = spirv.FMod %q, %r : vector<3xf32>
    // CHECK: %minus = spirv.FNegate %tile : !spirv.coopmatrix<16x8xf32, Subgroup, MatrixAcc>
    %minus = spirv.FNegate %tile : !spirv.coopmatrix<16x8xf32, Subgroup, MatrixAcc>
    // CHECK: %mixed = "spirv.ISub"(%u, %s) : (i32, si32) -> si32
    %mixed = "spirv.ISub"(%u, %s) : (i32, si32) -> si32
    // CHECK: %flipped = "spirv.SNegate"(%us) : (vector<2xi32>) -> vector<2xsi32>
    %flipped = "spirv.SNegate"(%us) : (vector<2xi32>) -> vector<2xsi32>
    // CHECK: %ratio = spirv.UDiv %u, %w : i32
    %ratio = spirv.UDiv %u, %w : i32
    // CHECK: %carried = spirv.IAddCarry %w, %u : !spirv.struct<(i32, i32)>
    %carried = spirv.IAddCarry %w, %u : !spirv.struct<(i32, i32)>
    // CHECK: %product = spirv.SMulExtended %ss, %ss : !spirv.struct<(vector<2xsi32>, vector<2xsi32>)>
    %product = spirv.SMulExtended %ss, %ss : !spirv.struct<(vector<2xsi32>, vector<2xsi32>)>
    // CHECK: %cosine = spirv.Dot %q, %r : vector<3xf32> -> f32
    %cosine = spirv.Dot %q, %r : vector<3xf32> -> f32
    // CHECK: %scaled = spirv.VectorTimesScalar %p, %y : (vector<2xf32>, f32) -> vector<2xf32>
    %scaled = spirv.VectorTimesScalar %p, %y : (vector<2xf32>, f32) -> vector<2xf32>
    spirv.Return
  }
}
