// RUN: spv-opt --no-implicit-module --spirv-simplify-cfg --canonicalize %s -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: %if spirv-tools %{ spv-translate --no-implicit-module --serialize-spirv %t.mlir -o %t.spv && spirv-val %t.spv %}

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage, ShaderNonUniform], [SPV_EXT_descriptor_indexing]> {
  spirv.GlobalVariable @out : !spirv.ptr<i32, Private>

  // CHECK-LABEL: @constant_switch
  // CHECK-NEXT: %[[SUM:.*]] = spirv.IAdd %arg0, %arg1
  // CHECK-NEXT: spirv.ReturnValue %[[SUM]]
  spirv.func @constant_switch(%a: i32, %b: i32) -> i32 "None" {
    %two = spirv.Constant 2 : i32
    spirv.SelectionMerge ^merge
    spirv.Switch %two : i32, [default: ^merge(%a : i32), 1: ^one, 2: ^two, 3: ^three(%a : i32)]
  ^one:
    spirv.Branch ^merge(%b : i32)
  ^two:
    %sum = spirv.IAdd %a, %b : i32
    spirv.Branch ^three(%sum : i32)
  ^three(%fallen: i32):
    spirv.Branch ^merge(%fallen : i32)
  ^merge(%result: i32):
    spirv.ReturnValue %result : i32
  }

  // The branch that left the constant selection early becomes the header.
  // CHECK-LABEL: @leaves_early
  // CHECK:     spirv.mlir.selection
  // CHECK-NEXT:  spirv.BranchConditional %arg0, ^bb2, ^bb1
  // CHECK:       spirv.Store
  // CHECK-NOT: spirv.BranchConditional
  spirv.func @leaves_early(%c: i1, %a: i32) "None" {
    %true = spirv.Constant true
    spirv.SelectionMerge ^merge
    spirv.BranchConditional %true, ^then, ^merge
  ^then:
    spirv.BranchConditional %c, ^merge, ^rest
  ^rest:
    %p = spirv.mlir.addressof @out : !spirv.ptr<i32, Private>
    spirv.Store "Private" %p, %a : i32
    spirv.Branch ^merge
  ^merge:
    spirv.Return
  }

  // CHECK-LABEL: @runs_once
  // CHECK-NEXT: %[[PRODUCT:.*]] = spirv.IMul %arg1, %arg2
  // CHECK-NEXT: %[[CHOSEN:.*]] = spirv.Select %arg0, %arg1, %[[PRODUCT]]
  // CHECK-NEXT: spirv.ReturnValue %[[CHOSEN]]
  spirv.func @runs_once(%c: i1, %a: i32, %b: i32) -> i32 "None" {
    %false = spirv.Constant false
    spirv.Branch ^header(%a : i32)
  ^header(%x: i32):
    spirv.LoopMerge ^merge, ^latch
    spirv.Branch ^body
  ^body:
    spirv.SelectionMerge ^rest
    spirv.BranchConditional %c, ^break, ^rest
  ^break:
    spirv.Branch ^merge(%x : i32)
  ^rest:
    %product = spirv.IMul %x, %b : i32
    spirv.Branch ^latch
  ^latch:
    spirv.BranchConditional %false, ^header(%product : i32), ^merge(%product : i32)
  ^merge(%result: i32):
    spirv.ReturnValue %result : i32
  }

  // Before version 1.4 a vector needs a condition for each component.
  // CHECK-LABEL: @vectors
  // CHECK-NEXT: %[[BOTH:.*]] = spirv.CompositeConstruct %arg0, %arg0
  // CHECK-NEXT: spirv.Select %[[BOTH]], %arg2, %arg1 {non_uniform}
  spirv.func @vectors(%c: i1, %a: vector<2xi32>, %b: vector<2xi32>) -> vector<2xi32> "None" {
    %not = spirv.LogicalNot %c : i1
    spirv.SelectionMerge ^merge
    spirv.BranchConditional %not, ^then, ^merge(%b : vector<2xi32>)
  ^then:
    spirv.Branch ^merge(%a : vector<2xi32>)
  ^merge(%result: vector<2xi32> {non_uniform}):
    spirv.ReturnValue %result : vector<2xi32>
  }

  // CHECK-LABEL: @derivative_stays
  // CHECK: spirv.BranchConditional
  // CHECK: spirv.DPdx
  spirv.func @derivative_stays(%c: i1, %x: f32) -> f32 "None" {
    spirv.SelectionMerge ^merge
    spirv.BranchConditional %c, ^then, ^merge(%x : f32)
  ^then:
    %slope = spirv.DPdx %x : f32
    spirv.Branch ^merge(%slope : f32)
  ^merge(%result: f32):
    spirv.ReturnValue %result : f32
  }

  // CHECK-LABEL: @division_stays
  // CHECK: spirv.BranchConditional
  // CHECK: spirv.SDiv
  spirv.func @division_stays(%c: i1, %a: i32, %b: i32) -> i32 "None" {
    spirv.SelectionMerge ^merge
    spirv.BranchConditional %c, ^then, ^merge(%a : i32)
  ^then:
    %quotient = spirv.SDiv %a, %b : i32
    spirv.Branch ^merge(%quotient : i32)
  ^merge(%result: i32):
    spirv.ReturnValue %result : i32
  }

  // CHECK-LABEL: @not_flattened
  // CHECK-NOT: spirv.Select
  // CHECK:     spirv.BranchConditional
  spirv.func @not_flattened(%c: i1, %a: i32, %b: i32) -> i32 "None" {
    spirv.SelectionMerge ^merge control(DontFlatten)
    spirv.BranchConditional %c, ^then, ^merge(%a : i32)
  ^then:
    spirv.Branch ^merge(%b : i32)
  ^merge(%result: i32):
    spirv.ReturnValue %result : i32
  }
}
