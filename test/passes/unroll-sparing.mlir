// RUN: spv-opt --spirv-unroll=sparing %s | FileCheck %s

!table = !spirv.ptr<!spirv.array<3 x i32>, Function>
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  // Each copy would keep its test.
  // CHECK-LABEL: @breaks
  // CHECK:     spirv.mlir.loop control(Unroll)
  // CHECK:     spirv.BitwiseXor
  // CHECK-NOT: spirv.BitwiseXor
  spirv.func @breaks(%x: i32, %n: i32) -> i32 "None" {
    %zero = spirv.Constant 0 : i32
    %one = spirv.Constant 1 : i32
    %three = spirv.Constant 3 : i32
    spirv.Branch ^header(%zero, %x : i32, i32)
  ^header(%i: i32, %hash: i32):
    %more = spirv.ULessThan %i, %three : i32
    spirv.LoopMerge ^merge, ^latch control(Unroll)
    spirv.BranchConditional %more, ^body, ^merge
  ^body:
    %product = spirv.IMul %hash, %n : i32
    %mixed = spirv.BitwiseXor %product, %i : i32
    %found = spirv.IEqual %mixed, %x : i32
    spirv.BranchConditional %found, ^merge, ^latch
  ^latch:
    %next = spirv.IAdd %i, %one : i32
    spirv.Branch ^header(%next, %mixed : i32, i32)
  ^merge:
    spirv.ReturnValue %hash : i32
  }

  // The copies index the table by constants, which is worth their tests.
  // CHECK-LABEL: @indexes
  // CHECK-NOT: control(Unroll)
  // CHECK-COUNT-3: spirv.BitwiseXor
  // CHECK-NOT: spirv.BitwiseXor
  spirv.func @indexes(%x: i32, %n: i32) -> i32 "None" {
    %table = spirv.Variable : !table
    %zero = spirv.Constant 0 : i32
    %one = spirv.Constant 1 : i32
    %three = spirv.Constant 3 : i32
    spirv.Branch ^header(%zero, %x : i32, i32)
  ^header(%i: i32, %hash: i32):
    %more = spirv.ULessThan %i, %three : i32
    spirv.LoopMerge ^merge, ^latch control(Unroll)
    spirv.BranchConditional %more, ^body, ^merge
  ^body:
    %p = spirv.AccessChain %table[%i] : !table, i32 -> !spirv.ptr<i32, Function>
    spirv.Store "Function" %p, %hash : i32
    %product = spirv.IMul %hash, %n : i32
    %mixed = spirv.BitwiseXor %product, %i : i32
    %found = spirv.IEqual %mixed, %x : i32
    spirv.BranchConditional %found, ^merge, ^latch
  ^latch:
    %next = spirv.IAdd %i, %one : i32
    spirv.Branch ^header(%next, %mixed : i32, i32)
  ^merge:
    spirv.ReturnValue %hash : i32
  }

  // Each copy would keep the inner loop.
  // CHECK-LABEL: @open_nest
  // CHECK:     spirv.mlir.loop control(Unroll)
  // CHECK:     spirv.BitwiseXor
  // CHECK-NOT: spirv.BitwiseXor
  spirv.func @open_nest(%x: i32, %n: i32) -> i32 "None" {
    %zero = spirv.Constant 0 : i32
    %one = spirv.Constant 1 : i32
    %three = spirv.Constant 3 : i32
    spirv.Branch ^header(%zero, %x : i32, i32)
  ^header(%i: i32, %hash: i32):
    %more = spirv.ULessThan %i, %three : i32
    spirv.LoopMerge ^merge, ^latch control(Unroll)
    spirv.BranchConditional %more, ^body, ^merge
  ^body:
    spirv.Branch ^inner(%zero, %hash : i32, i32)
  ^inner(%j: i32, %mixed: i32):
    %again = spirv.ULessThan %j, %n : i32
    spirv.LoopMerge ^done, ^step
    spirv.BranchConditional %again, ^step, ^done
  ^step:
    %product = spirv.IMul %mixed, %n : i32
    %flipped = spirv.BitwiseXor %product, %x : i32
    %k = spirv.IAdd %j, %one : i32
    spirv.Branch ^inner(%k, %flipped : i32, i32)
  ^done:
    spirv.Branch ^latch
  ^latch:
    %next = spirv.IAdd %i, %one : i32
    spirv.Branch ^header(%next, %mixed : i32, i32)
  ^merge:
    spirv.ReturnValue %hash : i32
  }

  // The inner loop goes first, and then the outer one is simple.
  // CHECK-LABEL: @counted_nest
  // CHECK-NOT: control(Unroll)
  // CHECK-COUNT-9: spirv.BitwiseXor
  // CHECK-NOT: spirv.BitwiseXor
  spirv.func @counted_nest(%x: i32, %n: i32) -> i32 "None" {
    %zero = spirv.Constant 0 : i32
    %one = spirv.Constant 1 : i32
    %three = spirv.Constant 3 : i32
    spirv.Branch ^header(%zero, %x : i32, i32)
  ^header(%i: i32, %hash: i32):
    %more = spirv.ULessThan %i, %three : i32
    spirv.LoopMerge ^merge, ^latch control(Unroll)
    spirv.BranchConditional %more, ^body, ^merge
  ^body:
    spirv.Branch ^inner(%zero, %hash : i32, i32)
  ^inner(%j: i32, %mixed: i32):
    %again = spirv.ULessThan %j, %three : i32
    spirv.LoopMerge ^done, ^step control(Unroll)
    spirv.BranchConditional %again, ^step, ^done
  ^step:
    %product = spirv.IMul %mixed, %n : i32
    %flipped = spirv.BitwiseXor %product, %x : i32
    %k = spirv.IAdd %j, %one : i32
    spirv.Branch ^inner(%k, %flipped : i32, i32)
  ^done:
    spirv.Branch ^latch
  ^latch:
    %next = spirv.IAdd %i, %one : i32
    spirv.Branch ^header(%next, %mixed : i32, i32)
  ^merge:
    spirv.ReturnValue %hash : i32
  }
}
