// RUN: spv-opt --strict -O --spirv-gvn %s | FileCheck %s

!local = !spirv.ptr<f32, Function>
spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader], []> attributes {spirv.keep_names} {
  spirv.GlobalVariable @in {location = 0 : i32} : !spirv.ptr<f32, Input>
  spirv.GlobalVariable @out {location = 0 : i32} : !spirv.ptr<f32, Output>
  spirv.GlobalVariable @other {location = 1 : i32} : !spirv.ptr<f32, Output>
  spirv.Shader.DebugSource @source("a.hlsl")
  spirv.Shader.DebugCompilationUnit @unit(1 : i32, 4 : i32, @source, 5 : i32)
  spirv.Shader.DebugTypeFunction @signature(3 : i32, none)
  spirv.Shader.DebugFunction @about_main("main", @signature, @source, 20 : i32, 0 : i32, @unit, "main", 3 : i32, 20 : i32)
  spirv.Shader.DebugFunction @about_square("square", @signature, @source, 10 : i32, 0 : i32, @unit, "square", 3 : i32, 10 : i32)
  spirv.Shader.DebugTypeBasic @float("float", 32 : i32, 3 : i32, 0 : i32)
  spirv.Shader.DebugLocalVariable @about_x("x", @float, @source, 10 : i32, 0 : i32, @about_square, 4 : i32, 1 : i32)
  spirv.Shader.DebugLocalVariable @about_a("a", @float, @source, 21 : i32, 0 : i32, @about_main, 4 : i32)
  spirv.Shader.DebugExpression @plainly()
  spirv.func @square(%x: !local) "None" {
    spirv.Shader.DebugScope @about_square
    spirv.Shader.DebugDeclare @about_x, %x, @plainly : !local
    %old = spirv.Load "Function" %x : f32
    %new = spirv.FMul %old, %old : f32
    spirv.Store "Function" %x, %new : f32
    spirv.Return
  }

  // A store through a parameter changes the variables of both functions.
  // CHECK:      spirv.Shader.DebugValue @about_x, %start,
  // CHECK-NEXT: %new = spirv.FMul
  // CHECK-NEXT: spirv.Shader.DebugValue @about_a, %new,
  // CHECK-NEXT: spirv.Shader.DebugValue @about_x, %new,

  // What is put at the start of a block lies within its scope.
  // CHECK:      spirv.mlir.merge
  // CHECK-NEXT: }
  // CHECK-NEXT: spirv.Shader.DebugScope @about_main
  // CHECK-NEXT: %[[SINE:.*]] = spirv.GL.Sin
  // CHECK-NEXT: spirv.Store "Output" %{{.*}}, %[[SINE]]
  // CHECK-NEXT: spirv.Shader.DebugValue @about_a
  spirv.func @main() "None" {
    %a = spirv.Variable : !local
    spirv.Shader.DebugScope @about_main
    spirv.Shader.DebugDeclare @about_a, %a, @plainly : !local
    %in = spirv.mlir.addressof @in : !spirv.ptr<f32, Input>
    %out = spirv.mlir.addressof @out : !spirv.ptr<f32, Output>
    %other = spirv.mlir.addressof @other : !spirv.ptr<f32, Output>
    %start = spirv.Load "Input" %in : f32
    spirv.Store "Function" %a, %start : f32
    %unusual = spirv.IsNan %start : f32
    spirv.mlir.selection {
      spirv.BranchConditional %unusual, ^then, ^else
    ^then:
      spirv.Shader.DebugScope @about_main
      spirv.FunctionCall @square(%a) : (!local) -> ()
      %slope = spirv.DPdx %start : f32
      %first = spirv.GL.Sin %slope : f32
      spirv.Store "Output" %other, %first : f32
      spirv.Branch ^merge
    ^else:
      spirv.Shader.DebugScope @about_main
      %second = spirv.GL.Sin %start : f32
      spirv.Store "Output" %other, %second : f32
      spirv.Branch ^merge
    ^merge:
      spirv.mlir.merge
    }
    spirv.Shader.DebugScope @about_main
    %end = spirv.Load "Function" %a : f32
    spirv.Store "Output" %out, %end : f32
    spirv.Return
  }
  spirv.EntryPoint "Fragment" @main, @in, @out, @other
  spirv.ExecutionMode @main "OriginUpperLeft"
}
