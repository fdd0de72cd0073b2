// RUN: spv-opt --inline=default-pipeline= --mlir-print-local-scope %s | FileCheck %s

!image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
!both = !spirv.sampled_image<!image>
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @texture bind(0, 0) : !spirv.ptr<!image, UniformConstant>
  spirv.GlobalVariable @filter bind(0, 1) : !spirv.ptr<!spirv.sampler, UniformConstant>

  spirv.func @branches(%c: i1) "None" attributes {sym_visibility = "private"} {
    spirv.mlir.selection {
      spirv.BranchConditional %c, ^then, ^merge
    ^then:
      spirv.Branch ^merge
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }

  // The handles are got in the block that uses them, once, and nowhere else.
  // CHECK-LABEL: @sample
  // CHECK-NOT: spirv.Load
  // CHECK: spirv.mlir.merge
  // CHECK: %[[IMAGE:.*]] = spirv.Load "UniformConstant" %texture_addr
  // CHECK-NEXT: %[[SAMPLER:.*]] = spirv.Load "UniformConstant" %filter_addr
  // CHECK-NEXT: %[[BOTH:.*]] = spirv.SampledImage %[[IMAGE]], %[[SAMPLER]]
  // CHECK-NEXT: spirv.ImageSampleImplicitLod %[[BOTH]], %arg1
  // CHECK-NEXT: spirv.ImageSampleImplicitLod %[[BOTH]], %arg2
  spirv.func @sample(%c: i1, %near: vector<2xf32>, %far: vector<2xf32>) "None" {
    %t = spirv.mlir.addressof @texture : !spirv.ptr<!image, UniformConstant>
    %f = spirv.mlir.addressof @filter : !spirv.ptr<!spirv.sampler, UniformConstant>
    %image = spirv.Load "UniformConstant" %t : !image
    %sampler = spirv.Load "UniformConstant" %f : !spirv.sampler
    %both = spirv.SampledImage %image, %sampler : !image, !spirv.sampler -> !both
    spirv.FunctionCall @branches(%c) : (i1) -> ()
    %0 = spirv.ImageSampleImplicitLod %both, %near : !both, vector<2xf32> -> vector<4xf32>
    %1 = spirv.ImageSampleImplicitLod %both, %far : !both, vector<2xf32> -> vector<4xf32>
    spirv.Return
  }

  spirv.func @table() -> i32 "None" attributes {sym_visibility = "private"} {
    %eleven = spirv.Constant 11 : i32
    %fixed = spirv.Variable init(%eleven) {non_writable} : !spirv.ptr<i32, Function>
    %0 = spirv.Load "Function" %fixed : i32
    spirv.ReturnValue %0 : i32
  }

  // A variable that nothing may write keeps its initializer.
  // CHECK-LABEL: @look_up
  // CHECK-NEXT: %[[ELEVEN:.*]] = spirv.Constant 11
  // CHECK-NEXT: spirv.Variable init(%[[ELEVEN]]) {non_writable}
  // CHECK-NOT: spirv.Store
  // CHECK: spirv.ReturnValue
  spirv.func @look_up() -> i32 "None" {
    %0 = spirv.FunctionCall @table() : () -> i32
    spirv.ReturnValue %0 : i32
  }
}
