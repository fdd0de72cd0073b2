// RUN: spv-opt --spirv-specialize="0=2 1=7" %s -o %t
// RUN: FileCheck %s < %t
// RUN: %if spirv-tools %{ spv-translate --serialize %t | spirv-val %}

!pair = !spirv.struct<(i32, !spirv.array<2 x i32>)>

spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader, Linkage], []> {
  spirv.SpecConstant @count spec_id(0) = 4 : i32
  spirv.SpecConstant @seed spec_id(1) = 1 : i32
  spirv.SpecConstant @open spec_id(2) = 3 : i32
  spirv.SpecConstantComposite @row (@seed, @count) : !spirv.array<2 x i32>
  spirv.SpecConstantComposite @whole (9 : i32, @row) : !pair

  // A constant that something open still names stays, as a plain one.
  // CHECK: spirv.GlobalConstant @seed = 7 : i32
  // CHECK: spirv.SpecConstantComposite @half_open (@open, @seed)
  spirv.SpecConstantComposite @half_open (@open, @seed) : vector<2xi32>

  // CHECK: spirv.GlobalConstant @changed = [9 : i32, [7 : i32, 5 : i32]]
  spirv.SpecConstantOp @changed : !pair {
    %0 = spirv.Constant 5 : i32
    %1 = spirv.mlir.referenceof @whole : !pair
    %2 = spirv.CompositeInsert %0, %1[1 : i32, 1 : i32] : i32 into !pair
    spirv.mlir.yield %2 : !pair
  }
  spirv.GlobalVariable @state initializer(@changed) : !spirv.ptr<!pair, Private>

  // CHECK-LABEL: @types_become_one
  // CHECK-NEXT: spirv.CopyObject %arg0 : !spirv.array<2 x f32>
  spirv.func @types_become_one(%a: !spirv.array<@count x f32>) "None" {
    %0 = spirv.CopyLogical %a : !spirv.array<@count x f32> to !spirv.array<2 x f32>
    spirv.Return
  }
}
