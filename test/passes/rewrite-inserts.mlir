// RUN: spv-opt --spirv-rewrite-inserts %s | FileCheck %s

spirv.module Logical GLSL450 {
  // The first insert has another use, and so stays.
  // CHECK-LABEL: @filled
  // CHECK-NEXT: %[[HALF:.*]] = spirv.CompositeInsert %arg2, %arg0[0 : i32]
  // CHECK-NEXT: %[[WHOLE:.*]] = spirv.CompositeConstruct %arg2, %arg3, %arg1 {relaxed_precision}
  // CHECK-NEXT: spirv.FSub %[[WHOLE]], %[[HALF]]
  spirv.func @filled(%old: vector<3xf32>, %z: f32, %x: f32, %y: f32) -> vector<3xf32> "None" {
    %0 = spirv.CompositeInsert %x, %old[0 : i32] : f32 into vector<3xf32>
    %1 = spirv.CompositeInsert %y, %0[1 : i32] : f32 into vector<3xf32>
    %2 = "spirv.CompositeInsert"(%z, %1) {indices = [2 : i32], relaxed_precision} : (f32, vector<3xf32>) -> vector<3xf32>
    %3 = spirv.FSub %2, %0 : vector<3xf32>
    spirv.ReturnValue %3 : vector<3xf32>
  }

  // CHECK-LABEL: @with_a_gap
  // CHECK-NEXT: spirv.CompositeInsert %arg1, %arg0[0 : i32]
  // CHECK-NEXT: spirv.CompositeInsert %arg1, %0[2 : i32]
  spirv.func @with_a_gap(%old: vector<3xf32>, %x: f32) -> vector<3xf32> "None" {
    %0 = spirv.CompositeInsert %x, %old[0 : i32] : f32 into vector<3xf32>
    %1 = spirv.CompositeInsert %x, %0[2 : i32] : f32 into vector<3xf32>
    spirv.ReturnValue %1 : vector<3xf32>
  }

  // CHECK-LABEL: @into_a_part
  // CHECK-NEXT: spirv.CompositeInsert %arg1, %arg0[0 : i32, 1 : i32]
  spirv.func @into_a_part(%old: !spirv.array<1 x vector<2xf32>>, %x: f32) "None" {
    %0 = spirv.CompositeInsert %x, %old[0 : i32, 1 : i32] : f32 into !spirv.array<1 x vector<2xf32>>
    spirv.Return
  }
}
