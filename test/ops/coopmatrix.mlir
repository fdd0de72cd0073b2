// Cooperative matrices.
// RUN: spv-opt %s | spv-opt | FileCheck %s
// RUN: spv-translate --serialize %s -o %t.spv
// RUN: spv-translate --deserialize %t.spv | FileCheck %s
// RUN: %if spirv-tools %{ spirv-val %t.spv %}

!a = !spirv.coopmatrix<8x16xi32, Subgroup, MatrixA>
!b = !spirv.coopmatrix<16x4xi32, Subgroup, MatrixB>
!c = !spirv.coopmatrix<8x4xi32, Subgroup, MatrixAcc>
!cell = !spirv.ptr<i32, Workgroup>

spirv.module Logical Vulkan requires #spirv.vce<v1.6, [Shader, Linkage, VulkanMemoryModel, CooperativeMatrixKHR], [SPV_KHR_cooperative_matrix]> {
  spirv.GlobalVariable @cell : !cell
  spirv.func @all(%b: !b, %c: !c, %stride: i32) "None" {
    // CHECK: @all(%[[B:arg0]]: {{.*}}, %[[C:arg1]]: {{.*}}, %[[STRIDE:arg2]]: {{.*}})
    %cell = spirv.mlir.addressof @cell : !cell
    // CHECK: spirv.KHR.CooperativeMatrixLength : !{{.*}}
    %0 = spirv.KHR.CooperativeMatrixLength : !b
    // CHECK: spirv.KHR.CooperativeMatrixLoad %{{.*}}, %[[STRIDE]], <ColumnMajor>, <Aligned>, 16 : !{{.*}}, i32 -> !{{.*}}
    %a = spirv.KHR.CooperativeMatrixLoad %cell, %stride, <ColumnMajor>, <Aligned>, 16 : !cell, i32 -> !a
    // CHECK: spirv.KHR.CooperativeMatrixMulAdd %{{.*}}, %[[B]], %[[C]], <ASigned|AccSat> : !{{.*}}, !{{.*}} -> !{{.*}}
    %sum = spirv.KHR.CooperativeMatrixMulAdd %a, %b, %c, <ASigned|AccSat> : !a, !b -> !c
    // CHECK: spirv.KHR.CooperativeMatrixStore %{{.*}}, %{{.*}}, %[[STRIDE]], <RowMajor> : !{{.*}}, !{{.*}}, i32
    spirv.KHR.CooperativeMatrixStore %cell, %sum, %stride, <RowMajor> : !cell, !c, i32
    spirv.Return
  }
}
