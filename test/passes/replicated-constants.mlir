// RUN: spv-opt --spirv-promote-to-replicated-constants %s -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: spv-translate --serialize %t.mlir -o %t.spv
// RUN: %if spirv-tools %{ spirv-val %t.spv %}

!subpass = !spirv.image<f32, SubpassData, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>

// CHECK: [Shader, Linkage, InputAttachment, ReplicatedCompositesEXT], [SPV_EXT_replicated_composites]
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage, InputAttachment], []> {
  spirv.SpecConstant @edge spec_id(0) = 4 : i32
  // CHECK: spirv.EXT.SpecConstantCompositeReplicate @square (@edge) : vector<2xi32>
  spirv.SpecConstantComposite @square (@edge, @edge) : vector<2xi32>
  // CHECK: spirv.SpecConstantComposite @group (@edge, @edge, @edge)
  spirv.SpecConstantComposite @group (@edge, @edge, @edge) {built_in = "WorkgroupSize"} : vector<3xi32>

  spirv.func @constants(%input: !subpass) "None" {
    // CHECK: spirv.EXT.ConstantCompositeReplicate [5.000000e-01 : f32] : !spirv.matrix<2 x vector<3xf32>>
    %0 = spirv.Constant [dense<0.5> : vector<3xf32>, dense<0.5> : vector<3xf32>] : !spirv.matrix<2 x vector<3xf32>>
    // CHECK: spirv.EXT.ConstantCompositeReplicate [dense<[8, 9]> : vector<2xi32>]
    %1 = spirv.Constant [dense<[8, 9]> : vector<2xi32>, dense<[8, 9]> : vector<2xi32>] : !spirv.array<2 x vector<2xi32>>
    // CHECK: spirv.Constant [6 : i32, 6 : i32, 7 : i32]
    %2 = spirv.Constant [6 : i32, 6 : i32, 7 : i32] : !spirv.array<3 x i32>
    // A subpass is read at a plain constant.
    // CHECK: spirv.Constant dense<0> : vector<2xi32>
    %here = spirv.Constant dense<0> : vector<2xi32>
    %3 = spirv.ImageRead %input, %here : !subpass, vector<2xi32> -> vector<4xf32>
    spirv.Return
  }
}
