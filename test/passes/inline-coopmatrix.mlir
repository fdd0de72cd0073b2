// RUN: spv-opt --spirv-inline --spirv-simplify-cfg %s | FileCheck %s

// A cooperative matrix may be a phi, so its early return is inlined; but it may not be selected.
// CHECK-NOT: {{FunctionCall|Select }}
// CHECK:     spirv.BranchConditional %first
// CHECK-NOT: {{FunctionCall|Select }}
!m = !spirv.coopmatrix<16x16xf32, Subgroup, MatrixAcc>
spirv.module Logical GLSL450 attributes {spirv.keep_names} {
  spirv.func @pick(%c: i1, %a: !m, %b: !m) -> !m "None" attributes {sym_visibility = "private"} {
    spirv.SelectionMerge ^late
    spirv.BranchConditional %c, ^early, ^late
  ^early:
    spirv.ReturnValue %a : !m
  ^late:
    spirv.ReturnValue %b : !m
  }
  spirv.func @caller(%first: i1, %a: !m, %b: !m) -> !m "None" {
    %0 = spirv.FunctionCall @pick(%first, %a, %b) : (i1, !m, !m) -> !m
    spirv.ReturnValue %0 : !m
  }
}
