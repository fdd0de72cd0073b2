// RUN: spv-opt --spirv-adce=globals=false %s | FileCheck %s

spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader], []> attributes {spirv.keep_names} {
  spirv.Shader.DebugSource @source("a.hlsl")
  spirv.Shader.DebugCompilationUnit @unit(1 : i32, 4 : i32, @source, 5 : i32)
  spirv.Shader.DebugTypeFunction @signature(3 : i32, none)
  spirv.Shader.DebugFunction @outer("f", @signature, @source, 20 : i32, 0 : i32, @unit, "f", 3 : i32, 20 : i32)
  spirv.Shader.DebugLexicalBlock @inner(@source, 22 : i32, 0 : i32, @outer)
  spirv.Shader.DebugTypeBasic @float("float", 32 : i32, 3 : i32, 0 : i32)
  spirv.Shader.DebugLocalVariable @a("a", @float, @source, 21 : i32, 0 : i32, @outer, 4 : i32)
  spirv.Shader.DebugLocalVariable @b("b", @float, @source, 21 : i32, 0 : i32, @outer, 4 : i32)
  spirv.Shader.DebugExpression @plainly()

  // What covers only dead code goes, and so does what then repeats. A new block starts afresh.
  // CHECK-LABEL: spirv.func @f
  // CHECK-NEXT: DebugScope @outer
  // CHECK-NEXT: DebugLine @source, 21
  // CHECK-NEXT: %sine = spirv.GL.Sin
  // CHECK-NEXT: DebugValue @a, %sine
  // CHECK-NEXT: DebugValue @b, %x
  // CHECK-NEXT: DebugScope @inner
  // CHECK-NEXT: DebugLine @source, 23
  // CHECK-NEXT: %root = spirv.GL.Sqrt
  // CHECK-NEXT: spirv.Branch
  // CHECK:      DebugScope @inner
  // CHECK-NEXT: spirv.ReturnValue
  spirv.func @f(%x: f32) -> f32 "None" {
    spirv.Shader.DebugScope @outer
    spirv.Shader.DebugLine @source, 21 : i32, 21 : i32, 0 : i32, 0 : i32
    %sine = spirv.GL.Sin %x : f32
    spirv.Shader.DebugValue @a, %x, @plainly : f32
    spirv.Shader.DebugScope @inner
    spirv.Shader.DebugLine @source, 22 : i32, 22 : i32, 0 : i32, 0 : i32
    %unused = spirv.GL.Cos %x : f32
    spirv.Shader.DebugScope @outer
    spirv.Shader.DebugLine @source, 21 : i32, 21 : i32, 0 : i32, 0 : i32
    spirv.Shader.DebugValue @a, %sine, @plainly : f32
    spirv.Shader.DebugValue @b, %x, @plainly : f32
    spirv.Shader.DebugScope @inner
    spirv.Shader.DebugLine @source, 23 : i32, 23 : i32, 0 : i32, 0 : i32
    %root = spirv.GL.Sqrt %sine : f32
    spirv.Branch ^next
  ^next:
    spirv.Shader.DebugScope @inner
    spirv.ReturnValue %root : f32
  }
}
