// RUN: spv-opt --spirv-combine-modules %s -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: spv-translate --serialize %t.mlir -o %t.spv
// RUN: %if spirv-tools %{ spirv-val %t.spv %}

// CHECK: spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader, Linkage, Int64], []>
// CHECK-NOT: spirv.module
spirv.module @program Logical GLSL450 requires #spirv.vce<v1.4, [Shader, Linkage], []> {
  // A renamed symbol keeps its debug name, and the types that use it follow.
  // CHECK: spirv.SpecConstant @count_1 spec_id(0) {spirv.name = "count"} = 3
  spirv.SpecConstant @count spec_id(0) = 3 : i32
  // CHECK-NEXT: @cells : !spirv.ptr<!spirv.array<@count_1 x f32>, Private>
  spirv.GlobalVariable @cells : !spirv.ptr<!spirv.array<@count x f32>, Private>
  // CHECK-NEXT: spirv.GlobalConstant @size = dense<[8, 4, 1]>
  spirv.GlobalConstant @size {built_in = "WorkgroupSize"} = dense<[8, 4, 1]> : vector<3xi32>
  spirv.func @wanted() "None" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "tick", linkage_type = <Import>>}
  // CHECK-NEXT: spirv.func @main()
  // CHECK-NEXT: spirv.FunctionCall @offered()
  spirv.func @main() "None" {
    spirv.FunctionCall @wanted() : () -> ()
    spirv.Return
  }
  // CHECK: spirv.EntryPoint "GLCompute" @main, @ticks
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 8, 4, 1
}

spirv.module @library Logical GLSL450 requires #spirv.vce<v1.4, [Shader, Int64, Linkage], []> {
  // CHECK: spirv.SpecConstant @count spec_id(1) = 5
  spirv.SpecConstant @count spec_id(1) = 5 : i32
  // CHECK-NEXT: @ticks : !spirv.ptr<!spirv.array<@count x f32>, Private>
  spirv.GlobalVariable @ticks : !spirv.ptr<!spirv.array<@count x f32>, Private>
  spirv.func @offered() "None" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "tick", linkage_type = <Export>>} {
    %0 = spirv.mlir.addressof @ticks : !spirv.ptr<!spirv.array<@count x f32>, Private>
    %1 = spirv.Load "Private" %0 : !spirv.array<@count x f32>
    spirv.Return
  }
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.func @other() "None" {
    spirv.Return
  }
  // CHECK: spirv.EntryPoint "Vertex" @main_2 as "main"
  spirv.EntryPoint "Vertex" @main
  // CHECK-NEXT: spirv.EntryPoint "GLCompute" @other as "main_1"
  spirv.EntryPoint "GLCompute" @other as "main"
  spirv.ExecutionMode @other "LocalSize", 2, 2, 2
}
