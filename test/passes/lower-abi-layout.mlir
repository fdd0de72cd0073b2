// RUN: spv-opt --no-implicit-module --spirv-lower-abi-attrs %s -o %t.mlir
// RUN: FileCheck %s --implicit-check-not=spirv.Bitcast < %t.mlir
// RUN: %if spirv-tools %{ spv-translate --no-implicit-module --serialize-spirv %t.mlir | spirv-val --target-env vulkan1.1 %}

// Logical addressing has no cast between pointers, so those into a Block follow it to its layout.
// CHECK: spirv.GlobalVariable @main_arg_0 bind(0, 1) : !spirv.ptr<!spirv.struct<(i32 [0], !spirv.array<4 x f32, stride=4> [4]), Block>, StorageBuffer>
// CHECK: spirv.AccessChain {{.*}} -> !spirv.ptr<!spirv.array<4 x f32, stride=4>, StorageBuffer>
!out = !spirv.ptr<!spirv.struct<(i32, !spirv.array<4 x f32>), Block>, StorageBuffer>
!row = !spirv.ptr<!spirv.array<4 x f32>, StorageBuffer>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.func @main(%out: !out {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1)>}) "None"
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 1, 1]>} {
    %one = spirv.Constant 1 : i32
    %half = spirv.Constant 0.5 : f32
    %row = spirv.AccessChain %out[%one] : !out, i32 -> !row
    %at = spirv.AccessChain %row[%one] : !row, i32 -> !spirv.ptr<f32, StorageBuffer>
    spirv.Store "StorageBuffer" %at, %half : f32
    spirv.Return
  }
}
