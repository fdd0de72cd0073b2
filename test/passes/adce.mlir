// RUN: spv-opt --no-implicit-module --spirv-adce %s -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: %if spirv-tools %{ spv-translate --no-implicit-module --serialize-spirv %t.mlir -o %t.spv && spirv-val %t.spv %}
// RUN: spv-opt --spirv-adce --preserve-bindings %s | FileCheck %s --check-prefix=BINDINGS
// RUN: spv-opt --preserve-interface -O %s | FileCheck %s --check-prefix=INTERFACE

// BINDINGS: spirv.GlobalVariable @idle
// BINDINGS-NOT: @ignored
// INTERFACE-NOT: @idle
// INTERFACE: spirv.EntryPoint "Fragment" @main, @in, @ignored, @sample, @out, @unwritten{{$}}

!plain = !spirv.ptr<!spirv.struct<Plain, (i32 [0]), Block>, StorageBuffer>
!volatile = !spirv.ptr<!spirv.struct<Watched, (i32 [0, Volatile]), Block>, StorageBuffer>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, SampleRateShading], []> {
  // CHECK-NOT: {{@idle|@ignored|@unread|@uncalled}}
  // CHECK: spirv.SpecConstant @open spec_id(7)
  // CHECK-NOT: {{@idle|@ignored|@unread|@uncalled}}
  spirv.SpecConstant @open spec_id(7) = 5 : i32
  spirv.GlobalVariable @idle bind(0, 0) : !plain
  spirv.GlobalVariable @watched bind(0, 1) : !volatile
  spirv.GlobalVariable @in {flat, location = 0 : i32} : !spirv.ptr<i32, Input>
  spirv.GlobalVariable @ignored {flat, location = 1 : i32} : !spirv.ptr<i32, Input>
  spirv.GlobalVariable @sample built_in("SampleId") {flat} : !spirv.ptr<i32, Input>
  spirv.GlobalVariable @out {location = 0 : i32} : !spirv.ptr<i32, Output>
  spirv.GlobalVariable @unwritten {location = 1 : i32} : !spirv.ptr<i32, Output>
  spirv.GlobalVariable @unread : !spirv.ptr<i32, Private>
  spirv.func @uncalled() "None" {
    spirv.Return
  }
  // CHECK-LABEL: spirv.func @main
  // CHECK-NOT:  {{spirv.Variable|spirv.IMul|spirv.Store|spirv.mlir.loop}}
  // CHECK:      spirv.Load "StorageBuffer"
  // CHECK-NOT:  {{spirv.Variable|spirv.IMul|spirv.Store}}
  // CHECK:      spirv.mlir.loop
  // CHECK:      ^bb1(%[[I:[0-9]+]]: i32):
  // CHECK:      spirv.ULessThan %[[I]]
  // The break has no effect of its own, but decides how often the store runs.
  // CHECK:      spirv.IEqual %[[I]]
  // CHECK:      spirv.Store "Output" %{{.*}}, %[[I]]
  // CHECK-NOT:  {{spirv.IMul|spirv.mlir.loop}}
  // CHECK:      spirv.EntryPoint "Fragment" @main, @in, @sample, @out, @unwritten{{$}}
  spirv.func @main() "None" {
    %local = spirv.Variable : !spirv.ptr<i32, Function>
    %zero = spirv.Constant 0 : i32
    %one = spirv.Constant 1 : i32
    %nine = spirv.Constant 9 : i32
    %in = spirv.mlir.addressof @in : !spirv.ptr<i32, Input>
    %n = spirv.Load "Input" %in : i32
    %unread = spirv.mlir.addressof @unread : !spirv.ptr<i32, Private>
    spirv.Store "Private" %unread, %n : i32
    %idle = spirv.mlir.addressof @idle : !plain
    %p = spirv.AccessChain %idle[%zero] : !plain, i32 -> !spirv.ptr<i32, StorageBuffer>
    %unused = spirv.Load "StorageBuffer" %p : i32
    %watched = spirv.mlir.addressof @watched : !volatile
    %q = spirv.AccessChain %watched[%zero] : !volatile, i32 -> !spirv.ptr<i32, StorageBuffer>
    %kept = spirv.Load "StorageBuffer" %q : i32
    spirv.Branch ^header(%zero, %n : i32, i32)
  ^header(%i: i32, %power: i32):
    %more = spirv.ULessThan %i, %n : i32
    spirv.LoopMerge ^merge, ^latch
    spirv.BranchConditional %more, ^body, ^merge
  ^body:
    %last = spirv.IEqual %i, %nine : i32
    spirv.SelectionMerge ^rest
    spirv.BranchConditional %last, ^break, ^rest
  ^break:
    spirv.Branch ^merge
  ^rest:
    %out = spirv.mlir.addressof @out : !spirv.ptr<i32, Output>
    spirv.Store "Output" %out, %i : i32
    spirv.Branch ^latch
  ^latch:
    %next = spirv.IAdd %i, %one : i32
    %higher = spirv.IMul %power, %n : i32
    spirv.Branch ^header(%next, %higher : i32, i32)
  ^merge:
    spirv.Branch ^idling(%one : i32)
  ^idling(%j: i32):
    %doubled = spirv.IMul %j, %nine : i32
    spirv.Store "Function" %local, %doubled : i32
    %again = spirv.ULessThan %doubled, %n : i32
    spirv.LoopMerge ^end, ^idling
    spirv.BranchConditional %again, ^idling(%doubled : i32), ^end
  ^end:
    spirv.Return
  }
  spirv.EntryPoint "Fragment" @main, @in, @ignored, @sample, @out, @unwritten
  spirv.ExecutionMode @main "OriginUpperLeft"
}
