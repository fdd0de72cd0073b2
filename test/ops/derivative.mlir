// RUN: spv-opt %s | FileCheck %s
// RUN: spv-translate --serialize %s -o %t.spv
// RUN: spv-translate --deserialize %t.spv | FileCheck %s
// RUN: %if spirv-tools %{ spirv-val %t.spv %}

spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage, DerivativeControl], []> attributes {spirv.keep_names} {
  spirv.func @accepted(%x: f32,
      %p: vector<2xf32>,
      %q: vector<3xf32>) "None" {
    // CHECK: %across = spirv.DPdx %x : f32
    %across = spirv.DPdx %x : f32
    // CHECK: %down = spirv.DPdyFine %q : vector<3xf32> {relaxed_precision}
    %down = spirv.DPdyFine %q : vector<3xf32> {relaxed_precision}
    // CHECK: %spread = spirv.FwidthCoarse %p : vector<2xf32>
    %spread = spirv.FwidthCoarse %p : vector<2xf32>
    spirv.Return
  }
}
