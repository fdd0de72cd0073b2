// RUN: spv-opt --decorate-spirv-composite-type-layout --split-input-file --verify-diagnostics --mlir-print-local-scope %s | FileCheck %s

!scene = !spirv.ptr<!spirv.struct<(f32 [NonWritable], !spirv.matrix<3 x vector<3xf32>>, vector<2xf16>, !spirv.ptr<f32, PhysicalStorageBuffer>, !spirv.rtarray<vector<3xf32>>), Block>, StorageBuffer>
!points = !spirv.ptr<!spirv.rtarray<vector<3xf32>>, StorageBuffer>

spirv.module PhysicalStorageBuffer64 GLSL450 {
  // CHECK: @scene : !spirv.ptr<!spirv.struct<(f32 [0, NonWritable],
  // CHECK-SAME: vector<3xf32>> [16, ColMajor, MatrixStride=16], vector<2xf16> [64], !spirv.ptr<f32, PhysicalStorageBuffer> [72],
  // CHECK-SAME: !spirv.rtarray<vector<3xf32>, stride=16> [80]), Block>, StorageBuffer>
  spirv.GlobalVariable @scene : !scene
  // CHECK: @named : !spirv.ptr<!spirv.struct<Light#1, (i16 [0], f64 [8])>, PushConstant>
  spirv.GlobalVariable @named : !spirv.ptr<!spirv.struct<Light, (i16, f64)>, PushConstant>
  // CHECK: @private : !spirv.ptr<!spirv.struct<Light, (i16, f64)>, Private>
  spirv.GlobalVariable @private : !spirv.ptr<!spirv.struct<Light, (i16, f64)>, Private>

  spirv.func @point(%at: i32) -> vector<3xf32> "None" {
    %last = spirv.Constant 4 : i32
    %0 = spirv.mlir.addressof @scene : !scene
    // CHECK: spirv.AccessChain {{.*}} -> !spirv.ptr<!spirv.rtarray<vector<3xf32>, stride=16>, StorageBuffer>
    %1 = spirv.AccessChain %0[%last] : !scene, i32 -> !points
    %2 = spirv.AccessChain %1[%at] : !points, i32 -> !spirv.ptr<vector<3xf32>, StorageBuffer>
    %3 = spirv.Load "StorageBuffer" %2 : vector<3xf32>
    spirv.ReturnValue %3 : vector<3xf32>
  }
}

// -----

spirv.module Logical GLSL450 {
  // CHECK: @whole : !spirv.ptr<!spirv.struct<(f32, i32)>, Uniform>
  // expected-warning @+1 {{left without a layout}}
  spirv.GlobalVariable @whole : !spirv.ptr<!spirv.struct<(f32, i32)>, Uniform>
  spirv.func @copy() "None" {
    %0 = spirv.mlir.addressof @whole : !spirv.ptr<!spirv.struct<(f32, i32)>, Uniform>
    %1 = spirv.Load "Uniform" %0 : !spirv.struct<(f32, i32)>
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+2 {{failed to decorate}}
  // expected-error @+1 {{failed to legalize operation 'spirv.GlobalVariable'}}
  spirv.GlobalVariable @open : !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32>, i32)>, StorageBuffer>
}

// -----

// Structs of one name stay apart, and each gets one layout.
spirv.module Logical GLSL450 {
  // CHECK: @a : !spirv.ptr<!spirv.struct<S#2, (f32 [0])>, Uniform>
  // CHECK: @b : !spirv.ptr<!spirv.struct<S#3, (i32 [0], f64 [8])>, Uniform>
  // CHECK: @c : !spirv.ptr<!spirv.struct<S#2, (f32 [0])>, Uniform>
  spirv.GlobalVariable @a : !spirv.ptr<!spirv.struct<S, (f32)>, Uniform>
  spirv.GlobalVariable @b : !spirv.ptr<!spirv.struct<S#1, (i32, f64)>, Uniform>
  spirv.GlobalVariable @c : !spirv.ptr<!spirv.struct<S, (f32)>, Uniform>
}

// -----

// A row-major matrix is stored as its rows, in an array too.
spirv.module Logical GLSL450 {
  // CHECK: @rows : {{.*}}vector<4xf32>> [0, RowMajor, MatrixStride=8], f32 [32],
  // CHECK-SAME: vector<2xf32>>, stride=32> [48, RowMajor, MatrixStride=16],
  // CHECK-SAME: vector<2xf32>>, stride=24> [112, ColMajor, MatrixStride=8])
  spirv.GlobalVariable @rows : !spirv.ptr<!spirv.struct<(!spirv.matrix<2 x vector<4xf32>> [RowMajor], f32,
    !spirv.array<2 x !spirv.matrix<3 x vector<2xf32>>> [RowMajor], !spirv.array<2 x !spirv.matrix<3 x vector<2xf32>>>), Block>, StorageBuffer>
}

// -----

// Blocks in an array have no stride between them, and each may end in a runtime array.
!block = !spirv.struct<(f32, !spirv.rtarray<i64>), Block>
!many = !spirv.ptr<!spirv.rtarray<!block>, StorageBuffer>
spirv.module Logical GLSL450 {
  // CHECK: @many : !spirv.ptr<!spirv.rtarray<!spirv.struct<(f32 [0], !spirv.rtarray<i64, stride=8> [8]), Block>>, StorageBuffer>
  spirv.GlobalVariable @many : !many
  // CHECK: @grid : !spirv.ptr<!spirv.array<2 x !spirv.array<3 x !spirv.struct<(i16 [0], i32 [4]), Block>>>, Uniform>
  spirv.GlobalVariable @grid : !spirv.ptr<!spirv.array<2 x !spirv.array<3 x !spirv.struct<(i16, i32), Block>>>, Uniform>
  // CHECK: @record : !spirv.ptr<!spirv.struct<(i32 [0], vector<2xf32> [8]), Block>, ShaderRecordBufferKHR>
  spirv.GlobalVariable @record : !spirv.ptr<!spirv.struct<(i32, vector<2xf32>), Block>, ShaderRecordBufferKHR>
  // CHECK: @shared : !spirv.ptr<!spirv.struct<(i8 [0], f32 [4]), Block>, Workgroup>
  spirv.GlobalVariable @shared : !spirv.ptr<!spirv.struct<(i8, f32), Block>, Workgroup>
  spirv.func @pick(%at: i32) "None" {
    %0 = spirv.mlir.addressof @many : !many
    // CHECK: spirv.AccessChain {{.*}} -> !spirv.ptr<!spirv.struct<(f32 [0],
    %1 = spirv.AccessChain %0[%at] : !many, i32 -> !spirv.ptr<!block, StorageBuffer>
    spirv.Return
  }
}
