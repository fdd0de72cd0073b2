// RUN: spv-opt --spirv-specialize="0=64 1=true 2=-3 4=0.5" %s -o %t
// RUN: FileCheck %s --implicit-check-not=@width --implicit-check-not=@twice < %t
// RUN: %if spirv-tools %{ spv-translate --serialize %t | spirv-val %}
// RUN: not spv-opt --spirv-specialize="9=1" %s 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: spv-opt --spirv-specialize="width=64 fast=true 2=-3 gain=0.5" %s | diff - %t
// RUN: not spv-opt --spirv-specialize="twice=1" %s 2>&1 | FileCheck %s --check-prefix=NAME
// RUN: not spv-opt --spirv-specialize="2=128" %s 2>&1 | FileCheck %s --check-prefix=RANGE
// RUN: not spv-opt --spirv-specialize="1=2" %s 2>&1 | FileCheck %s --check-prefix=RANGE
// RUN: not spv-opt --spirv-specialize="0=1.5" %s 2>&1 | FileCheck %s --check-prefix=RANGE
// RUN: not spv-opt --spirv-specialize="4=1e39" %s 2>&1 | FileCheck %s --check-prefix=RANGE
// RUN: not spv-opt --spirv-specialize="0=0" %s 2>&1 | FileCheck %s --check-prefix=EMPTY
// RUN: spv-opt --spirv-specialize="0=0x10 3=0" %s | FileCheck %s --check-prefix=UNDEFINED
// RUN: spv-opt --spirv-specialize="4=0.1" %s | FileCheck %s --check-prefix=ROUNDED

// UNKNOWN: no specialization constant has id 9
// NAME: no specialization constant with an id is named "twice"
// RANGE: specialize.mlir:{{[0-9]+}}:{{.*}} which cannot hold
// EMPTY: @twice becomes 0, which cannot be a size
// UNDEFINED: spirv.SpecConstantOp @share
// UNDEFINED: spirv.Constant 16
// UNDEFINED: spirv.UDiv

!cells = !spirv.ptr<!spirv.struct<Cells, (!spirv.array<@twice x f32>)>, Private>

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage, Int8, Float64], []> {
  spirv.SpecConstant @width spec_id(0) = 8 : i32
  spirv.SpecConstant @fast spec_id(1) = false
  spirv.SpecConstant @bias spec_id(2) = 1 : si8
  // CHECK: spirv.SpecConstant @open spec_id(3) = 5 : i32
  spirv.SpecConstant @open spec_id(3) = 5 : i32
  spirv.SpecConstant @gain spec_id(4) = 1.0 : f32

  // CHECK: spirv.GlobalConstant @group {built_in = "WorkgroupSize"} = dense<[64, 2, 1]> : vector<3xi32>
  spirv.SpecConstantComposite @group (@width, 2 : i32, 1 : i32) {built_in = "WorkgroupSize"} : vector<3xi32>

  spirv.SpecConstantOp @twice : i32 {
    %0 = spirv.mlir.referenceof @width : i32
    %1 = spirv.IAdd %0, %0 : i32
    spirv.mlir.yield %1 : i32
  }
  spirv.SpecConstantOp @wide_bias : si32 {
    %0 = spirv.mlir.referenceof @bias : si8
    %1 = spirv.SConvert %0 : si8 to si32
    spirv.mlir.yield %1 : si32
  }
  spirv.SpecConstantOp @turned : vector<2xi32> {
    %0 = spirv.mlir.referenceof @group : vector<3xi32>
    %1 = spirv.VectorShuffle [1 : i32, 3 : i32] %0, %0 : vector<3xi32>, vector<3xi32> -> vector<2xi32>
    spirv.mlir.yield %1 : vector<2xi32>
  }

  // CHECK: spirv.SpecConstantOp @share
  // CHECK-NEXT: spirv.Constant 64 : i32
  // CHECK-NEXT: spirv.mlir.referenceof @open
  spirv.SpecConstantOp @share : i32 {
    %0 = spirv.mlir.referenceof @width : i32
    %1 = spirv.mlir.referenceof @open : i32
    %2 = spirv.UDiv %0, %1 : i32
    spirv.mlir.yield %2 : i32
  }

  // CHECK: spirv.GlobalVariable @cells : !spirv.ptr<!spirv.struct<Cells, (!spirv.array<128 x f32>)>, Private>
  spirv.GlobalVariable @cells : !cells

  // CHECK-LABEL: @choose
  // CHECK-NEXT: %[[GAIN:.*]] = spirv.Constant 5.000000e-01 : f32
  // CHECK-NEXT: spirv.ReturnValue %[[GAIN]]
  spirv.func @choose(%x: f32) -> f32 "None" {
    %0 = spirv.mlir.referenceof @fast : i1
    %1 = spirv.mlir.referenceof @gain : f32
    %2 = spirv.Select %0, %1, %x : i1, f32
    spirv.ReturnValue %2 : f32
  }

  // CHECK-LABEL: @widen
  // CHECK-NEXT: spirv.Constant 5.000000e-01 : f64
  // CHECK-NEXT: spirv.ReturnValue
  // ROUNDED-LABEL: @widen
  // ROUNDED: spirv.QuantizeToF16
  spirv.func @widen() -> f64 "None" {
    %0 = spirv.mlir.referenceof @gain : f32
    %1 = spirv.QuantizeToF16 %0 : f32
    %2 = spirv.FConvert %1 : f32 to f64
    spirv.ReturnValue %2 : f64
  }

  // CHECK-LABEL: @square
  // CHECK-NEXT: spirv.Constant 9 : si32
  // CHECK-NEXT: spirv.ReturnValue
  spirv.func @square() -> si32 "None" {
    %0 = spirv.mlir.referenceof @wide_bias : si32
    %1 = spirv.SpecConstantOperation wraps "spirv.IMul"(%0, %0) : (si32, si32) -> si32
    spirv.ReturnValue %1 : si32
  }

  // CHECK-LABEL: @patch
  // CHECK-NEXT: spirv.Constant dense<[128, 64]> : vector<2xi32>
  // CHECK-NEXT: spirv.ReturnValue
  spirv.func @patch() -> vector<2xi32> "None" {
    %0 = spirv.mlir.referenceof @turned : vector<2xi32>
    %1 = spirv.mlir.referenceof @twice : i32
    %2 = spirv.CompositeInsert %1, %0[0 : i32] : i32 into vector<2xi32>
    spirv.ReturnValue %2 : vector<2xi32>
  }
}
