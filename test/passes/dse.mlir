// RUN: spv-opt --spirv-dse %s | FileCheck %s

!o = !spirv.ptr<f32, Output>
!v = !spirv.ptr<vector<2xf32>, Output>
!w = !spirv.ptr<f32, Workgroup>
spirv.module Logical GLSL450 attributes {spirv.keep_names} {
  // CHECK-LABEL: @both_paths
  // CHECK-NEXT: spirv.BranchConditional
  // CHECK: spirv.Store "Output" %p, %y
  // CHECK: spirv.Store "Output" %p, %z
  spirv.func @both_paths(%c: i1, %p: !o, %x: f32, %y: f32, %z: f32) "None" {
    spirv.Store "Output" %p, %x : f32
    spirv.BranchConditional %c, ^bb1, ^bb2
  ^bb1:
    spirv.Store "Output" %p, %y : f32
    spirv.Return
  ^bb2:
    spirv.Store "Output" %p, %z : f32
    spirv.Return
  }

  // CHECK-LABEL: @one_path
  // CHECK-NEXT: spirv.Store "Output" %p, %x
  spirv.func @one_path(%c: i1, %p: !o, %x: f32, %y: f32) "None" {
    spirv.Store "Output" %p, %x : f32
    spirv.BranchConditional %c, ^bb1, ^bb2
  ^bb1:
    spirv.Store "Output" %p, %y : f32
    spirv.Branch ^bb2
  ^bb2:
    spirv.Return
  }

  // CHECK-LABEL: @seen
  // CHECK-COUNT-2: spirv.Store "Output"
  // CHECK-COUNT-5: spirv.Store "Workgroup"
  spirv.func @seen(%p: !o, %q: !w, %alias: !w, %x: f32) "None" {
    spirv.Store "Output" %p, %x : f32
    spirv.EmitVertex
    spirv.Store "Output" %p, %x : f32
    spirv.Store "Workgroup" %q, %x : f32
    spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|WorkgroupMemory>
    spirv.Store "Workgroup" %q, %x : f32
    %0 = spirv.Load "Workgroup" %alias : f32
    spirv.Store "Workgroup" %q, %x : f32
    spirv.Store "Workgroup" %q, %x ["Volatile"] : f32
    spirv.Store "Workgroup" %q, %x : f32
    spirv.Return
  }

  // CHECK-LABEL: @filled
  // CHECK-NOT: spirv.Store
  // CHECK: %[[V:.*]] = spirv.CompositeConstruct %y, %x
  // CHECK-NEXT: spirv.Store "Output" %p, %[[V]]
  // CHECK-NEXT: spirv.Return
  spirv.func @filled(%p: !v, %x: f32, %y: f32) "None" {
    %0 = spirv.Constant 0 : i32
    %1 = spirv.Constant 1 : i32
    %2 = spirv.AccessChain %p[%0] : !v, i32 -> !o
    %3 = spirv.AccessChain %p[%1] : !v, i32 -> !o
    spirv.Store "Output" %3, %x : f32
    spirv.Store "Output" %2, %y : f32
    spirv.Return
  }

  // CHECK-LABEL: @amended
  // CHECK-NOT: spirv.Store
  // CHECK: %[[V:.*]] = spirv.CompositeInsert %x, %whole[1 : i32]
  // CHECK-NEXT: spirv.Store "Output" %p, %[[V]]
  // CHECK-NEXT: spirv.Load
  // CHECK-NEXT: spirv.Store "Output" %second, %y
  spirv.func @amended(%p: !v, %whole: vector<2xf32>, %x: f32, %y: f32) "None" {
    %0 = spirv.Constant 1 : i32
    %second = spirv.AccessChain %p[%0] : !v, i32 -> !o
    spirv.Store "Output" %p, %whole : vector<2xf32>
    spirv.Store "Output" %second, %x : f32
    %1 = spirv.Load "Output" %p : vector<2xf32>
    spirv.Store "Output" %second, %y : f32
    spirv.Return
  }

  // The whole has no pointer that is NonUniform.
  // CHECK-LABEL: @non_uniform
  // CHECK-COUNT-2: spirv.Store
  spirv.func @non_uniform(%p: !v, %x: f32, %y: f32) "None" {
    %0 = spirv.Constant 0 : i32
    %1 = spirv.Constant 1 : i32
    %2 = spirv.AccessChain %p[%0] {non_uniform} : !v, i32 -> !o
    %3 = spirv.AccessChain %p[%1] {non_uniform} : !v, i32 -> !o
    spirv.Store "Output" %2, %x : f32
    spirv.Store "Output" %3, %y : f32
    spirv.Return
  }
}
