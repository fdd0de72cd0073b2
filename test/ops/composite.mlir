// RUN: spv-opt %s | FileCheck %s
// RUN: spv-translate --serialize %s -o %t.spv
// RUN: spv-translate --deserialize %t.spv | FileCheck %s
// RUN: %if spirv-tools %{ spirv-val %t.spv %}

spirv.module Logical Vulkan requires #spirv.vce<v1.6, [Shader, Linkage, CooperativeMatrixKHR, VulkanMemoryModel], [SPV_KHR_cooperative_matrix]> attributes {spirv.keep_names} {
  spirv.SpecConstant @count = 6 : i32
  spirv.func @accepted(%x: f32,
      %y: f32,
      %z: f32,
      %u: i32,
      %s: si32,
      %p: vector<2xf32>,
      %q: vector<3xf32>,
      %tall: !spirv.matrix<2 x vector<3xf32>>,
      %row: !spirv.array<@count x f32>,
      %packed: !spirv.struct<(f32 [0], i32 [4])>) "None" {
    // CHECK: %joined = spirv.CompositeConstruct %x, %p, %y : (f32, vector<2xf32>, f32) -> vector<4xf32>
    %joined = spirv.CompositeConstruct %x, %p, %y : (f32, vector<2xf32>, f32) -> vector<4xf32>
    // CHECK: %filled = spirv.CompositeConstruct %z : (f32) -> !spirv.coopmatrix<16x8xf32, Subgroup, MatrixAcc>
    %filled = spirv.CompositeConstruct %z : (f32) -> !spirv.coopmatrix<16x8xf32, Subgroup, MatrixAcc>
    // CHECK: %cell = spirv.CompositeExtract %tall[1 : i32, 2 : i32] {relaxed_precision} : !spirv.matrix<2 x vector<3xf32>>
    %cell = spirv.CompositeExtract %tall[1 : i32, 2 : i32] {relaxed_precision} : !spirv.matrix<2 x vector<3xf32>>
    // CHECK: %late = spirv.CompositeExtract %row[5 : i32] : !spirv.array<@count x f32>
    %late = spirv.CompositeExtract %row[5 : i32] : !spirv.array<@count x f32>
    // CHECK: %changed = spirv.CompositeInsert %q, %tall[0 : i32] : vector<3xf32> into !spirv.matrix<2 x vector<3xf32>>
    %changed = spirv.CompositeInsert %q, %tall[0 : i32] : vector<3xf32> into !spirv.matrix<2 x vector<3xf32>>
    // CHECK: %picked = spirv.VectorExtractDynamic %q[%s] : vector<3xf32>, si32
    %picked = spirv.VectorExtractDynamic %q[%s] : vector<3xf32>, si32
    // CHECK: %put = spirv.VectorInsertDynamic %x, %p[%u] : vector<2xf32>, i32
    %put = spirv.VectorInsertDynamic %x, %p[%u] : vector<2xf32>, i32
    // CHECK: %shuffled = spirv.VectorShuffle [4 : i32, -1 : i32, 0 : i32] %p, %q : vector<2xf32>, vector<3xf32> -> vector<3xf32>
    %shuffled = spirv.VectorShuffle [4 : i32, -1 : i32, 0 : i32] %p, %q : vector<2xf32>, vector<3xf32> -> vector<3xf32>
    // CHECK: %copy = spirv.CopyObject %u : i32
    %copy = spirv.CopyObject %u : i32
    // CHECK: %loose = spirv.CopyLogical %packed : !spirv.struct<(f32 [0], i32 [4])> to !spirv.struct<(f32, i32)>
    %loose = spirv.CopyLogical %packed : !spirv.struct<(f32 [0], i32 [4])> to !spirv.struct<(f32, i32)>
    spirv.Return
  }
}
