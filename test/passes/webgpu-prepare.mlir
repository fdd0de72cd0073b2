// The expansions are folded on constants, so that their results are checked and not their shape.
// RUN: spv-opt --spirv-webgpu-prepare %s | FileCheck %s --check-prefix=GONE
// RUN: spv-opt --spirv-webgpu-prepare --canonicalize %s | FileCheck %s

// GONE-NOT: spirv.{{.MulExtended|IAddCarry|IsNan}}
// GONE: @wide
// GONE-NEXT: spirv.UMulExtended

spirv.module Logical GLSL450 {
  // CHECK-LABEL: @UMulExtended
  // CHECK-DAG: %[[LOW:.*]] = spirv.Constant dense<[1, -498937336, -2147483648, -1]>
  // CHECK-DAG: %[[HIGH:.*]] = spirv.Constant dense<[-2, 164248032, 1073741823, 0]>
  // CHECK: spirv.CompositeConstruct %[[LOW]], %[[HIGH]]
  spirv.func @UMulExtended() -> !spirv.struct<(vector<4xi32>, vector<4xi32>)> "None" {
    %a = spirv.Constant dense<[-1, 305419896, -2147483648, 65535]> : vector<4xi32>
    %b = spirv.Constant dense<[-1, -1985229329, 2147483647, 65537]> : vector<4xi32>
    %0 = spirv.UMulExtended %a, %b : !spirv.struct<(vector<4xi32>, vector<4xi32>)>
    spirv.ReturnValue %0 : !spirv.struct<(vector<4xi32>, vector<4xi32>)>
  }

  // CHECK-LABEL: @SMulExtended
  // CHECK-DAG: %[[LOW:.*]] = spirv.Constant dense<[1, -498937336, -2147483648, -1]>
  // CHECK-DAG: %[[HIGH:.*]] = spirv.Constant dense<[0, -141171864, -1073741824, 0]>
  // CHECK: spirv.CompositeConstruct %[[LOW]], %[[HIGH]]
  spirv.func @SMulExtended() -> !spirv.struct<(vector<4xi32>, vector<4xi32>)> "None" {
    %a = spirv.Constant dense<[-1, 305419896, -2147483648, 65535]> : vector<4xi32>
    %b = spirv.Constant dense<[-1, -1985229329, 2147483647, 65537]> : vector<4xi32>
    %0 = spirv.SMulExtended %a, %b : !spirv.struct<(vector<4xi32>, vector<4xi32>)>
    spirv.ReturnValue %0 : !spirv.struct<(vector<4xi32>, vector<4xi32>)>
  }

  // CHECK-LABEL: @IAddCarry
  // CHECK-DAG: %[[LOW:.*]] = spirv.Constant dense<[-2, -1679809433, -1, 131072]>
  // CHECK-DAG: %[[HIGH:.*]] = spirv.Constant dense<[1, 0, 0, 0]>
  // CHECK: spirv.CompositeConstruct %[[LOW]], %[[HIGH]]
  spirv.func @IAddCarry() -> !spirv.struct<(vector<4xi32>, vector<4xi32>)> "None" {
    %a = spirv.Constant dense<[-1, 305419896, -2147483648, 65535]> : vector<4xi32>
    %b = spirv.Constant dense<[-1, -1985229329, 2147483647, 65537]> : vector<4xi32>
    %0 = spirv.IAddCarry %a, %b : !spirv.struct<(vector<4xi32>, vector<4xi32>)>
    spirv.ReturnValue %0 : !spirv.struct<(vector<4xi32>, vector<4xi32>)>
  }

  // CHECK-LABEL: @not_a_number
  // CHECK-NEXT: spirv.Constant dense<false> : vector<2xi1>
  spirv.func @not_a_number(%x: vector<2xf32>) -> vector<2xi1> "None" {
    %0 = spirv.IsNan %x : vector<2xf32>
    spirv.ReturnValue %0 : vector<2xi1>
  }

  spirv.func @wide(%a: i64, %b: i64) -> !spirv.struct<(i64, i64)> "None" {
    %0 = spirv.UMulExtended %a, %b : !spirv.struct<(i64, i64)>
    spirv.ReturnValue %0 : !spirv.struct<(i64, i64)>
  }
}
