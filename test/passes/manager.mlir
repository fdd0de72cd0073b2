// RUN: spv-opt %s --cse --canonicalize --mlir-print-ir-before-all --mlir-print-ir-after-all --mlir-timing -o %t 2>&1 | FileCheck %s
// RUN: spv-opt %s --pass-pipeline='builtin.module(spirv.module(spirv.func(cse)))' | FileCheck %s --check-prefix=NESTED
// RUN: not spv-opt %s --pass-pipeline='spirv.module(cse)' 2>&1 | FileCheck %s --check-prefix=ANCHOR

// CHECK: IR Dump Before CSE (cse)
// CHECK-COUNT-2: spirv.SNegate
// CHECK: IR Dump After CSE (cse)
// CHECK: spirv.IAdd %[[ONCE:.*]], %[[ONCE]] :
// CHECK: IR Dump Before Canonicalizer (canonicalize)
// CHECK: Execution time report
// CHECK: Parser
// CHECK-NEXT: CSE
// CHECK-NEXT: Canonicalizer
// CHECK-NEXT: Output

// A pipeline reaches only the ops that it names.
// NESTED-LABEL: @inside
// NESTED: spirv.IAdd %0, %0
// NESTED-LABEL: @outside
// NESTED: spirv.IMul %0, %1

// ANCHOR: error: can't run 'spirv.module' pass manager on 'builtin.module' op
spirv.module Logical GLSL450 {
  spirv.func @inside(%x: i32) -> i32 "None" {
    %a = spirv.SNegate %x : i32
    %b = spirv.SNegate %x : i32
    %sum = spirv.IAdd %a, %b : i32
    spirv.ReturnValue %sum : i32
  }
}

spirv.func @outside(%x: i32) -> i32 "None" {
  %a = spirv.Not %x : i32
  %b = spirv.Not %x : i32
  %product = spirv.IMul %a, %b : i32
  spirv.ReturnValue %product : i32
}
