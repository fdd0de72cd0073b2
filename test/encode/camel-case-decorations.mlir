// REQUIRES: spirv-tools
// RUN: spv-translate --serialize %s | spirv-dis | FileCheck %s

// MLIR takes a decoration's name in camel case too, and its lowering of gpu.printf writes it so.
// CHECK: OpDecorate %format Constant
// CHECK-DAG: OpDecorate %table Alignment 16
// CHECK-DAG: OpDecorate %table NonWritable
spirv.module Physical64 OpenCL requires #spirv.vce<v1.0, [Kernel, Addresses, Linkage], []> {
  spirv.SpecConstant @text = 1 : i32
  spirv.GlobalVariable @format initializer(@text) {Constant} : !spirv.ptr<i32, UniformConstant>
  spirv.GlobalVariable @table {Alignment = 16 : i32, nonWritable} : !spirv.ptr<i32, CrossWorkgroup>
}
