// The same functions under each kind of float control.
// RUN: spv-opt --spirv-combine %s | FileCheck %s --check-prefixes=CHECK,EXACT,LAX
// RUN: sed 's|// SIGNED ||' %s | spv-opt --spirv-combine | FileCheck %s --check-prefixes=CHECK,EXACT,STRICT
// RUN: sed 's|// FLUSH ||' %s | spv-opt --spirv-combine | FileCheck %s --check-prefixes=CHECK,STRICT,NONE
// RUN: sed 's|// RTZ ||' %s | spv-opt --spirv-combine | FileCheck %s --check-prefixes=CHECK,STRICT,NONE,DIRECTED

spirv.module Logical GLSL450 {
  spirv.func @main() "None" { spirv.Return }
  spirv.EntryPoint "GLCompute" @main
  // SIGNED spirv.ExecutionMode @main "SignedZeroInfNanPreserve", 32
  // FLUSH spirv.ExecutionMode @main "DenormFlushToZero", 32
  // RTZ spirv.ExecutionMode @main "RoundingModeRTZ", 32

  // CHECK-LABEL: @always_the_same
  // EXACT-NEXT: spirv.ReturnValue %arg0
  // NONE: spirv.FMul
  // NONE: spirv.FSub
  spirv.func @always_the_same(%x: f32) -> f32 "None" {
    %one = spirv.Constant 1.0 : f32
    %zero = spirv.Constant 0.0 : f32
    %0 = spirv.FMul %one, %x : f32
    %1 = spirv.FSub %0, %zero : f32
    spirv.ReturnValue %1 : f32
  }

  // CHECK-LABEL: @but_for_zeros_and_nans
  // LAX-NEXT: spirv.ReturnValue %arg1
  // STRICT: spirv.FMul
  // STRICT: spirv.FAdd
  // STRICT: spirv.FSub %arg0, %arg0
  // STRICT: spirv.GL.FMix
  spirv.func @but_for_zeros_and_nans(%x: f32, %y: f32) -> f32 "None" {
    %zero = spirv.Constant 0.0 : f32
    %0 = spirv.FMul %x, %zero : f32
    %1 = spirv.FAdd %y, %0 : f32
    %2 = spirv.FSub %x, %x : f32
    %3 = spirv.GL.FMix %1 : f32, %x : f32, %2 : f32 -> f32
    spirv.ReturnValue %3 : f32
  }

  // CHECK-LABEL: @own_mode
  // EXACT: %[[PRODUCT:.*]] = spirv.FMul %arg0
  // EXACT-NEXT: spirv.ReturnValue %[[PRODUCT]]
  spirv.func @own_mode(%x: f32) -> f32 "None" {
    %zero = spirv.Constant 0.0 : f32
    %0 = spirv.FMul %x, %zero {fp_fast_math_mode = #spirv.fastmath_mode<NSZ>} : f32
    %1 = spirv.FAdd %0, %zero {fp_fast_math_mode = #spirv.fastmath_mode<NSZ>} : f32
    spirv.ReturnValue %1 : f32
  }

  // CHECK-LABEL: @precise
  // CHECK: %[[PRODUCT:.*]] = spirv.FMul %arg0, %{{.*}} {no_contraction}
  // CHECK-NEXT: %[[DIFFERENCE:.*]] = spirv.FSub %[[PRODUCT]], %arg1 {no_contraction}
  // CHECK-NEXT: spirv.GL.Length %[[DIFFERENCE]]
  spirv.func @precise(%x: f32, %y: f32) -> f32 "None" {
    %one = spirv.Constant 1.0 : f32
    %0 = spirv.FMul %x, %one {no_contraction} : f32
    %1 = spirv.FSub %0, %y {no_contraction} : f32
    %2 = spirv.GL.Length %1 : f32 -> f32
    spirv.ReturnValue %2 : f32
  }

  // CHECK-LABEL: @never_reassociated
  // CHECK: spirv.Constant 3.000000e+00
  // CHECK-COUNT-2: spirv.FMul
  spirv.func @never_reassociated(%x: f32) -> f32 "None" {
    %three = spirv.Constant 3.0 : f32
    %0 = spirv.FMul %x, %three : f32
    %1 = spirv.FMul %0, %three : f32
    spirv.ReturnValue %1 : f32
  }

  // CHECK-LABEL: @rounded
  // EXACT-NEXT: spirv.Constant 0.333333343 : f32
  // DIRECTED: spirv.FDiv
  spirv.func @rounded() -> f32 "None" {
    %one = spirv.Constant 1.0 : f32
    %three = spirv.Constant 3.0 : f32
    %0 = spirv.FDiv %one, %three : f32
    spirv.ReturnValue %0 : f32
  }

  // Under SPV_KHR_float_controls2, a mode without AllowContract stands for NoContraction.
  // CHECK-LABEL: @own_contraction
  // CHECK-NEXT: spirv.FSub
  // CHECK-NEXT: spirv.GL.Length
  // CHECK-NEXT: spirv.Dot %arg0, %arg0
  // CHECK-NEXT: spirv.GL.Sqrt
  // EXACT-NEXT: spirv.GL.Length %arg1
  spirv.func @own_contraction(%a: vector<3xf32>, %b: vector<3xf32>) -> vector<3xf32> "None" {
    %0 = spirv.FSub %a, %b {fp_fast_math_mode = #spirv.fastmath_mode<NSZ>} : vector<3xf32>
    %1 = spirv.GL.Length %0 {fp_fast_math_mode = #spirv.fastmath_mode<NSZ>} : vector<3xf32> -> f32
    %2 = spirv.Dot %a, %a {fp_fast_math_mode = #spirv.fastmath_mode<None>} : vector<3xf32> -> f32
    %3 = spirv.GL.Sqrt %2 : f32 {fp_fast_math_mode = #spirv.fastmath_mode<None>}
    %4 = spirv.Dot %b, %b {fp_fast_math_mode = #spirv.fastmath_mode<AllowContractFastINTEL>} : vector<3xf32> -> f32
    %5 = spirv.GL.Sqrt %4 : f32 {fp_fast_math_mode = #spirv.fastmath_mode<AllowContractFastINTEL>}
    %6 = spirv.CompositeConstruct %1, %3, %5 : (f32, f32, f32) -> vector<3xf32>
    spirv.ReturnValue %6 : vector<3xf32>
  }

  // CHECK-LABEL: @formulas
  // LAX: %[[DISTANCE:.*]] = spirv.GL.Distance %arg0, %arg1
  // STRICT: %[[DISTANCE:.*]] = spirv.GL.Sqrt
  // EXACT-NEXT: spirv.GL.FClamp %[[DISTANCE]], %cst_f32, %cst_f32_0
  spirv.func @formulas(%a: vector<3xf32>, %b: vector<3xf32>) -> f32 "None" {
    %low = spirv.Constant 1.0 : f32
    %high = spirv.Constant 3.0 : f32
    %negated = spirv.FNegate %b : vector<3xf32>
    %difference = spirv.FAdd %a, %negated : vector<3xf32>
    %square = spirv.Dot %difference, %difference : vector<3xf32> -> f32
    %root = spirv.GL.Sqrt %square : f32
    %0 = spirv.GL.FMax %root, %low : f32
    %1 = spirv.GL.FMin %0, %high : f32
    spirv.ReturnValue %1 : f32
  }
}
