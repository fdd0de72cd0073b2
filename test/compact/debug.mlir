// This is what --compact prints, as textir's tests check. It stands for the long form that is checked here.
// RUN: spv-opt %s | FileCheck %s

spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage], []> attributes {spirv.keep_names} {
  Shader.DebugSource @source("a.frag")
  Shader.DebugCompilationUnit @unit(1 : i32, 4 : i32, @source, 2 : i32)
  Shader.DebugTypeBasic @int("int", 32 : i32, 4 : i32, 0 : i32)
  Shader.DebugLocalVariable @n("n", @int, @source, 3 : i32, 0 : i32, @unit, 4 : i32)
  Shader.DebugExpression @plain()
  SpecConstant @limit = 7 : si32
  Function @f(%i: si32) {
    // CHECK: spirv.Shader.DebugLine @source, 10 : i32, 11 : i32, 2 : i32, 3 : i32
    Shader.DebugLine @source, 10, 11, 2, 3
    // CHECK: %[[FIVE:.*]] = spirv.Constant 5 : si32
    // CHECK: spirv.Shader.DebugValue @n, %[[FIVE]], @plain, 6 : i32
    Shader.DebugValue @n, 5 : si32, @plain, 6
    // CHECK: %[[EIGHT:.*]] = spirv.Constant 8 : i32
    // CHECK: spirv.Shader.DebugValue @n, %[[EIGHT]], @plain
    Shader.DebugValue @n, 8u, @plain
    // CHECK: %[[LIMIT:.*]] = spirv.mlir.referenceof @limit
    // CHECK: spirv.Shader.DebugValue @n, %[[LIMIT]], @plain
    Shader.DebugValue @n, @limit, @plain
    Shader.DebugValue @n, IAdd(%i, 1), @plain
    spirv.Shader.DebugValue @n, @limit, @plain
    Return
  }
}
