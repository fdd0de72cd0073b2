// RUN: spv-opt --split-input-file --sroa %s | FileCheck %s
// RUN: spv-opt --split-input-file --sroa --mem2reg %s | FileCheck %s --check-prefix=VALUES

!A = !spirv.array<2 x i32>
!S = !spirv.struct<S, (n: i32, unused: f32, list: !A)>
!s = !spirv.ptr<!S, Function>
!i = !spirv.ptr<i32, Function>
spirv.module Logical GLSL450 attributes {spirv.keep_names} {
  // The array keeps its variable, since its index is not constant.
  // CHECK-LABEL: @initialized
  // CHECK: %[[N:.*]] = spirv.Constant 3 : i32
  // CHECK-NEXT: %s.n = spirv.Variable init(%[[N]])
  // CHECK-NEXT: %[[LIST:.*]] = spirv.Constant [5 : i32, 7 : i32]
  // CHECK-NEXT: %s.list = spirv.Variable init(%[[LIST]])
  // CHECK-NOT: spirv.Variable
  // CHECK: %[[INDEX:.*]] = spirv.Load "Function" %s.n
  // CHECK-NEXT: spirv.AccessChain %s.list[%[[INDEX]]]
  spirv.func @initialized() -> i32 "None" {
    %0 = spirv.Constant [3 : i32, 4.0 : f32, [5 : i32, 7 : i32]] : !S
    %s = spirv.Variable init(%0) : !s
    %1 = spirv.Constant 0 : i32
    %2 = spirv.Constant 2 : i32
    %3 = spirv.AccessChain %s[%1] : !s, i32 -> !i
    %4 = spirv.Load "Function" %3 : i32
    %5 = spirv.AccessChain %s[%2, %4] : !s, i32, i32 -> !i
    %6 = spirv.Load "Function" %5 : i32
    spirv.ReturnValue %6 : i32
  }

  // VALUES-LABEL: @copied
  // VALUES-NOT: spirv.Variable
  // VALUES-DAG: %[[N:.*]] = spirv.CompositeExtract %whole[0 : i32]
  // VALUES-DAG: %[[U:.*]] = spirv.CompositeExtract %whole[1 : i32]
  // VALUES-DAG: %[[L:.*]] = spirv.CompositeExtract %whole[2 : i32]
  // VALUES-DAG: %[[L0:.*]] = spirv.CompositeExtract %[[L]][0 : i32]
  // VALUES: %[[NEW:.*]] = spirv.CompositeConstruct %[[L0]], %x
  // VALUES: %[[ALL:.*]] = spirv.CompositeConstruct %[[N]], %[[U]], %[[NEW]]
  // VALUES-NEXT: spirv.ReturnValue %[[ALL]]
  spirv.func @copied(%whole: !S, %x: i32) -> !S "None" {
    %a = spirv.Variable : !s
    %b = spirv.Variable : !s
    spirv.Store "Function" %a, %whole : !S
    spirv.CopyMemory "Function" %b, "Function" %a : !S
    %0 = spirv.Constant 1 : i32
    %1 = spirv.Constant 2 : i32
    %2 = spirv.AccessChain %b[%1, %0] : !s, i32, i32 -> !i
    spirv.Store "Function" %2, %x : i32
    %3 = spirv.Load "Function" %b : !S
    spirv.ReturnValue %3 : !S
  }

  // CHECK-LABEL: @joined
  // CHECK: spirv.BranchConditional %c, ^{{.*}}, ^[[JOIN:.*]](%y : i32)
  // CHECK: spirv.Branch ^[[JOIN]](%x : i32)
  // CHECK-NEXT: ^[[JOIN]](%pair.1: i32)
  // CHECK-NEXT: spirv.ReturnValue %pair.1
  spirv.func @joined(%c: i1, %x: i32, %y: i32) -> i32 "None" {
    %0 = spirv.CompositeConstruct %x, %y : (i32, i32) -> !A
    spirv.BranchConditional %c, ^bb1, ^bb2(%0 : !A)
  ^bb1:
    %1 = spirv.CompositeConstruct %y, %x : (i32, i32) -> !A
    spirv.Branch ^bb2(%1 : !A)
  ^bb2(%pair: !A):
    %2 = spirv.CompositeExtract %pair[1 : i32] : !A
    spirv.ReturnValue %2 : i32
  }

  // CHECK-LABEL: @huge
  // CHECK-NEXT: %v = spirv.Variable
  // VALUES-LABEL: @huge
  // VALUES: %[[NEW:.*]] = spirv.CompositeInsert %x, %whole[9 : i32]
  // VALUES-NEXT: spirv.ReturnValue %[[NEW]]
  spirv.func @huge(%whole: !spirv.array<100000 x i32>, %x: i32) -> !spirv.array<100000 x i32> "None" {
    %v = spirv.Variable : !spirv.ptr<!spirv.array<100000 x i32>, Function>
    spirv.Store "Function" %v, %whole : !spirv.array<100000 x i32>
    %0 = spirv.Constant 9 : i32
    %1 = spirv.AccessChain %v[%0] : !spirv.ptr<!spirv.array<100000 x i32>, Function>, i32 -> !i
    spirv.Store "Function" %1, %x : i32
    %2 = spirv.Load "Function" %v : !spirv.array<100000 x i32>
    spirv.ReturnValue %2 : !spirv.array<100000 x i32>
  }
}

// -----

// Debug information follows the parts of a Private variable into values.
// CHECK: spirv.Shader.DebugExpression @[[EMPTY:.*]]()
// CHECK: spirv.Shader.DebugLocalVariable @described("g", @pair, @source, 3 : i32, 4 : i32, @unit, 8 : i32)
// CHECK: spirv.Shader.DebugDeclare @described, %{{.*}}, @[[EMPTY]], 1
// VALUES-LABEL: spirv.func @main
// VALUES-NOT: DebugDeclare
// VALUES: %[[FIVE:.*]] = spirv.Constant 5 : i32
// VALUES-NEXT: spirv.Shader.DebugValue @described, %[[FIVE]], @{{.*}}, 1
!g = !spirv.ptr<!spirv.array<2 x i32>, Private>
spirv.module Logical GLSL450 {
  spirv.Shader.DebugSource @source("a.comp")
  spirv.Shader.DebugCompilationUnit @unit(1 : i32, 4 : i32, @source, 2 : i32)
  spirv.Shader.DebugTypeBasic @uint("uint", 32 : i32, 6 : i32, 0 : i32)
  spirv.Shader.DebugTypeArray @pair(@uint, 2 : i32)
  spirv.GlobalVariable @g : !g
  spirv.Shader.DebugGlobalVariable @described("g", @pair, @source, 3 : i32, 4 : i32, @unit, "g", @g, 8 : i32)
  spirv.func @main() "None" {
    %g = spirv.mlir.addressof @g : !g
    %0 = spirv.Constant 1 : i32
    %1 = spirv.AccessChain %g[%0] : !g, i32 -> !spirv.ptr<i32, Private>
    %2 = spirv.Constant 5 : i32
    spirv.Store "Private" %1, %2 : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
}
