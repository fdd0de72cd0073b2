// RUN: spv-translate --serialize %s -o %t.spv
// RUN: spv-translate --deserialize %t.spv | FileCheck %s
// RUN: %if spirv-tools %{ spirv-val %t.spv %}

!code = !spirv.ptr<i32, CodeSectionINTEL>
!generic = !spirv.ptr<i32, Generic>
!wide = !spirv.coopmatrix<8x16xf32, Subgroup, MatrixAcc>
!tall = !spirv.coopmatrix<16x8xf16, Subgroup, MatrixB>

spirv.module Physical64 Vulkan requires #spirv.vce<v1.6,
    [Shader, Kernel, Linkage, Addresses, GenericPointer, Float16, FunctionPointersINTEL, VulkanMemoryModel, CooperativeMatrixKHR, CooperativeMatrixConversionsEXT],
    [SPV_INTEL_function_pointers, SPV_KHR_cooperative_matrix, SPV_EXT_cooperative_matrix_maintenance1]> {
  spirv.func @f(%code: !code, %wide: !wide) "None" {
    // CHECK: spirv.PtrCastToGeneric %arg0 : !spirv.ptr<i32, CodeSectionINTEL> to !spirv.ptr<i32, Generic>
    %0 = spirv.PtrCastToGeneric %code : !code to !generic
    // CHECK: spirv.GenericCastToPtr %0 : !spirv.ptr<i32, Generic> to !spirv.ptr<i32, CodeSectionINTEL>
    %1 = spirv.GenericCastToPtr %0 : !generic to !code
    // CHECK: spirv.FConvert %arg1 {cooperative_matrix_transpose_ext} : !spirv.coopmatrix<8x16xf32, {{.*}} to !spirv.coopmatrix<16x8xf16,
    %2 = spirv.FConvert %wide {cooperative_matrix_transpose_ext} : !wide to !tall
    spirv.Return
  }
}
