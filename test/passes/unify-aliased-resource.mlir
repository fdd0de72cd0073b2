// RUN: spv-opt --spirv-unify-aliased-resource --split-input-file --verify-diagnostics %s | FileCheck %s

// A scalar becomes a component.
!first = !spirv.ptr<!spirv.struct<(!spirv.rtarray<vector<4xf32>, stride=16> [0]), Block>, StorageBuffer>
!second = !spirv.ptr<!spirv.struct<(!spirv.rtarray<si32, stride=4> [0]), Block>, StorageBuffer>

spirv.module Logical GLSL450 {
  // CHECK: @first bind(2, 5) :
  // CHECK-NEXT: spirv.func
  // CHECK: %[[FOUR:.*]] = spirv.Constant 4 : i32
  // CHECK-NEXT: %[[VECTOR:.*]] = spirv.SDiv %arg0, %[[FOUR]]
  // CHECK-NEXT: %[[LANE:.*]] = spirv.SMod %arg0, %[[FOUR]]
  // CHECK-NEXT: %[[CELL:.*]] = spirv.AccessChain %{{.*}}[%cst0_i32, %[[VECTOR]], %[[LANE]]]
  // CHECK-NEXT: %[[BITS:.*]] = spirv.Bitcast %arg1 : si32 to f32
  // CHECK-NEXT: spirv.Store "StorageBuffer" %[[CELL]], %[[BITS]] ["Volatile"]
  // CHECK: spirv.EntryPoint "GLCompute" @main, @first{{$}}
  spirv.GlobalVariable @first bind(2, 5) {aliased} : !first
  spirv.GlobalVariable @second bind(2, 5) {aliased} : !second
  spirv.func @main(%at: i32, %x: si32) "None" {
    %zero = spirv.Constant 0 : i32
    %0 = spirv.mlir.addressof @second : !second
    %1 = spirv.AccessChain %0[%zero, %at] : !second, i32, i32 -> !spirv.ptr<si32, StorageBuffer>
    spirv.Store "StorageBuffer" %1, %x ["Volatile"] : si32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @second, @first
}

// -----

// A wide element is loaded in pieces. The buffer at the other binding may still alias this one.
!first = !spirv.ptr<!spirv.struct<(!spirv.rtarray<vector<2xf32>, stride=8> [0]), Block>, StorageBuffer>
!second = !spirv.ptr<!spirv.struct<(!spirv.rtarray<vector<4xi32>, stride=16> [0]), Block>, StorageBuffer>

spirv.module Logical GLSL450 {
  // CHECK: @first bind(2, 5) {aliased}
  // CHECK-NEXT: @elsewhere
  // CHECK: %[[START:.*]] = spirv.IMul %arg0, %cst2_i32
  // CHECK-NEXT: %[[AT0:.*]] = spirv.AccessChain %{{.*}}[%cst0_i32, %[[START]]]
  // CHECK-NEXT: %[[LOW:.*]] = spirv.Load "StorageBuffer" %[[AT0]]
  // CHECK: %[[NEXT:.*]] = spirv.IAdd %[[START]], %cst1_i32
  // CHECK-NEXT: %[[AT1:.*]] = spirv.AccessChain %{{.*}}[%cst0_i32, %[[NEXT]]]
  // CHECK-NEXT: %[[HIGH:.*]] = spirv.Load "StorageBuffer" %[[AT1]]
  // CHECK-NEXT: %[[XY:.*]] = spirv.Bitcast %[[LOW]] : vector<2xf32> to vector<2xi32>
  // CHECK-NEXT: %[[ZW:.*]] = spirv.Bitcast %[[HIGH]]
  // CHECK-NEXT: spirv.CompositeConstruct %[[XY]], %[[ZW]]
  spirv.GlobalVariable @first bind(2, 5) {aliased} : !first
  spirv.GlobalVariable @second bind(2, 5) {aliased} : !second
  spirv.GlobalVariable @elsewhere bind(2, 6) {aliased} : !first
  spirv.func @main(%at: i32, %x: vector<4xi32>) "None" {
    %zero = spirv.Constant 0 : i32
    %0 = spirv.mlir.addressof @second : !second
    %1 = spirv.AccessChain %0[%zero, %at] : !second, i32, i32 -> !spirv.ptr<vector<4xi32>, StorageBuffer>
    %2 = spirv.Load "StorageBuffer" %1 : vector<4xi32>
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @second, @first
}

// -----

// Left alone: an atomic cannot be cast.
!first = !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0]), Block>, StorageBuffer>
!second = !spirv.ptr<!spirv.struct<(!spirv.rtarray<i32, stride=4> [0]), Block>, StorageBuffer>

spirv.module Logical GLSL450 {
  // CHECK: @first bind(2, 5) {aliased}
  // CHECK-NEXT: @second bind(2, 5) {aliased}
  spirv.GlobalVariable @first bind(2, 5) {aliased} : !first
  spirv.GlobalVariable @second bind(2, 5) {aliased} : !second
  spirv.func @main(%at: i32, %x: i32) "None" {
    %zero = spirv.Constant 0 : i32
    %0 = spirv.mlir.addressof @second : !second
    %1 = spirv.AccessChain %0[%zero, %at] : !second, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    %2 = spirv.AtomicIAdd <Device> <None> %1, %x : !spirv.ptr<i32, StorageBuffer>
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @second, @first
}

// -----

// Left alone: the one that would stay cannot be written.
!first = !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0, NonWritable]), Block>, StorageBuffer>
!second = !spirv.ptr<!spirv.struct<(!spirv.rtarray<i32, stride=4> [0]), Block>, StorageBuffer>

spirv.module Logical GLSL450 {
  // CHECK: @first bind(2, 5) {aliased}
  // CHECK-NEXT: @second bind(2, 5) {aliased}
  spirv.GlobalVariable @first bind(2, 5) {aliased} : !first
  spirv.GlobalVariable @second bind(2, 5) {aliased} : !second
  spirv.func @main(%at: i32, %x: i32) "None" {
    %zero = spirv.Constant 0 : i32
    %0 = spirv.mlir.addressof @second : !second
    %1 = spirv.AccessChain %0[%zero, %at] : !second, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    spirv.Store "StorageBuffer" %1, %x ["Volatile"] : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @second, @first
}

// -----

// Left alone: a store would be split.
!first = !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0]), Block>, StorageBuffer>
!second = !spirv.ptr<!spirv.struct<(!spirv.rtarray<f64, stride=8> [0]), Block>, StorageBuffer>

spirv.module Logical GLSL450 {
  // CHECK: @first bind(2, 5) {aliased}
  // CHECK-NEXT: @second bind(2, 5) {aliased}
  spirv.GlobalVariable @first bind(2, 5) {aliased} : !first
  spirv.GlobalVariable @second bind(2, 5) {aliased} : !second
  spirv.func @main(%at: i32, %x: f64) "None" {
    %zero = spirv.Constant 0 : i32
    %0 = spirv.mlir.addressof @second : !second
    %1 = spirv.AccessChain %0[%zero, %at] : !second, i32, i32 -> !spirv.ptr<f64, StorageBuffer>
    spirv.Store "StorageBuffer" %1, %x ["Volatile"] : f64
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @second, @first
}

// -----

// Left alone: the elements are padded.
!first = !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0]), Block>, StorageBuffer>
!second = !spirv.ptr<!spirv.struct<(!spirv.rtarray<i32, stride=16> [0]), Block>, StorageBuffer>

spirv.module Logical GLSL450 {
  // CHECK: @first bind(2, 5) {aliased}
  // CHECK-NEXT: @second bind(2, 5) {aliased}
  spirv.GlobalVariable @first bind(2, 5) {aliased} : !first
  spirv.GlobalVariable @second bind(2, 5) {aliased} : !second
  spirv.func @main(%at: i32, %x: i32) "None" {
    %zero = spirv.Constant 0 : i32
    %0 = spirv.mlir.addressof @second : !second
    %1 = spirv.AccessChain %0[%zero, %at] : !second, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    %2 = spirv.Load "StorageBuffer" %1 : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @second, @first
}

// -----

// Without Block the result is MLIR's, with a warning.
!first = !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0])>, StorageBuffer>
!second = !spirv.ptr<!spirv.struct<(!spirv.rtarray<i32, stride=16> [0])>, StorageBuffer>

spirv.module Logical GLSL450 {
  // CHECK: @first bind(2, 5) :
  // CHECK-NEXT: spirv.func
  spirv.GlobalVariable @first bind(2, 5) {aliased} : !first
  // expected-warning @+1 {{is read through @first at other bytes than before}}
  spirv.GlobalVariable @second bind(2, 5) {aliased} : !second
  spirv.func @main(%at: i32, %x: i32) "None" {
    %zero = spirv.Constant 0 : i32
    %0 = spirv.mlir.addressof @second : !second
    %1 = spirv.AccessChain %0[%zero, %at] : !second, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    %2 = spirv.Load "StorageBuffer" %1 : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @second, @first
}
