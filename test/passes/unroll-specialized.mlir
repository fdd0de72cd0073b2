// RUN: spv-opt --spirv-unroll %s | FileCheck %s

spirv.module Logical GLSL450 attributes {spirv.keep_names} {
  spirv.SpecConstant @k spec_id(0) = 5 : i32

  // The operands of a wrapped instruction are used where its wrapper stands, so do not leave the loop.
  // CHECK-LABEL: @within
  // CHECK:       %[[SQUARE:.*]] = spirv.SpecConstantOperation wraps "spirv.IMul"(%[[K:.*]], %[[K]])
  // CHECK-NEXT:  spirv.SpecConstantOperation wraps "spirv.ISub"(%[[SQUARE]], %[[K]])
  // CHECK:       %[[SQUARE:.*]] = spirv.SpecConstantOperation wraps "spirv.IMul"(%[[K:.*]], %[[K]])
  // CHECK-NEXT:  spirv.SpecConstantOperation wraps "spirv.ISub"(%[[SQUARE]], %[[K]])
  spirv.func @within(%p: !spirv.ptr<i32, Output>) "None" {
    %0 = spirv.Constant 0 : i32
    %1 = spirv.Constant 1 : i32
    %k = spirv.mlir.referenceof @k : i32
    spirv.Branch ^loop(%0 : i32)
  ^loop(%i: i32):
    %square = spirv.SpecConstantOperation wraps "spirv.IMul"(%k, %k) : (i32, i32) -> i32
    %less = spirv.SpecConstantOperation wraps "spirv.ISub"(%square, %k) : (i32, i32) -> i32
    spirv.Store "Output" %p, %less : i32
    %next = spirv.IAdd %i, %1 : i32
    %more = spirv.ULessThan %i, %1 : i32
    spirv.LoopMerge ^done, ^loop control(Unroll)
    spirv.BranchConditional %more, ^loop(%next : i32), ^done
  ^done:
    spirv.Return
  }

  // One that does leave it cannot become a phi, nor the result of a region, so the loop stays, flat.
  // CHECK-LABEL: @beyond
  // CHECK:       spirv.LoopMerge
  spirv.func @beyond() -> i32 "None" {
    %0 = spirv.Constant 0 : i32
    %1 = spirv.Constant 1 : i32
    %k = spirv.mlir.referenceof @k : i32
    spirv.Branch ^loop(%0 : i32)
  ^loop(%i: i32):
    %square = spirv.SpecConstantOperation wraps "spirv.IMul"(%k, %k) : (i32, i32) -> i32
    %next = spirv.IAdd %i, %1 : i32
    %more = spirv.ULessThan %i, %1 : i32
    spirv.LoopMerge ^done, ^loop control(Unroll)
    spirv.BranchConditional %more, ^loop(%next : i32), ^done
  ^done:
    %less = spirv.SpecConstantOperation wraps "spirv.ISub"(%square, %k) : (i32, i32) -> i32
    spirv.ReturnValue %less : i32
  }
}
