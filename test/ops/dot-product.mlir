// RUN: spv-opt %s | FileCheck %s
// RUN: spv-translate --serialize %s -o %t.spv
// RUN: spv-translate --deserialize %t.spv | FileCheck %s
// RUN: %if spirv-tools %{ spirv-val %t.spv %}

spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage, Int8, Int16, DotProduct, DotProductInputAll, DotProductInput4x8BitPacked], []> attributes {spirv.keep_names} {
  spirv.func @accepted(%u: i32,
      %w: i32,
      %us: vector<2xi32>,
      %bytes: vector<4xi8>,
      %sbytes: vector<4xsi8>) "None" {
    // CHECK: %plain = spirv.UDot %bytes, %bytes : vector<4xi8> -> i32
    %plain = spirv.UDot %bytes, %bytes : vector<4xi8> -> i32
    // CHECK: %packed = spirv.SDot %u, %w, <PackedVectorFormat4x8Bit> : i32 -> si32
    %packed = spirv.SDot %u, %w, <PackedVectorFormat4x8Bit> : i32 -> si32
    // CHECK: %short = spirv.SDot %w, %u, <PackedVectorFormat4x8Bit> {spirv.spec_rules} : i32 -> si16
    %short = spirv.SDot %w, %u, <PackedVectorFormat4x8Bit> {spirv.spec_rules} : i32 -> si16
    // CHECK: %lanes = spirv.UDotAccSat %us, %us, %w : vector<2xi32> -> i32
    %lanes = spirv.UDotAccSat %us, %us, %w : vector<2xi32> -> i32
    // CHECK: %mixed = "spirv.SUDot"(%sbytes, %bytes) : (vector<4xsi8>, vector<4xi8>) -> si32
    %mixed = "spirv.SUDot"(%sbytes, %bytes) : (vector<4xsi8>, vector<4xi8>) -> si32
    spirv.Return
  }
}
