// RUN: spv-translate --roundtrip %s | FileCheck %s

// MLIR adds Block to a buffer's struct and drops an empty block that nothing names.
// spirv.spec_rules turns that off, and a decoded module has it where it matters.

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  // CHECK: @implied : !spirv.ptr<!spirv.struct<(f32 [0]), Block>, StorageBuffer>
  spirv.GlobalVariable @implied : !spirv.ptr<!spirv.struct<(f32 [0])>, StorageBuffer>
  // CHECK: @exact {spirv.spec_rules} : !spirv.ptr<!spirv.struct<(i32 [0])>, StorageBuffer>
  spirv.GlobalVariable @exact {spirv.spec_rules} : !spirv.ptr<!spirv.struct<(i32 [0])>, StorageBuffer>

  // CHECK:      spirv.Return
  // CHECK-NEXT: ^bb1:
  // CHECK-NEXT: spirv.Kill
  // CHECK-NEXT: ^bb2:
  // CHECK-NEXT: spirv.Unreachable {spirv.spec_rules}
  // CHECK-NEXT: }
  spirv.func @f() "None" {
    spirv.Return
  ^dropped:
    spirv.Unreachable
  ^not_empty:
    spirv.Kill
  ^kept:
    spirv.Unreachable {spirv.spec_rules}
  }
}
