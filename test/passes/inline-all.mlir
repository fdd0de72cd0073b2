// RUN: spv-opt --no-implicit-module --spirv-inline %s -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: %if spirv-tools %{ spv-translate --no-implicit-module --serialize-spirv %t.mlir -o %t.spv && spirv-val %t.spv %}
// RUN: spv-opt --spirv-inline=for-size %s | FileCheck %s --check-prefix=SMALL

// SMALL-NOT:     @find
// SMALL-COUNT-3: spirv.FunctionCall @clip
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.GlobalVariable @in {flat, location = 0 : i32} : !spirv.ptr<i32, Input>
  spirv.GlobalVariable @out {location = 0 : i32} : !spirv.ptr<i32, Output>
  // CHECK-NOT: @find
  spirv.func @find(%n: i32) -> i32 "None" {
    %one = spirv.Constant 1 : i32
    spirv.Branch ^header(%one : i32)
  ^header(%i: i32):
    %square = spirv.IMul %i, %i : i32
    %more = spirv.ULessThan %i, %n : i32
    spirv.LoopMerge ^merge, ^latch
    spirv.BranchConditional %more, ^body, ^merge
  ^body:
    %found = spirv.IEqual %square, %n : i32
    spirv.SelectionMerge ^rest
    spirv.BranchConditional %found, ^early, ^rest
  ^early:
    spirv.ReturnValue %i : i32
  ^rest:
    spirv.Branch ^latch
  ^latch:
    %next = spirv.IAdd %i, %one : i32
    spirv.Branch ^header(%next : i32)
  ^merge:
    spirv.ReturnValue %square : i32
  }
  // CHECK-LABEL: spirv.func @clip
  spirv.func @clip(%x: i32) "None" {
    %zero = spirv.Constant 0 : i32
    %outside = spirv.SLessThan %x, %zero : i32
    spirv.SelectionMerge ^inside
    spirv.BranchConditional %outside, ^discard, ^inside
  ^discard:
    spirv.Kill
  ^inside:
    spirv.Return
  }
  // CHECK-LABEL: spirv.func @asks_to_stay
  spirv.func @asks_to_stay() "DontInline" {
    spirv.Return
  }
  // The loop of @find passes on its square, a flag and what was returned.
  // CHECK-LABEL: spirv.func @main
  // CHECK:      spirv.Switch
  // CHECK:      %[[LOOP:.*]]:3 = spirv.mlir.loop -> i32, i1, i32
  // CHECK:      ^bb1(%[[I:[0-9]+]]: i32):
  // CHECK:      %[[SQUARE:.*]] = spirv.IMul %[[I]], %[[I]]
  // CHECK:      spirv.BranchConditional %{{.*}}, ^bb2, ^[[LEFT:bb[0-9]+]](%[[SQUARE]], %false, %{{.*}} : i32, i1, i32)
  // CHECK:      spirv.Branch ^[[LEFT]](%{{.*}}, %true, %[[I]] : i32, i1, i32)
  // CHECK:      spirv.BranchConditional %[[LOOP]]#1, ^[[END:bb[0-9]+]](%[[LOOP]]#2 : i32)
  // CHECK:      spirv.Branch ^[[END]](%[[LOOP]]#0 : i32)
  // CHECK-COUNT-2: spirv.Kill
  // No path may end in a continue construct.
  // CHECK:      spirv.FunctionCall @clip
  // CHECK:      spirv.FunctionCall @asks_to_stay
  spirv.func @main() "None" {
    %in = spirv.mlir.addressof @in : !spirv.ptr<i32, Input>
    %n = spirv.Load "Input" %in : i32
    %root = spirv.FunctionCall @find(%n) : (i32) -> i32
    spirv.FunctionCall @clip(%root) : (i32) -> ()
    spirv.Branch ^header(%n : i32)
  ^header(%i: i32):
    spirv.FunctionCall @clip(%i) : (i32) -> ()
    %more = spirv.SGreaterThan %i, %root : i32
    spirv.LoopMerge ^merge, ^latch
    spirv.BranchConditional %more, ^latch, ^merge
  ^latch:
    %next = spirv.ISub %i, %root : i32
    spirv.FunctionCall @clip(%next) : (i32) -> ()
    spirv.Branch ^header(%next : i32)
  ^merge:
    %out = spirv.mlir.addressof @out : !spirv.ptr<i32, Output>
    spirv.Store "Output" %out, %i : i32
    spirv.FunctionCall @asks_to_stay() : () -> ()
    spirv.Return
  }
  spirv.EntryPoint "Fragment" @main, @in, @out
  spirv.ExecutionMode @main "OriginUpperLeft"
}
