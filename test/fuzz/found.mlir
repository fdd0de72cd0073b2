// RUN: spv-translate --roundtrip --split-input-file --verify-diagnostics %s | spv-opt --split-input-file | FileCheck %s

// What the fuzz targets have found, reduced.

// CHECK: spirv.SpecConstant @last spec_id(4294967295) = 4 : i32
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.SpecConstant @last spec_id(4294967295) = 4 : i32
}
