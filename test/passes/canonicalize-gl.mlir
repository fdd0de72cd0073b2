// RUN: spv-opt --spirv-canonicalize-gl %s | FileCheck %s

// CHECK-LABEL: @raised_then_lowered
// CHECK-NEXT: spirv.GL.UClamp %arg2, %arg0, %arg1 : vector<2xi32>
// CHECK-NEXT: spirv.ReturnValue
spirv.func @raised_then_lowered(%low: vector<2xi32>, %high: vector<2xi32>, %x: vector<2xi32>) -> vector<2xi32> "None" {
  %above = spirv.ULessThan %low, %x : vector<2xi32>
  %raised = spirv.Select %above, %x, %low : vector<2xi1>, vector<2xi32>
  %below = spirv.ULessThan %raised, %high : vector<2xi32>
  %bounded = spirv.Select %below, %raised, %high : vector<2xi1>, vector<2xi32>
  spirv.ReturnValue %bounded : vector<2xi32>
}

// CHECK-LABEL: @both_tests_on_the_input
// CHECK-NEXT: spirv.GL.FClamp %arg2, %arg0, %arg1 : f64
spirv.func @both_tests_on_the_input(%low: f64, %high: f64, %x: f64) -> f64 "None" {
  %under = spirv.FOrdLessThanEqual %x, %low : f64
  %over = spirv.FOrdLessThanEqual %high, %x : f64
  %raised = spirv.Select %under, %low, %x : i1, f64
  %bounded = spirv.Select %over, %high, %raised : i1, f64
  spirv.ReturnValue %bounded : f64
}

// CHECK-LABEL: @two_orders
// CHECK-NOT: Clamp
spirv.func @two_orders(%low: i32, %high: i32, %x: i32) -> i32 "None" {
  %above = spirv.SLessThan %low, %x : i32
  %raised = spirv.Select %above, %x, %low : i1, i32
  %below = spirv.ULessThan %raised, %high : i32
  %bounded = spirv.Select %below, %raised, %high : i1, i32
  spirv.ReturnValue %bounded : i32
}

spirv.module Physical64 OpenCL {
  // CHECK-LABEL: @kernel_has_no_glsl
  // CHECK-NOT: Clamp
  spirv.func @kernel_has_no_glsl(%low: i32, %high: i32, %x: i32) -> i32 "None" {
    %above = spirv.SLessThan %low, %x : i32
    %raised = spirv.Select %above, %x, %low : i1, i32
    %below = spirv.SLessThan %raised, %high : i32
    %bounded = spirv.Select %below, %raised, %high : i1, i32
    spirv.ReturnValue %bounded : i32
  }
}
