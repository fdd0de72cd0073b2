// RUN: spv-opt --canonicalize='region-simplify=aggressive' %s | FileCheck %s
// RUN: spv-opt --canonicalize %s | FileCheck %s --check-prefix=NORMAL

// CHECK: spirv.BranchConditional %arg0, ^bb1(%arg1 : f32), ^bb1(%arg2 : f32)
// CHECK-NEXT: ^bb1(%[[X:.*]]: f32):
// CHECK-NEXT: %[[RATIO:.*]] = spirv.FDiv %arg3, %[[X]]
// CHECK-NEXT: return %[[RATIO]]
// CHECK-NEXT: }
// NORMAL-COUNT-2: spirv.FDiv
func.func @outside_a_module(%c: i1, %a: f32, %b: f32, %shared: f32) -> f32 {
  spirv.BranchConditional %c, ^yes, ^no
^yes:
  %0 = spirv.FDiv %shared, %a : f32
  return %0 : f32
^no:
  %1 = spirv.FDiv %shared, %b : f32
  return %1 : f32
}
