// RUN: spv-opt --no-implicit-module --spirv-unroll --canonicalize %s -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: %if spirv-tools %{ spv-translate --no-implicit-module --serialize-spirv %t.mlir -o %t.spv && spirv-val %t.spv %}
// RUN: spv-opt --spirv-unroll=for-size %s | FileCheck %s --check-prefix=SMALL

// SMALL-COUNT-5: spirv.mlir.loop
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  // CHECK-LABEL: @counted
  // CHECK-NOT: spirv.Branch
  // CHECK:     spirv.BitwiseXor %{{.*}}, %cst3_i32
  // CHECK:     spirv.BitwiseXor %{{.*}}, %cst7_i32
  // CHECK:     %[[LAST:.*]] = spirv.BitwiseXor %{{.*}}, %cst11_i32
  // CHECK-NEXT: spirv.ReturnValue %[[LAST]]
  spirv.func @counted(%x: i32, %n: i32) -> i32 "None" {
    %three = spirv.Constant 3 : i32
    %step = spirv.Constant 4 : i32
    %limit = spirv.Constant 12 : i32
    spirv.Branch ^header(%three, %x : i32, i32)
  ^header(%i: i32, %hash: i32):
    %more = spirv.ULessThan %i, %limit : i32
    spirv.LoopMerge ^merge, ^latch control(Unroll)
    spirv.BranchConditional %more, ^body, ^merge
  ^body:
    %product = spirv.IMul %hash, %n : i32
    %square = spirv.IMul %product, %product : i32
    %shifted = spirv.ISub %square, %n : i32
    %mixed = spirv.BitwiseXor %shifted, %i : i32
    spirv.Branch ^latch
  ^latch:
    %next = spirv.IAdd %i, %step : i32
    spirv.Branch ^header(%next, %mixed : i32, i32)
  ^merge:
    spirv.ReturnValue %hash : i32
  }
  // CHECK-LABEL: @breaks
  // CHECK-NOT: spirv.mlir.loop
  // CHECK:     spirv.BitwiseXor %{{.*}}, %cst3_i32
  // CHECK:     spirv.BitwiseXor %{{.*}}, %cst7_i32
  // CHECK:     spirv.BitwiseXor %{{.*}}, %cst11_i32
  // CHECK-NOT: spirv.BitwiseXor
  spirv.func @breaks(%x: i32, %n: i32) -> i32 "None" {
    %three = spirv.Constant 3 : i32
    %step = spirv.Constant 4 : i32
    %limit = spirv.Constant 12 : i32
    spirv.Branch ^header(%three, %x : i32, i32)
  ^header(%i: i32, %hash: i32):
    %more = spirv.ULessThan %i, %limit : i32
    spirv.LoopMerge ^merge, ^latch control(Unroll)
    spirv.BranchConditional %more, ^body, ^merge
  ^body:
    %product = spirv.IMul %hash, %n : i32
    %square = spirv.IMul %product, %product : i32
    %shifted = spirv.ISub %square, %n : i32
    %mixed = spirv.BitwiseXor %shifted, %i : i32
    %found = spirv.IEqual %mixed, %x : i32
    spirv.BranchConditional %found, ^merge, ^latch
  ^latch:
    %next = spirv.IAdd %i, %step : i32
    spirv.Branch ^header(%next, %mixed : i32, i32)
  ^merge:
    spirv.ReturnValue %hash : i32
  }
  // CHECK-LABEL: @unknown_count
  // CHECK: spirv.mlir.loop control(Unroll)
  spirv.func @unknown_count(%x: i32, %n: i32) -> i32 "None" {
    %three = spirv.Constant 3 : i32
    %step = spirv.Constant 4 : i32
    %limit = spirv.Constant 12 : i32
    spirv.Branch ^header(%three, %x : i32, i32)
  ^header(%i: i32, %hash: i32):
    %more = spirv.ULessThan %i, %n : i32
    spirv.LoopMerge ^merge, ^latch control(Unroll)
    spirv.BranchConditional %more, ^body, ^merge
  ^body:
    %product = spirv.IMul %hash, %n : i32
    %square = spirv.IMul %product, %product : i32
    %shifted = spirv.ISub %square, %n : i32
    %mixed = spirv.BitwiseXor %shifted, %i : i32
    spirv.Branch ^latch
  ^latch:
    %next = spirv.IAdd %i, %step : i32
    spirv.Branch ^header(%next, %mixed : i32, i32)
  ^merge:
    spirv.ReturnValue %hash : i32
  }
  // CHECK-LABEL: @does_not_ask
  // CHECK: spirv.mlir.loop
  spirv.func @does_not_ask(%x: i32, %n: i32) -> i32 "None" {
    %three = spirv.Constant 3 : i32
    %step = spirv.Constant 4 : i32
    %limit = spirv.Constant 12 : i32
    spirv.Branch ^header(%three, %x : i32, i32)
  ^header(%i: i32, %hash: i32):
    %more = spirv.ULessThan %i, %limit : i32
    spirv.LoopMerge ^merge, ^latch
    spirv.BranchConditional %more, ^body, ^merge
  ^body:
    %product = spirv.IMul %hash, %n : i32
    %square = spirv.IMul %product, %product : i32
    %shifted = spirv.ISub %square, %n : i32
    %mixed = spirv.BitwiseXor %shifted, %i : i32
    spirv.Branch ^latch
  ^latch:
    %next = spirv.IAdd %i, %step : i32
    spirv.Branch ^header(%next, %mixed : i32, i32)
  ^merge:
    spirv.ReturnValue %hash : i32
  }
  // CHECK-LABEL: @forbids
  // CHECK: spirv.mlir.loop control(DontUnroll)
  spirv.func @forbids(%x: i32, %n: i32) -> i32 "None" {
    %three = spirv.Constant 3 : i32
    %step = spirv.Constant 4 : i32
    %limit = spirv.Constant 12 : i32
    spirv.Branch ^header(%three, %x : i32, i32)
  ^header(%i: i32, %hash: i32):
    %more = spirv.ULessThan %i, %step : i32
    spirv.LoopMerge ^merge, ^latch control(DontUnroll)
    spirv.BranchConditional %more, ^body, ^merge
  ^body:
    %product = spirv.IMul %hash, %n : i32
    %square = spirv.IMul %product, %product : i32
    %shifted = spirv.ISub %square, %n : i32
    %mixed = spirv.BitwiseXor %shifted, %i : i32
    spirv.Branch ^latch
  ^latch:
    %next = spirv.IAdd %i, %step : i32
    spirv.Branch ^header(%next, %mixed : i32, i32)
  ^merge:
    spirv.ReturnValue %hash : i32
  }
  // CHECK-LABEL: @one_trip
  // CHECK-NOT: spirv.Branch
  // CHECK: spirv.ReturnValue
  spirv.func @one_trip(%x: i32, %n: i32) -> i32 "None" {
    %three = spirv.Constant 3 : i32
    %step = spirv.Constant 4 : i32
    %limit = spirv.Constant 12 : i32
    spirv.Branch ^header(%three, %x : i32, i32)
  ^header(%i: i32, %hash: i32):
    %more = spirv.ULessThan %i, %step : i32
    spirv.LoopMerge ^merge, ^latch
    spirv.BranchConditional %more, ^body, ^merge
  ^body:
    %product = spirv.IMul %hash, %n : i32
    %square = spirv.IMul %product, %product : i32
    %shifted = spirv.ISub %square, %n : i32
    %mixed = spirv.BitwiseXor %shifted, %i : i32
    spirv.Branch ^latch
  ^latch:
    %next = spirv.IAdd %i, %step : i32
    spirv.Branch ^header(%next, %mixed : i32, i32)
  ^merge:
    spirv.ReturnValue %hash : i32
  }
}
