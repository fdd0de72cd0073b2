// RUN: spv-opt --split-input-file --remove-dead-values %s | FileCheck %s

// A phi that only feeds itself goes, with its arithmetic.
// CHECK-LABEL: @phis
// CHECK-NEXT:   spirv.Branch ^bb1(%arg1 : i32)
// CHECK-NEXT: ^bb1(%[[LIVE:.*]]: i32):
// CHECK-NEXT:   %[[NEXT:.*]] = spirv.ISub %[[LIVE]], %arg1
// CHECK-NEXT:   spirv.BranchConditional %arg2, ^bb1(%[[NEXT]] : i32), ^bb2
spirv.func @phis(%a: i32, %b: i32, %c: i1) -> i32 "None" {
  spirv.Branch ^again(%a, %b : i32, i32)
^again(%dead: i32, %live: i32):
  %0 = spirv.IMul %dead, %live : i32
  %1 = spirv.ISub %live, %b : i32
  spirv.BranchConditional %c, ^again(%0, %1 : i32, i32), ^done
^done:
  spirv.ReturnValue %1 : i32
}

// -----

spirv.module Logical GLSL450 {
  // CHECK-LABEL: @store(%arg0: !spirv.ptr<f32, Function>, %arg1: f32) "None"
  // CHECK-NEXT:   spirv.Store "Function" %arg0, %arg1
  // CHECK-NEXT:   spirv.Return{{$}}
  spirv.func @store(%p: !spirv.ptr<f32, Function>, %scale: f32, %x: f32) -> f32 "None" attributes {sym_visibility = "private"} {
    spirv.Store "Function" %p, %x : f32
    %0 = spirv.FMul %x, %scale : f32
    spirv.ReturnValue %0 : f32
  }
  // CHECK-LABEL: @public(%arg0: !spirv.ptr<f32, Function>, %arg1: f32, %arg2: f32)
  // CHECK-NEXT:   spirv.FunctionCall @store(%arg0, %arg2) : (!spirv.ptr<f32, Function>, f32) -> ()
  spirv.func @public(%p: !spirv.ptr<f32, Function>, %a: f32, %b: f32) "None" {
    %0 = spirv.FNegate %a : f32
    %1 = spirv.FunctionCall @store(%p, %0, %b) : (!spirv.ptr<f32, Function>, f32, f32) -> f32
    spirv.Return
  }
}

// -----

// A function whose address is taken keeps its signature.
// CHECK-LABEL: func.func private @taken(%arg0: i32)
func.func private @taken(%a: i32) {
  return
}
func.func @takes(%a: i32) -> ((i32) -> ()) {
  call @taken(%a) : (i32) -> ()
  %0 = constant @taken : (i32) -> ()
  return %0 : (i32) -> ()
}
