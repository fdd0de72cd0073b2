// RUN: spv-opt %s | FileCheck %s
// RUN: spv-translate --serialize %s -o %t.spv
// RUN: spv-translate --deserialize %t.spv | FileCheck %s
// RUN: %if spirv-tools %{ spirv-val %t.spv %}

spirv.module Physical64 OpenCL requires #spirv.vce<v1.6, [Kernel, Addresses, Linkage], []> attributes {spirv.keep_names} {
  spirv.func @accepted(%x: f32,
      %u: i32,
      %w: i32,
      %b: i1,
      %c: i1,
      %p: vector<2xf32>,
      %q: vector<3xf32>,
      %r: vector<3xf32>,
      %bs: vector<2xi1>) "None" {
    // CHECK: %less = spirv.FOrdLessThan %q, %r : vector<3xf32>
    %less = spirv.FOrdLessThan %q, %r : vector<3xf32>
    // CHECK: %above = spirv.SGreaterThan %u, %w : i32
    %above = spirv.SGreaterThan %u, %w : i32
    // CHECK: %nan = spirv.IsNan %p : vector<2xf32>
    %nan = spirv.IsNan %p : vector<2xf32>
    // CHECK: %normal = spirv.IsNormal %x : f32
    %normal = spirv.IsNormal %x : f32
    // CHECK: %negative = spirv.SignBitSet %q : vector<3xf32>
    %negative = spirv.SignBitSet %q : vector<3xf32>
    // CHECK: %both = spirv.LogicalAnd %b, %c : i1
    %both = spirv.LogicalAnd %b, %c : i1
    // CHECK: %none = spirv.LogicalNot %bs : vector<2xi1>
    %none = spirv.LogicalNot %bs : vector<2xi1>
    // CHECK: %some = spirv.Any %bs : vector<2xi1>
    %some = spirv.Any %bs : vector<2xi1>
    // CHECK: %every = spirv.All %less : vector<3xi1>
    %every = spirv.All %less : vector<3xi1>
    // CHECK: %lanes = spirv.Select %less, %r, %q : vector<3xi1>, vector<3xf32>
    %lanes = spirv.Select %less, %r, %q : vector<3xi1>, vector<3xf32>
    // CHECK: %pair = spirv.CompositeConstruct %x, %u : (f32, i32) -> !spirv.struct<(f32, i32)>
    %pair = spirv.CompositeConstruct %x, %u : (f32, i32) -> !spirv.struct<(f32, i32)>
    // CHECK: %whole = spirv.Select %b, %pair, %pair : i1, !spirv.struct<(f32, i32)>
    %whole = spirv.Select %b, %pair, %pair : i1, !spirv.struct<(f32, i32)>
    spirv.Return
  }
}
