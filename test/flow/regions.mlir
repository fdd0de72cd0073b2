// RUN: spv-translate --split-input-file --roundtrip %s | FileCheck %s
// RUN: spv-translate --split-input-file --roundtrip --spirv-structurize-control-flow=false %s | FileCheck %s --check-prefix=FLAT
// FLAT-NOT: spirv.mlir.{{loop|selection}}

// The loop of a break is a region; only the `if` keeps its marker.
// CHECK-LABEL: @leave_early
// CHECK: spirv.mlir.loop {
// CHECK-NOT: spirv.LoopMerge
// CHECK: spirv.SelectionMerge ^[[REST:.*]]
// CHECK-NEXT: spirv.BranchConditional %arg0, ^[[OUT:.*]], ^[[REST]]
// CHECK: ^[[OUT]]:
// CHECK-NEXT: spirv.mlir.merge
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @leave_early(%done: i1) "None" {
    spirv.Branch ^header
  ^header:
    spirv.LoopMerge ^out, ^again
    spirv.Branch ^body
  ^body:
    spirv.SelectionMerge ^rest
    spirv.BranchConditional %done, ^out, ^rest
  ^rest:
    spirv.Branch ^again
  ^again:
    spirv.Branch ^header
  ^out:
    spirv.Return
  }
}

// -----

// A value that escapes two constructs is yielded by each, and a wrapped instruction's operands are not escapes.
// CHECK-LABEL: @escape
// CHECK: %[[OUTER:.*]] = spirv.mlir.selection -> i32 {
// CHECK: %[[INNER:.*]] = spirv.mlir.loop -> i32 {
// CHECK: %[[FOUND:.*]] = spirv.IMul
// CHECK: spirv.LoopMerge ^{{.*}} control(DependencyLength, 5)
// CHECK: spirv.mlir.merge %[[FOUND]] : i32
// CHECK: spirv.mlir.merge %[[INNER]] : i32
// CHECK: spirv.ReturnValue %[[OUTER]]
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.SpecConstant @step = 3 : i32
  spirv.func @escape(%more: i1, %seed: i32) -> i32 "None" {
    spirv.SelectionMerge ^end
    spirv.Switch %seed : i32, [default: ^before]
  ^before:
    spirv.Branch ^header
  ^header:
    %step = spirv.mlir.referenceof @step : i32
    %back = spirv.SpecConstantOperation wraps "spirv.SNegate"(%step) : (i32) -> i32
    %found = spirv.IMul %seed, %back : i32
    spirv.LoopMerge ^after, ^header control(DependencyLength, 5)
    spirv.BranchConditional %more, ^header, ^after
  ^after:
    spirv.Branch ^end
  ^end:
    spirv.ReturnValue %found : i32
  }
}

// -----

// After a region the dead merge block would count as reached, and %kept would not dominate its use.
// CHECK-LABEL: @dead_merge
// CHECK: spirv.mlir.selection -> f32 {
// CHECK-NOT: spirv.mlir.selection
// CHECK: spirv.SelectionMerge
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @dead_merge(%a: i1, %b: i1, %x: f32) -> f32 "None" {
    spirv.SelectionMerge ^end
    spirv.BranchConditional %a, ^inner, ^live
  ^inner:
    spirv.SelectionMerge ^dead
    spirv.BranchConditional %b, ^left, ^right
  ^left:
    spirv.ReturnValue %x : f32
  ^right:
    spirv.ReturnValue %x : f32
  ^dead:
    spirv.Branch ^end
  ^live:
    %kept = spirv.FNegate %x : f32
    spirv.Branch ^end
  ^end:
    spirv.ReturnValue %kept : f32
  }
}
