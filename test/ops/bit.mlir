// RUN: spv-opt %s | FileCheck %s
// RUN: spv-translate --serialize %s -o %t.spv
// RUN: spv-translate --deserialize %t.spv | FileCheck %s
// RUN: %if spirv-tools %{ spirv-val %t.spv %}

spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage, Int64, Int8], []> attributes {spirv.keep_names} {
  spirv.func @accepted(%u: i32,
      %w: i32,
      %s: si32,
      %l: i64,
      %byte: i8,
      %us: vector<2xi32>,
      %ss: vector<2xsi32>) "None" {
    // CHECK: %both = spirv.BitwiseAnd %u, %w : i32
    %both = spirv.BitwiseAnd %u, %w : i32
    // CHECK: %either = "spirv.BitwiseOr"(%s, %u) : (si32, i32) -> i32
    %either = "spirv.BitwiseOr"(%s, %u) : (si32, i32) -> i32
    // CHECK: %other = spirv.Not %us : vector<2xi32>
    %other = spirv.Not %us : vector<2xi32>
    // CHECK: %moved = spirv.ShiftLeftLogical %l, %byte : i64, i8
    %moved = spirv.ShiftLeftLogical %l, %byte : i64, i8
    // CHECK: %halved = "spirv.ShiftRightArithmetic"(%u, %w) : (i32, i32) -> si32
    %halved = "spirv.ShiftRightArithmetic"(%u, %w) : (i32, i32) -> si32
    // CHECK: %ones = "spirv.BitCount"(%l) : (i64) -> si32
    %ones = "spirv.BitCount"(%l) : (i64) -> si32
    // CHECK: %mirror = spirv.BitReverse %s : si32
    %mirror = spirv.BitReverse %s : si32
    // CHECK: %field = spirv.BitFieldSExtract %ss, %u, %byte : vector<2xsi32>, i32, i8
    %field = spirv.BitFieldSExtract %ss, %u, %byte : vector<2xsi32>, i32, i8
    // CHECK: %patched = spirv.BitFieldInsert %u, %w, %s, %byte : i32, si32, i8
    %patched = spirv.BitFieldInsert %u, %w, %s, %byte : i32, si32, i8
    spirv.Return
  }
}
