// RUN: spv-opt --spirv-widen-loads --spirv-gvn --spirv-narrow-loads %s | FileCheck %s

!B = !spirv.struct<B, (vector<4xf32> [0], vector<4xf32> [16]), Block>
!u = !spirv.ptr<!B, Uniform>
!s = !spirv.ptr<!B, StorageBuffer>
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @u bind(0, 0) : !u
  spirv.GlobalVariable @s bind(0, 1) : !s
  spirv.GlobalVariable @watched bind(0, 2) {volatile} : !s

  // CHECK-LABEL: @shared_or_alone
  // CHECK: %[[V:.*]] = spirv.Load "Uniform" %{{.*}} : vector<4xf32>
  // CHECK-NEXT: %[[X:.*]] = spirv.CompositeExtract %[[V]][0 : i32]
  // CHECK-NEXT: %[[W:.*]] = spirv.CompositeExtract %[[V]][3 : i32]
  // CHECK: %[[P:.*]] = spirv.AccessChain %u_addr[%cst1_i32, %cst3_i32{{.*}}]
  // CHECK-NEXT: %[[ALONE:.*]] = spirv.Load "Uniform" %[[P]] : f32
  // CHECK-NEXT: spirv.CompositeConstruct %[[X]], %[[W]], %[[ALONE]]
  spirv.func @shared_or_alone() -> vector<3xf32> "None" {
    %u = spirv.mlir.addressof @u : !u
    %zero = spirv.Constant 0 : i32
    %one = spirv.Constant 1 : i32
    %three = spirv.Constant 3 : i32
    %0 = spirv.AccessChain %u[%zero, %zero] : !u, i32, i32 -> !spirv.ptr<f32, Uniform>
    %1 = spirv.AccessChain %u[%zero, %three] : !u, i32, i32 -> !spirv.ptr<f32, Uniform>
    %2 = spirv.AccessChain %u[%one, %three] : !u, i32, i32 -> !spirv.ptr<f32, Uniform>
    %3 = spirv.Load "Uniform" %0 : f32
    %4 = spirv.Load "Uniform" %1 : f32
    %5 = spirv.Load "Uniform" %2 : f32
    %6 = spirv.CompositeConstruct %3, %4, %5 : (f32, f32, f32) -> vector<3xf32>
    spirv.ReturnValue %6 : vector<3xf32>
  }

  // The part is read where the whole was, before the store.
  // CHECK-LABEL: @written
  // CHECK: %[[PART:.*]] = spirv.Load "StorageBuffer" %{{.*}} : f32
  // CHECK: %[[ALL:.*]] = spirv.Load "StorageBuffer" %watched_addr : !spirv.struct
  // CHECK-NEXT: spirv.Store
  // CHECK-NEXT: %[[OTHER:.*]] = spirv.CompositeExtract %[[ALL]][0 : i32, 1 : i32]
  // CHECK-NEXT: spirv.FSub %[[PART]], %[[OTHER]]
  spirv.func @written(%new: !B) -> f32 "None" {
    %s = spirv.mlir.addressof @s : !s
    %watched = spirv.mlir.addressof @watched : !s
    %0 = spirv.Load "StorageBuffer" %s : !B
    %1 = spirv.Load "StorageBuffer" %watched : !B
    spirv.Store "StorageBuffer" %s, %new : !B
    %2 = spirv.CompositeExtract %0[1 : i32, 2 : i32] : !B
    %3 = spirv.CompositeExtract %1[0 : i32, 1 : i32] : !B
    %4 = spirv.FSub %2, %3 : f32
    spirv.ReturnValue %4 : f32
  }
}
