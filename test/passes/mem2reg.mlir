// RUN: spv-opt --split-input-file --mem2reg %s | FileCheck %s

!f = !spirv.ptr<f32, Function>
!v = !spirv.ptr<vector<3xf32>, Function>
!a = !spirv.ptr<!spirv.array<4 x f32>, Function>
spirv.module Logical GLSL450 attributes {spirv.keep_names} {
  // Only the variable that is read across the back edge gets a phi.
  // CHECK-LABEL: @loop
  // CHECK-NEXT: spirv.Branch ^[[HEAD:.*]](%first : f32)
  // CHECK-NEXT: ^[[HEAD]](%[[SUM:sum[^:]*]]: f32)
  // CHECK-NEXT: %scratch = spirv.FMul %[[SUM]], %step
  // CHECK-NEXT: %[[NEXT:sum[^ ]*]] = spirv.FSub %scratch, %first
  // CHECK-NEXT: spirv.BranchConditional %c, ^[[HEAD]](%[[NEXT]] : f32)
  // CHECK: spirv.ReturnValue %[[NEXT]]
  spirv.func @loop(%c: i1, %first: f32, %step: f32) -> f32 "None" {
    %sum = spirv.Variable : !f
    %scratch = spirv.Variable : !f
    spirv.Store "Function" %sum, %first : f32
    spirv.Branch ^bb1
  ^bb1:
    %0 = spirv.Load "Function" %sum : f32
    %1 = spirv.FMul %0, %step : f32
    spirv.Store "Function" %scratch, %1 : f32
    %2 = spirv.Load "Function" %scratch : f32
    %3 = spirv.FSub %2, %first : f32
    spirv.Store "Function" %sum, %3 : f32
    spirv.BranchConditional %c, ^bb1, ^bb2
  ^bb2:
    %4 = spirv.Load "Function" %sum : f32
    spirv.ReturnValue %4 : f32
  }

  // CHECK-LABEL: @parts
  // CHECK: %[[INIT:.*]] = spirv.Constant dense<[1.0
  // CHECK: %[[A:.*]] = spirv.CompositeInsert %x, %[[INIT]][2 : i32] {relaxed_precision}
  // CHECK-NEXT: %[[B:.*]] = spirv.VectorExtractDynamic %[[A]][%i] {relaxed_precision}
  // CHECK-NEXT: spirv.ReturnValue %[[B]]
  spirv.func @parts(%x: f32, %i: i32) -> f32 "None" {
    %0 = spirv.Constant dense<[1.0, 2.0, 3.0]> : vector<3xf32>
    %1 = spirv.Constant 2 : i32
    %v = spirv.Variable init(%0) {relaxed_precision} : !v
    %2 = spirv.AccessChain %v[%1] : !v, i32 -> !f
    spirv.Store "Function" %2, %x : f32
    %3 = spirv.AccessChain %v[%i] : !v, i32 -> !f
    %4 = spirv.Load "Function" %3 : f32
    spirv.ReturnValue %4 : f32
  }

  // CHECK-LABEL: @declared_late_and_copied
  // CHECK-NOT: spirv.Variable
  // CHECK: %[[A:.*]] = spirv.Load "Input" %in
  // CHECK-NEXT: %[[B:.*]] = spirv.CopyObject %[[A]] {non_uniform}
  // CHECK-NEXT: spirv.ReturnValue %[[B]]
  spirv.func @declared_late_and_copied(%in: !spirv.ptr<f32, Input>) -> f32 "None" {
    spirv.Branch ^bb1
  ^bb1:
    %v = spirv.Variable : !f
    spirv.CopyMemory "Function" %v, "Input" %in : f32
    %0 = spirv.Load "Function" %v {non_uniform} : f32
    spirv.ReturnValue %0 : f32
  }

  // CHECK-LABEL: @stay
  // CHECK: %escapes = spirv.Variable
  // CHECK-NEXT: %volatile = spirv.Variable
  // CHECK-NEXT: %indexed = spirv.Variable
  // CHECK-NEXT: %beyond = spirv.Variable
  // CHECK-COUNT-4: spirv.Store
  spirv.func @stay(%x: f32, %i: i32) "None" {
    %escapes = spirv.Variable : !f
    %volatile = spirv.Variable : !f
    %indexed = spirv.Variable : !a
    %beyond = spirv.Variable : !a
    %0 = spirv.Constant 4 : i32
    %1 = spirv.AccessChain %indexed[%i] : !a, i32 -> !f
    %2 = spirv.AccessChain %beyond[%0] : !a, i32 -> !f
    spirv.Store "Function" %escapes, %x : f32
    spirv.Store "Function" %volatile, %x ["Volatile"] : f32
    spirv.Store "Function" %1, %x : f32
    spirv.Store "Function" %2, %x : f32
    spirv.FunctionCall @takes(%escapes) : (!f) -> ()
    spirv.Return
  }
  spirv.func @takes(%p: !f) "None" { spirv.Return }

  // CHECK-LABEL: @sampler_takes_no_phi
  // CHECK-NEXT: spirv.Variable
  // CHECK: spirv.Load
  spirv.func @sampler_takes_no_phi(%c: i1, %a: !spirv.sampler, %b: !spirv.sampler) "None" {
    %v = spirv.Variable : !spirv.ptr<!spirv.sampler, Function>
    spirv.Store "Function" %v, %a : !spirv.sampler
    spirv.BranchConditional %c, ^bb1, ^bb2
  ^bb1:
    spirv.Store "Function" %v, %b : !spirv.sampler
    spirv.Branch ^bb2
  ^bb2:
    %0 = spirv.Load "Function" %v : !spirv.sampler
    spirv.Return
  }
}

// -----

// CHECK-NOT: spirv.GlobalVariable @own
// CHECK: spirv.GlobalVariable @shared
// CHECK: spirv.func @main
// CHECK-NEXT: %[[SEVEN:.*]] = spirv.Constant 7 : i32
// CHECK-NEXT: %[[SHARED:.*]] = spirv.mlir.addressof @shared
// CHECK-NEXT: spirv.Store "Private" %[[SHARED]], %[[SEVEN]]
// CHECK: spirv.EntryPoint "GLCompute" @main, @shared{{$}}
!p = !spirv.ptr<i32, Private>
spirv.module Logical GLSL450 {
  spirv.GlobalConstant @seven = 7 : i32
  spirv.GlobalVariable @own initializer(@seven) : !p
  spirv.GlobalVariable @shared : !p
  spirv.func @main() "None" {
    %own = spirv.mlir.addressof @own : !p
    %shared = spirv.mlir.addressof @shared : !p
    %0 = spirv.Load "Private" %own : i32
    spirv.Store "Private" %shared, %0 : i32
    spirv.FunctionCall @helper() : () -> ()
    spirv.Return
  }
  spirv.func @helper() "None" {
    %shared = spirv.mlir.addressof @shared : !p
    %0 = spirv.Load "Private" %shared : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @own, @shared
}
