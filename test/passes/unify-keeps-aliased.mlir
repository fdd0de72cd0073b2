// RUN: spv-opt --spirv-unify-aliased-resource --split-input-file %s | FileCheck %s

// A physical pointer may point into the buffer.
spirv.module PhysicalStorageBuffer64 GLSL450 {
  // CHECK: @physical bind(0, 1) {aliased}
  // CHECK-NOT: @other
  spirv.GlobalVariable @physical bind(0, 1) {aliased} : !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0]), Block>, StorageBuffer>
  spirv.GlobalVariable @other bind(0, 1) {aliased} : !spirv.ptr<!spirv.struct<(!spirv.rtarray<i32, stride=4> [0]), Block>, StorageBuffer>
}

// -----

// So may a parameter.
spirv.module Logical GLSL450 {
  // CHECK: @passed bind(0, 1) {aliased}
  spirv.GlobalVariable @passed bind(0, 1) {aliased} : !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0]), Block>, StorageBuffer>
  spirv.func @f(%p: !spirv.ptr<f32, StorageBuffer> {spirv.decoration = #spirv.decoration<Aliased>}) "None" {
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 {
  // CHECK: @alone bind(0, 1) :
  spirv.GlobalVariable @alone bind(0, 1) {aliased} : !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0]), Block>, StorageBuffer>
}
