// RUN: spv-opt --no-implicit-module --spirv-inline %s -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: %if spirv-tools %{ spv-translate --no-implicit-module --serialize-spirv %t.mlir -o %t.spv && spirv-val %t.spv %}

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], [SPV_KHR_non_semantic_info]> {
  spirv.Shader.DebugSource @source("nest.comp")
  spirv.Shader.DebugCompilationUnit @unit(1 : i32, 4 : i32, @source, 2 : i32)
  spirv.Shader.DebugTypeFunction @signature(3 : i32, none)
  spirv.Shader.DebugFunction @about_main("main", @signature, @source, 30 : i32, 0 : i32, @unit, "main", 3 : i32, 30 : i32)
  spirv.Shader.DebugFunction @about_outer("outer", @signature, @source, 20 : i32, 0 : i32, @unit, "outer", 3 : i32, 20 : i32)
  spirv.Shader.DebugFunction @about_inner("inner", @signature, @source, 10 : i32, 0 : i32, @unit, "inner", 3 : i32, 10 : i32)
  spirv.Shader.DebugTypeBasic @uint("uint", 32 : i32, 6 : i32, 0 : i32)
  spirv.Shader.DebugLocalVariable @about_x("x", @uint, @source, 10 : i32, 0 : i32, @about_inner, 4 : i32, 1 : i32)
  spirv.Shader.DebugExpression @plainly()
  spirv.func @inner(%x: i32) "None" {
    spirv.Shader.DebugScope @about_inner
    spirv.Shader.DebugFunctionDefinition @about_inner, @inner
    spirv.Shader.DebugDeclare @about_x, %x, @plainly : i32
    spirv.MemoryBarrier <Device>, <AcquireRelease|UniformMemory>
    spirv.Return
  }
  spirv.func @outer() "None" {
    spirv.Shader.DebugScope @about_outer
    spirv.Shader.DebugFunctionDefinition @about_outer, @outer
    spirv.Shader.DebugLine @source, 21 : i32, 21 : i32, 0 : i32, 0 : i32
    %seven = spirv.Constant 7 : i32
    spirv.FunctionCall @inner(%seven) : (i32) -> ()
    spirv.Return
  }
  // CHECK-NOT:   spirv.func
  // CHECK-LABEL: spirv.func @main
  // CHECK:      DebugFunctionDefinition @about_main, @main
  // CHECK-NOT:  DebugFunctionDefinition
  // CHECK:      DebugScope @about_outer, @[[IN_MAIN:.*]]
  // CHECK-NOT:  DebugFunctionDefinition
  // CHECK:      DebugScope @about_inner, @[[IN_OUTER:.*]]
  // CHECK-NEXT: spirv.MemoryBarrier
  // CHECK:      DebugScope @about_main{{$}}
  // CHECK-NEXT: DebugLine @source, 31
  // CHECK-NEXT: spirv.Return
  // CHECK:      DebugInlinedAt @[[IN_MAIN]](31 : i32, @about_main)
  // CHECK:      DebugInlinedAt @[[IN_OUTER]](21 : i32, @about_outer, @[[IN_MAIN]])
  spirv.func @main() "None" {
    spirv.Shader.DebugScope @about_main
    spirv.Shader.DebugFunctionDefinition @about_main, @main
    spirv.Shader.DebugLine @source, 31 : i32, 31 : i32, 0 : i32, 0 : i32
    spirv.FunctionCall @outer() : () -> ()
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
