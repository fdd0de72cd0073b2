// RUN: spv-opt --split-input-file -O --verify-each %s 2> %t | FileCheck %s --check-prefixes=CHECK,FAST
// RUN: FileCheck %s --check-prefix=WARNING < %t
// RUN: spv-opt --split-input-file -Os %s | FileCheck %s --check-prefixes=CHECK,SMALL

// WARNING: warning: the module has no entry point and exports nothing, so none of its functions is kept

// Inlining makes the count constant, unrolling the index, and splitting the table the sum: 10 + 200 + 3000.
// CHECK-LABEL: spirv.func @main
// CHECK-NOT:   spirv.FunctionCall
// FAST-NOT:    spirv.Branch
// FAST:        %[[SUM:.*]] = spirv.Constant 3210 : i32
// FAST-NOT:    spirv.Branch
// FAST:        spirv.Store "Output" %{{.*}}, %[[SUM]]
// SMALL:       spirv.mlir.loop control(Unroll)
!table = !spirv.ptr<!spirv.array<3 x i32>, Function>
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.GlobalVariable @out {location = 0 : i32} : !spirv.ptr<i32, Output>
  spirv.func @sum(%table: !table, %count: i32) -> i32 "None" {
    %zero = spirv.Constant 0 : i32
    %one = spirv.Constant 1 : i32
    spirv.Branch ^header(%zero, %zero : i32, i32)
  ^header(%i: i32, %sum: i32):
    %more = spirv.ULessThan %i, %count : i32
    spirv.LoopMerge ^merge, ^body control(Unroll)
    spirv.BranchConditional %more, ^body, ^merge
  ^body:
    %p = spirv.AccessChain %table[%i] : !table, i32 -> !spirv.ptr<i32, Function>
    %term = spirv.Load "Function" %p : i32
    %next = spirv.IAdd %i, %one : i32
    %square = spirv.IMul %next, %next : i32
    %root = spirv.UDiv %square, %next : i32
    %weighted = spirv.IMul %term, %root : i32
    %larger = spirv.IAdd %sum, %weighted : i32
    spirv.Branch ^header(%next, %larger : i32, i32)
  ^merge:
    spirv.ReturnValue %sum : i32
  }
  spirv.func @main() "None" {
    %terms = spirv.Constant [10 : i32, 100 : i32, 1000 : i32] : !spirv.array<3 x i32>
    %table = spirv.Variable init(%terms) : !table
    %three = spirv.Constant 3 : i32
    %sum = spirv.FunctionCall @sum(%table, %three) : (!table, i32) -> i32
    %out = spirv.mlir.addressof @out : !spirv.ptr<i32, Output>
    spirv.Store "Output" %out, %sum : i32
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main, @out
}

// -----

// A kernel library takes in only the function that is no larger than its call.
// CHECK-LABEL: spirv.func @large
// CHECK-NOT:   @small
// CHECK-LABEL: spirv.func @exported
// CHECK-NEXT:  %[[FIRST:.*]] = spirv.FunctionCall @large(%arg0)
// CHECK-NEXT:  %[[SQUARE:.*]] = spirv.IMul %[[FIRST]], %[[FIRST]]
// CHECK-NEXT:  spirv.FunctionCall @large(%[[SQUARE]])
spirv.module Physical64 OpenCL requires #spirv.vce<v1.0, [Kernel, Addresses, Linkage], []> {
  spirv.func @small(%x: i32) -> i32 "None" {
    %0 = spirv.IMul %x, %x : i32
    spirv.ReturnValue %0 : i32
  }
  spirv.func @large(%x: i32) -> i32 "None" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "large", linkage_type = <Export>>} {
    %0 = spirv.IMul %x, %x : i32
    %1 = spirv.BitwiseXor %0, %x : i32
    spirv.ReturnValue %1 : i32
  }
  spirv.func @exported(%x: i32) -> i32 "None" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "exported", linkage_type = <Export>>} {
    %0 = spirv.FunctionCall @large(%x) : (i32) -> i32
    %1 = spirv.FunctionCall @small(%0) : (i32) -> i32
    %2 = spirv.FunctionCall @large(%1) : (i32) -> i32
    spirv.ReturnValue %2 : i32
  }
}

// -----

// CHECK-NOT: @unreachable
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @unreachable() "None" {
    spirv.Return
  }
}
