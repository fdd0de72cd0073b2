// RUN: spv-opt --split-input-file %s | FileCheck %s --strict-whitespace --match-full-lines
// RUN: spv-opt --split-input-file %s -o %t.once && spv-opt --split-input-file %t.once | FileCheck %s --strict-whitespace --match-full-lines

// Hints are unique along a nest of regions, and siblings start alike.
//      CHECK:  func.func @hints(%arg0: i1) -> si16 {
// CHECK-NEXT:    %cst-7_si16 = spirv.Constant -7 : si16
// CHECK-NEXT:    %cst-7_si16_0 = spirv.Constant -7 : si16
// CHECK-NEXT:    %false = spirv.Constant false
// CHECK-NEXT:    %cst_vec_3xf16 = spirv.Constant dense<1.000000e+00> : vector<3xf16>
// CHECK-NEXT:    %0:2 = spirv.mlir.selection control(DontFlatten) -> si16, i1 {
// CHECK-NEXT:      %false_1 = spirv.Constant false
// CHECK-NEXT:      spirv.BranchConditional %arg0 [3, 9], ^bb1(%false_1 : i1), ^bb1(%false : i1)
// CHECK-NEXT:    ^bb1(%2: i1):  // 2 preds: ^bb0, ^bb0
// CHECK-NEXT:      spirv.mlir.merge %cst-7_si16_0, %2 : si16, i1
// CHECK-NEXT:    }
// CHECK-NEXT:    %1 = spirv.Select %0#1, %0#0, %cst-7_si16 : i1, si16
// CHECK-NEXT:    return %1 : si16
func.func @hints(%flag: i1) -> si16 {
  %a = spirv.Constant -7 : si16
  %b = spirv.Constant -7 : si16
  %no = spirv.Constant false
  %ones = spirv.Constant dense<1.0> : vector<3xf16>
  %number, %choice = spirv.mlir.selection control(DontFlatten) -> si16, i1 {
    %inner = spirv.Constant false
    spirv.BranchConditional %flag [3, 9], ^end(%inner : i1), ^end(%no : i1)
  ^end(%passed: i1):
    spirv.mlir.merge %b, %passed : si16, i1
  }
  %picked = spirv.Select %choice, %number, %a : i1, si16
  return %picked : si16
}

// -----

// Kept names come back as they were written, and a hint gives way to one.
//      CHECK:    spirv.func @kept(%x: f32, %arg0: f32, %"arg0": f32) -> f32 "None" {
// CHECK-NEXT:    ^entry:
// CHECK-NEXT:      %cst_f32$1 = spirv.Constant 2.000000e+00 : f32
// CHECK-NEXT:      %cst_f32 = spirv.FMul %x, %cst_f32$1 : f32 loc("a.frag":3:0)
// CHECK-NEXT:      %x$1 = spirv.FAdd %cst_f32, %arg0 : f32
// CHECK-NEXT:      spirv.Branch ^"bb1"(%x$1 : f32)
// CHECK-NEXT:    ^"bb1"(%"a\22b": f32 {relaxed_precision}) {relaxed_precision}:  // pred: ^entry
// CHECK-NEXT:      %"a\22b"$1 = spirv.FSub %"a\22b", %"arg0" : f32
// CHECK-NEXT:      spirv.Branch ^bb2
// CHECK-NEXT:    ^bb2:  // pred: ^"bb1"
// CHECK-NEXT:      %0 = spirv.FNegate %"a\22b"$1 : f32
spirv.module Logical GLSL450 attributes {spirv.keep_names} {
  spirv.func @kept(%x: f32, %arg5: f32, %"arg0": f32) -> f32 "None" {
  ^entry:
    %two = spirv.Constant 2.0 : f32
    %cst_f32 = spirv.FMul %x, %two : f32 loc("a.frag":3:0)
    %x$7 = spirv.FAdd %cst_f32, %arg5 : f32
    spirv.Branch ^"bb1"(%x$7 : f32)
  ^"bb1"(%"a\"b": f32 {relaxed_precision}) {relaxed_precision}:
    %"a\"b"$4 = spirv.FSub %"a\"b", %"arg0" : f32
    spirv.Branch ^bb9
  ^bb9:
    %33 = spirv.FNegate %"a\"b"$4 : f32
    spirv.ReturnValue %33 : f32
  }
}

// -----

// A value and a block may be used above their definitions.
//      CHECK:  ^bb1:  // pred: ^bb2
// CHECK-NEXT:    spirv.ReturnValue %0 : i32
// CHECK-NEXT:  ^bb2:  // pred: ^bb0
// CHECK-NEXT:    %0 = spirv.SNegate %arg0 : i32
func.func @forward(%n: i32) -> i32 {
  spirv.Branch ^first
^second:
  spirv.ReturnValue %later : i32
^first:
  %later = spirv.SNegate %n : i32
  spirv.Branch ^second
}
