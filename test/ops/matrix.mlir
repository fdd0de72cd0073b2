// RUN: spv-opt %s | FileCheck %s
// RUN: spv-translate --serialize %s -o %t.spv
// RUN: spv-translate --deserialize %t.spv | FileCheck %s
// RUN: %if spirv-tools %{ spirv-val %t.spv %}

spirv.module Logical Vulkan requires #spirv.vce<v1.6, [Shader, Linkage, CooperativeMatrixKHR, VulkanMemoryModel], [SPV_KHR_cooperative_matrix]> attributes {spirv.keep_names} {
  spirv.func @accepted(%x: f32,
      %u: i32,
      %p: vector<2xf32>,
      %q: vector<3xf32>,
      %counts: !spirv.coopmatrix<16x8xi32, Subgroup, MatrixAcc>,
      %tall: !spirv.matrix<2 x vector<3xf32>>,
      %wide: !spirv.matrix<3 x vector<2xf32>>) "None" {
    // CHECK: %scaled = spirv.MatrixTimesScalar %tall, %x : !spirv.matrix<2 x vector<3xf32>>, f32
    %scaled = spirv.MatrixTimesScalar %tall, %x : !spirv.matrix<2 x vector<3xf32>>, f32
    // CHECK: %multiple = spirv.MatrixTimesScalar %counts, %u : !spirv.coopmatrix<16x8xi32, Subgroup, MatrixAcc>, i32
    %multiple = spirv.MatrixTimesScalar %counts, %u : !spirv.coopmatrix<16x8xi32, Subgroup, MatrixAcc>, i32
    // CHECK: %column = spirv.MatrixTimesVector %tall, %p : !spirv.matrix<2 x vector<3xf32>>, vector<2xf32> -> vector<3xf32>
    %column = spirv.MatrixTimesVector %tall, %p : !spirv.matrix<2 x vector<3xf32>>, vector<2xf32> -> vector<3xf32>
    // CHECK: %row = spirv.VectorTimesMatrix %q, %tall : vector<3xf32>, !spirv.matrix<2 x vector<3xf32>> -> vector<2xf32>
    %row = spirv.VectorTimesMatrix %q, %tall : vector<3xf32>, !spirv.matrix<2 x vector<3xf32>> -> vector<2xf32>
    // CHECK: %product = spirv.MatrixTimesMatrix %tall, %wide : !spirv.matrix<2 x vector<3xf32>>, !spirv.matrix<3 x vector<2xf32>> -> !spirv.matrix<3 x vector<3xf32>>
    %product = spirv.MatrixTimesMatrix %tall, %wide : !spirv.matrix<2 x vector<3xf32>>, !spirv.matrix<3 x vector<2xf32>> -> !spirv.matrix<3 x vector<3xf32>>
    // CHECK: %turned = spirv.Transpose %tall : !spirv.matrix<2 x vector<3xf32>> -> !spirv.matrix<3 x vector<2xf32>>
    %turned = spirv.Transpose %tall : !spirv.matrix<2 x vector<3xf32>> -> !spirv.matrix<3 x vector<2xf32>>
    // CHECK: %outer = spirv.OuterProduct %q, %p : vector<3xf32>, vector<2xf32> -> !spirv.matrix<2 x vector<3xf32>>
    %outer = spirv.OuterProduct %q, %p : vector<3xf32>, vector<2xf32> -> !spirv.matrix<2 x vector<3xf32>>
    spirv.Return
  }
}
