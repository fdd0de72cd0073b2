// RUN: spv-opt --split-input-file --sccp %s | FileCheck %s

// The loop keeps x at 1 only because the branch that would change it is never taken.
// CHECK-LABEL: @around_a_loop
// CHECK: %[[SEVEN:.*]] = spirv.Constant 7 : i32
// CHECK: ^bb1(%[[COUNT:[0-9]+]]: i32):
// CHECK-NEXT: spirv.BranchConditional %true
// CHECK: spirv.ULessThan %{{.*}}, %arg0
// CHECK: spirv.ReturnValue %[[SEVEN]]
spirv.func @around_a_loop(%n: i32) -> i32 "None" {
  %one = spirv.Constant 1 : i32
  %six = spirv.Constant 6 : i32
  spirv.Branch ^head(%one, %one : i32, i32)
^head(%x: i32, %count: i32):
  %same = spirv.IEqual %x, %one : i32
  spirv.BranchConditional %same, ^latch(%x : i32), ^never
^never:
  spirv.Branch ^latch(%n : i32)
^latch(%y: i32):
  %next = spirv.IAdd %count, %y : i32
  %more = spirv.ULessThan %next, %n : i32
  spirv.BranchConditional %more, ^head(%y, %next : i32, i32), ^done
^done:
  %sum = spirv.IAdd %y, %six : i32
  spirv.ReturnValue %sum : i32
}

// -----

// CHECK-LABEL: @switch_and_undefined
// CHECK: %[[NINE:.*]] = spirv.Constant 9 : i32
// CHECK: spirv.ReturnValue %[[NINE]]
spirv.func @switch_and_undefined(%c: i1, %n: i32) -> i32 "None" {
  %three = spirv.Constant 3 : i32
  %nothing = spirv.Undef : i32
  spirv.Switch %three : i32, [default: ^join(%n : i32), 2: ^join(%n : i32), 3: ^taken]
^taken:
  spirv.BranchConditional %c, ^join(%three : i32), ^other
^other:
  spirv.Branch ^join(%nothing : i32)
^join(%x: i32):
  %square = spirv.IMul %x, %x : i32
  spirv.ReturnValue %square : i32
}

// -----

// CHECK-LABEL: @open_and_named
// CHECK: %[[SIX:.*]] = spirv.Constant 6.000000e+00 : f32
// CHECK: %[[OPEN:.*]] = spirv.mlir.referenceof @open
// CHECK: spirv.FMul %[[SIX]], %[[OPEN]]
spirv.module Logical GLSL450 {
  spirv.SpecConstant @open spec_id(4) = 2.0 : f32
  spirv.GlobalConstant @named = 3.0 : f32
  spirv.func @open_and_named() -> f32 "None" {
    %named = spirv.mlir.referenceof @named : f32
    %open = spirv.mlir.referenceof @open : f32
    %twice = spirv.FAdd %named, %named : f32
    %product = spirv.FMul %twice, %open : f32
    spirv.ReturnValue %product : f32
  }
}

// -----

// A module that only stores halves can have no constant of their type.
// CHECK-LABEL: @storage_only
// CHECK: spirv.FConvert
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, StorageBuffer16BitAccess], []> {
  spirv.func @storage_only(%p: !spirv.ptr<f16, StorageBuffer>) "None" {
    %one = spirv.Constant 1.0 : f32
    %half = spirv.FConvert %one : f32 to f16
    spirv.Store "StorageBuffer" %p, %half : f16
    spirv.Return
  }
}
