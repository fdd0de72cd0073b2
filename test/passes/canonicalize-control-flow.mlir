// RUN: spv-opt --canonicalize='region-simplify=aggressive' %s | FileCheck %s
// RUN: spv-opt --canonicalize='region-simplify=disabled' %s | FileCheck %s --check-prefix=DISABLED
// RUN: %if spirv-tools %{ spv-opt --canonicalize='region-simplify=aggressive' %s | spv-translate --serialize | spirv-val %}
// RUN: not spv-opt --canonicalize='region-simplify=some' %s 2>&1 | FileCheck %s --check-prefix=LEVEL
// RUN: not spv-opt --canonicalize='max-iterations=1 test-convergence' %s 2>&1 | FileCheck %s --check-prefix=ROUNDS

// LEVEL: region-simplify must be disabled, normal or aggressive
// ROUNDS: did not converge within max-iterations=1

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> attributes {spirv.keep_names} {
  // CHECK-LABEL: @merge_that_never_runs
  // CHECK: spirv.SelectionMerge ^merge
  // CHECK: ^left:
  // CHECK: ^right:
  // CHECK-NOT: ^orphan
  // CHECK: ^merge:
  // DISABLED: ^orphan:
  spirv.func @merge_that_never_runs(%c: i1) "None" {
    spirv.SelectionMerge ^merge
    spirv.BranchConditional %c, ^left, ^right
  ^left:
    spirv.Return
  ^right:
    spirv.Return
  ^orphan:
    spirv.Branch ^merge
  ^merge:
    spirv.Unreachable
  }

  // CHECK-LABEL: @continue_that_never_runs
  // CHECK: ^continue:
  // CHECK-NEXT: spirv.Branch ^header
  spirv.func @continue_that_never_runs() "None" {
    spirv.mlir.loop {
      spirv.Branch ^header
    ^header:
      spirv.Branch ^body
    ^body:
      spirv.Branch ^merge
    ^continue:
      spirv.Branch ^header
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }

  // CHECK-LABEL: @phi_that_only_feeds_itself
  // CHECK: ^header(%i: i32):
  // CHECK-NOT: spirv.FMul
  // CHECK: spirv.Branch ^header(%next : i32)
  // DISABLED: spirv.FMul
  spirv.func @phi_that_only_feeds_itself(%n: i32, %x: f32) "None" {
    spirv.mlir.loop {
      spirv.Branch ^header(%x, %n : f32, i32)
    ^header(%power: f32, %i: i32):
      %more = spirv.INotEqual %i, %n : i32
      spirv.BranchConditional %more, ^continue, ^merge
    ^continue:
      %higher = spirv.FMul %power, %x : f32
      %next = spirv.IAdd %i, %n : i32
      spirv.Branch ^header(%higher, %next : f32, i32)
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }

  // CHECK-LABEL: @scalar_is_selected
  // CHECK-NEXT: %[[CHOSEN:.*]] = spirv.Select %c, %a, %b
  // CHECK-NEXT: spirv.Store "Function" %p, %[[CHOSEN]]
  // CHECK-NEXT: spirv.Return
  spirv.func @scalar_is_selected(%c: i1, %p: !spirv.ptr<f32, Function>, %a: f32, %b: f32) "None" {
    spirv.mlir.selection {
      spirv.BranchConditional %c, ^yes, ^no
    ^no:
      spirv.Store "Function" %p, %b : f32
      spirv.Branch ^merge
    ^yes:
      spirv.Store "Function" %p, %a : f32
      spirv.Branch ^merge
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }

  // One condition selects whole vectors only from SPIR-V 1.4 on.
  // CHECK-LABEL: @vector_is_not_selected
  // CHECK: ^yes:
  // CHECK: ^no:
  spirv.func @vector_is_not_selected(%c: i1, %p: !spirv.ptr<vector<2xf32>, Function>, %a: vector<2xf32>, %b: vector<2xf32>) "None" {
    spirv.mlir.selection {
      spirv.BranchConditional %c, ^yes, ^no
    ^yes:
      spirv.Store "Function" %p, %a : vector<2xf32>
      spirv.Branch ^merge
    ^no:
      spirv.Store "Function" %p, %b : vector<2xf32>
      spirv.Branch ^merge
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }

  // CHECK-LABEL: @volatile_stores_stay
  // CHECK-COUNT-2: spirv.Store
  spirv.func @volatile_stores_stay(%c: i1, %p: !spirv.ptr<f32, Function>, %a: f32, %b: f32) "None" {
    spirv.mlir.selection {
      spirv.BranchConditional %c, ^yes, ^no
    ^yes:
      spirv.Store "Function" %p, %a ["Volatile"] : f32
      spirv.Branch ^merge
    ^no:
      spirv.Store "Function" %p, %b ["Volatile"] : f32
      spirv.Branch ^merge
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
}
