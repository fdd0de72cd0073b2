// RUN: spv-opt --no-implicit-module --spirv-normalize %s -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: spv-opt --no-implicit-module --spirv-normalize %t.mlir -o %t.again.mlir
// RUN: diff %t.mlir %t.again.mlir

// CHECK:      #spirv.vce<v1.4, [Shader, Int64], [SPV_KHR_16bit_storage, SPV_KHR_multiview]>
// CHECK-NEXT: spirv.SpecConstant @count
// CHECK-NEXT: spirv.GlobalVariable @spirv_var_0 : !spirv.ptr<!spirv.struct<(i32)>, Private>
// CHECK-NEXT: spirv.GlobalVariable @spirv_var_1 : !spirv.ptr<!spirv.struct<#1, (i32)>, Private>
// CHECK-NEXT: spirv.GlobalVariable @cells
// CHECK-NEXT: spirv.func @main
// CHECK-NEXT:   %[[TWO:.*]] = spirv.Constant 2
// CHECK-NEXT:   %[[ONE:.*]] = spirv.Constant 1
// CHECK-NEXT:   spirv.Branch ^bb1(%[[TWO]], %[[ONE]] : i32, i32)
// CHECK-NEXT: ^bb1(%[[FIRST:.*]]: i32, %[[SECOND:.*]]: i32):
// CHECK-NEXT:   spirv.ISub %[[FIRST]], %[[SECOND]]
// CHECK-NEXT:   spirv.Branch ^bb2
// CHECK-NEXT: ^bb2:
// CHECK-NEXT:   spirv.mlir.addressof @spirv_var_0
// CHECK:      spirv.EntryPoint "GLCompute" @main, @spirv_var_0, @spirv_var_1, @cells
spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Int64, Shader], [SPV_KHR_multiview, SPV_KHR_16bit_storage]> {
  spirv.EntryPoint "GLCompute" @main, @cells, @spirv_var_4, @spirv_var_9
  spirv.func @main() "None" {
    %one = spirv.Constant 1 : i32
    %two = spirv.Constant 2 : i32
    spirv.Branch ^middle(%one, %two : i32, i32)
  ^end:
    %0 = spirv.mlir.addressof @spirv_var_9 : !spirv.ptr<!spirv.struct<#7, (i32)>, Private>
    %1 = spirv.Load "Private" %0 : !spirv.struct<#7, (i32)>
    spirv.Return
  ^middle(%a: i32, %b: i32):
    %2 = spirv.ISub %b, %a : i32
    spirv.Branch ^end
  }
  spirv.GlobalVariable @cells : !spirv.ptr<!spirv.array<@count x f32>, Private>
  spirv.GlobalVariable @spirv_var_4 : !spirv.ptr<!spirv.struct<(i32)>, Private>
  spirv.GlobalVariable @spirv_var_9 : !spirv.ptr<!spirv.struct<#7, (i32)>, Private>
  spirv.SpecConstant @count spec_id(0) = 4 : i32
}
