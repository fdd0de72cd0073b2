// Elided text reads back. No pass guesses at the values, and it has no binary.
// RUN: spv-opt --mlir-elide-elementsattrs-if-larger=2 %s -o %t
// RUN: spv-opt %t | diff - %t
// RUN: spv-opt --compact %t | spv-opt | FileCheck %s
// RUN: spv-opt --canonicalize --spirv-promote-to-replicated-constants --spirv-specialize -O %t | FileCheck %s
// RUN: not spv-translate --serialize %t -o %t.spv 2>&1 | grep "error: .*cannot serialize attribute: dense_resource<__elided__>"

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  // CHECK-DAG: dense_resource<__elided__> : vector<3xi32>
  // CHECK-DAG: dense_resource<__elided__> : vector<4xi32>
  // CHECK-DAG: dense_resource<__elided__> : tensor<4xi32> : !spirv.array<4 x i32>
  spirv.GlobalConstant @named = dense<[4, 5, 6, 7]> : vector<4xi32>
  spirv.func @f() -> i32 "None" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "f", linkage_type = <Export>>} {
    %table = spirv.Constant dense<[5, 6, 7, 8]> : tensor<4xi32> : !spirv.array<4 x i32>
    %variable = spirv.Variable init(%table) : !spirv.ptr<!spirv.array<4 x i32>, Function>
    %one = spirv.Constant 1 : i32
    %at = spirv.AccessChain %variable[%one] : !spirv.ptr<!spirv.array<4 x i32>, Function>, i32 -> !spirv.ptr<i32, Function>
    %a = spirv.Load "Function" %at : i32
    %v = spirv.Constant dense<[1, 2, 3]> : vector<3xi32>
    %twice = spirv.IAdd %v, %v : vector<3xi32>
    %b = spirv.CompositeExtract %twice[1 : i32] : vector<3xi32>
    %n = spirv.mlir.referenceof @named : vector<4xi32>
    %c = spirv.CompositeExtract %n[2 : i32] : vector<4xi32>
    %ab = spirv.IAdd %a, %b : i32
    %sum = spirv.IAdd %ab, %c : i32
    spirv.ReturnValue %sum : i32
  }
}
