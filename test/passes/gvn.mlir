// RUN: spv-opt --spirv-gvn %s | FileCheck %s

!Pair = !spirv.struct<Pair, (f32 [0], f32 [4]), Block>
!Watched = !spirv.struct<Watched, (f32 [0, Coherent]), Block>
!pair = !spirv.ptr<!Pair, StorageBuffer>
!b = !spirv.ptr<f32, StorageBuffer>
!w = !spirv.ptr<f32, Workgroup>
!in = !spirv.ptr<f32, Input>
!out = !spirv.ptr<f32, Output>
spirv.module Logical GLSL450 attributes {spirv.keep_names} {
  spirv.GlobalVariable @one bind(0, 0) : !pair
  spirv.GlobalVariable @other bind(0, 1) : !pair
  spirv.GlobalVariable @watched bind(0, 2) : !spirv.ptr<!Watched, StorageBuffer>
  spirv.GlobalVariable @uniform bind(0, 3) : !spirv.ptr<!Pair, Uniform>
  spirv.GlobalVariable @tile : !w
  spirv.GlobalVariable @in : !in
  spirv.GlobalVariable @out : !out

  // Another member and another storage class are other memory; another buffer need not be.
  // CHECK-LABEL: @aliasing
  // CHECK-NOT: spirv.Load
  // CHECK: spirv.Store "StorageBuffer" %elsewhere, %x
  // CHECK-NEXT: %again = spirv.Load "StorageBuffer" %first
  // CHECK-NEXT: spirv.FSub %x, %again
  spirv.func @aliasing(%x: f32, %y: f32) -> f32 "None" {
    %0 = spirv.Constant 0 : i32
    %1 = spirv.Constant 1 : i32
    %2 = spirv.mlir.addressof @one : !pair
    %3 = spirv.mlir.addressof @other : !pair
    %4 = spirv.mlir.addressof @tile : !w
    %first = spirv.AccessChain %2[%0] : !pair, i32 -> !b
    %second = spirv.AccessChain %2[%1] : !pair, i32 -> !b
    %elsewhere = spirv.AccessChain %3[%1] : !pair, i32 -> !b
    spirv.Store "StorageBuffer" %first, %x : f32
    spirv.Store "StorageBuffer" %second, %y : f32
    spirv.Store "Workgroup" %4, %y : f32
    %5 = spirv.Load "StorageBuffer" %first : f32
    spirv.Store "StorageBuffer" %elsewhere, %5 : f32
    %again = spirv.Load "StorageBuffer" %first : f32
    %6 = spirv.FSub %5, %again : f32
    spirv.ReturnValue %6 : f32
  }

  // CHECK-LABEL: @watched_memory
  // CHECK-COUNT-2: spirv.Load "StorageBuffer"
  // CHECK-COUNT-2: spirv.Load "Workgroup"
  // CHECK: spirv.ControlBarrier
  // CHECK-NEXT: spirv.Load "Workgroup"
  spirv.func @watched_memory() "None" {
    %0 = spirv.Constant 0 : i32
    %1 = spirv.mlir.addressof @watched : !spirv.ptr<!Watched, StorageBuffer>
    %2 = spirv.AccessChain %1[%0] : !spirv.ptr<!Watched, StorageBuffer>, i32 -> !b
    %3 = spirv.Load "StorageBuffer" %2 : f32
    %4 = spirv.Load "StorageBuffer" %2 : f32
    %5 = spirv.mlir.addressof @tile : !w
    %6 = spirv.Load "Workgroup" %5 ["Volatile"] : f32
    %7 = spirv.Load "Workgroup" %5 : f32
    spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|WorkgroupMemory>
    %8 = spirv.Load "Workgroup" %5 : f32
    spirv.Return
  }

  // The store comes later in the text, but runs before the second trip's load.
  // CHECK-LABEL: @back_edge
  // CHECK: %seen = spirv.Load "Workgroup"
  // CHECK-NEXT: spirv.FMul %seen, %x
  // CHECK: spirv.ReturnValue %seen
  spirv.func @back_edge(%c: i1, %x: f32) -> f32 "None" {
    %0 = spirv.mlir.addressof @tile : !w
    spirv.Store "Workgroup" %0, %x : f32
    spirv.Branch ^bb1
  ^bb1:
    %seen = spirv.Load "Workgroup" %0 : f32
    %1 = spirv.FMul %seen, %x : f32
    spirv.BranchConditional %c, ^bb2, ^bb3
  ^bb2:
    spirv.Store "Workgroup" %0, %1 : f32
    spirv.Branch ^bb1
  ^bb3:
    spirv.ReturnValue %seen : f32
  }

  // CHECK-LABEL: @arms
  // CHECK: %[[IN:.*]] = spirv.Load "Input"
  // CHECK-NEXT: %[[SUM:.*]] = spirv.FAdd
  // CHECK-NEXT: spirv.BranchConditional
  // CHECK: %[[A:.*]] = spirv.DPdx %[[SUM]]
  // CHECK-NEXT: spirv.SDiv
  // CHECK-NEXT: spirv.Branch ^[[JOIN:.*]](%[[A]] : f32)
  // CHECK: %[[B:.*]] = spirv.DPdx %[[SUM]]
  // CHECK-NEXT: spirv.SDiv
  // CHECK-NEXT: %[[C:.*]] = spirv.FNegate %[[B]]
  // CHECK-NEXT: spirv.Branch ^[[JOIN]](%[[C]] : f32)
  // CHECK-NEXT: ^[[JOIN]](%[[PHI:.*]]: f32)
  // CHECK-NEXT: spirv.Store "Output" %{{.*}}, %[[PHI]]
  spirv.func @arms(%c: i1, %x: f32, %i: i32, %j: i32) "None" {
    %0 = spirv.mlir.addressof @in : !in
    %1 = spirv.mlir.addressof @out : !out
    spirv.BranchConditional %c, ^bb1, ^bb2
  ^bb1:
    %2 = spirv.Load "Input" %0 : f32
    %3 = spirv.FAdd %2, %x : f32
    %4 = spirv.DPdx %3 : f32
    %5 = spirv.SDiv %i, %j : i32
    spirv.Store "Output" %1, %4 : f32
    spirv.Branch ^bb3
  ^bb2:
    %6 = spirv.Load "Input" %0 : f32
    %7 = spirv.FAdd %x, %6 : f32
    %8 = spirv.DPdx %7 : f32
    %9 = spirv.SDiv %i, %j : i32
    %10 = spirv.FNegate %8 : f32
    spirv.Store "Output" %1, %10 : f32
    spirv.Branch ^bb3
  ^bb3:
    spirv.Return
  }

  // No path that did not read the buffer may come to read it.
  // CHECK-LABEL: @guarded
  // CHECK: spirv.BranchConditional %c
  // CHECK: spirv.Load "Uniform"
  // CHECK: spirv.BranchConditional %d
  // CHECK: spirv.Load "Uniform"
  spirv.func @guarded(%c: i1, %d: i1) "None" {
    %0 = spirv.mlir.addressof @uniform : !spirv.ptr<!Pair, Uniform>
    spirv.BranchConditional %c, ^bb1, ^bb2
  ^bb1:
    %1 = spirv.Load "Uniform" %0 : !Pair
    spirv.Branch ^bb2
  ^bb2:
    spirv.BranchConditional %d, ^bb3, ^bb4
  ^bb3:
    %2 = spirv.Load "Uniform" %0 : !Pair
    spirv.Branch ^bb4
  ^bb4:
    spirv.Return
  }

  // CHECK-LABEL: @feeds_a_phi
  // CHECK: spirv.Branch ^[[JOIN:.*]](%x : f32)
  // CHECK: spirv.Branch ^[[JOIN]](%y : f32)
  // CHECK-NEXT: ^[[JOIN]](%[[PHI:.*]]: f32)
  // CHECK-NEXT: %result = spirv.FSub %z, %[[PHI]]
  // CHECK-NEXT: spirv.ReturnValue %result
  spirv.func @feeds_a_phi(%c: i1, %x: f32, %y: f32, %z: f32) -> f32 "None" {
    spirv.BranchConditional %c, ^bb1, ^bb2
  ^bb1:
    %0 = spirv.FSub %z, %x : f32
    spirv.Branch ^bb3(%0 : f32)
  ^bb2:
    %1 = spirv.FSub %z, %y : f32
    spirv.Branch ^bb3(%1 : f32)
  ^bb3(%result: f32):
    spirv.ReturnValue %result : f32
  }

  // CHECK-LABEL: @decorations_and_demotion
  // CHECK-NEXT: spirv.FMul %x, %x {no_contraction}
  // CHECK-NEXT: spirv.FMul %x, %x :
  // CHECK-NEXT: spirv.DPdx
  // CHECK-NEXT: spirv.DemoteToHelperInvocation
  // CHECK-NEXT: spirv.DPdx
  spirv.func @decorations_and_demotion(%x: f32) "None" {
    %0 = spirv.FMul %x, %x {no_contraction} : f32
    %1 = spirv.FMul %x, %x : f32
    %2 = spirv.DPdx %x : f32
    %3 = spirv.DPdx %x : f32
    spirv.DemoteToHelperInvocation
    %4 = spirv.DPdx %x : f32
    spirv.Return
  }

  // CHECK-LABEL: @after_a_loop
  // CHECK:       spirv.Load "Workgroup"
  // CHECK:       spirv.mlir.merge
  // CHECK:       %[[AGAIN:.*]] = spirv.Load "Workgroup"
  // CHECK-NEXT:  spirv.ReturnValue %[[AGAIN]]
  spirv.func @after_a_loop(%step: f32) -> f32 "None" {
    %tile = spirv.mlir.addressof @tile : !w
    spirv.Branch ^loop(%step : f32)
  ^loop(%x: f32):
    %limit = spirv.Load "Workgroup" %tile : f32
    %next = spirv.FAdd %x, %step : f32
    %more = spirv.FOrdLessThan %next, %limit : f32
    spirv.LoopMerge ^done, ^loop
    spirv.BranchConditional %more, ^loop(%next : f32), ^done
  ^done:
    %again = spirv.Load "Workgroup" %tile : f32
    spirv.ReturnValue %again : f32
  }

  // Nor is a loaded value forwarded out of a loop through a store.
  // CHECK-LABEL: @stored_in_a_loop
  // CHECK:       spirv.mlir.merge
  // CHECK:       %[[AGAIN:.*]] = spirv.Load "Output"
  // CHECK-NEXT:  spirv.ReturnValue %[[AGAIN]]
  spirv.func @stored_in_a_loop(%step: f32) -> f32 "None" {
    %tile = spirv.mlir.addressof @tile : !w
    %out = spirv.mlir.addressof @out : !out
    spirv.Branch ^loop(%step : f32)
  ^loop(%x: f32):
    %limit = spirv.Load "Workgroup" %tile : f32
    spirv.Store "Output" %out, %limit : f32
    %next = spirv.FAdd %x, %step : f32
    %more = spirv.FOrdLessThan %next, %limit : f32
    spirv.LoopMerge ^done, ^loop
    spirv.BranchConditional %more, ^loop(%next : f32), ^done
  ^done:
    %again = spirv.Load "Output" %out : f32
    spirv.ReturnValue %again : f32
  }
}
