// RUN: spv-opt --canonicalize='max-iterations=2 test-convergence' %s | FileCheck %s

spirv.module Logical GLSL450 {
  // One round folds a chain, whatever the order of its blocks in the text.
  // CHECK-LABEL: @backwards
  // CHECK-NOT: spirv.IAdd
  // CHECK:     spirv.ReturnValue %arg1
  // CHECK-NOT: spirv.IMul
  spirv.func @backwards(%other: i32, %x: i32) -> i32 "None" {
    %zero = spirv.Constant 0 : i32
    %one = spirv.Constant 1 : i32
    spirv.Branch ^first
  ^second:
    %b = spirv.IAdd %a, %zero : i32
    spirv.ReturnValue %b : i32
  ^first:
    %a = spirv.IMul %x, %one : i32
    spirv.Branch ^second
  }
}
