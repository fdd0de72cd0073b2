// Each fault is reported once, on the line to change, in the text's names.
// RUN: not spv-val --target-env vulkan1.2 --split-input-file %s 2>&1 | FileCheck %s --implicit-check-not=error:

!Scene = !spirv.struct<Scene, (
  view: !spirv.matrix<4 x vector<4xf32>> [0, ColMajor, MatrixStride=16],
  tint: vector<4xf32> [64],
  // The comment, with its (marks) and "quote, is no member.
  // CHECK: :[[# @LINE + 2]]:3: error: member 2 "scale" of Scene at offset 76 overlaps member 1; offset 80 would fit
  // CHECK: :[[# @LINE - 3]]:3: note: member 1 "tint"
  scale: f32 [76]), Block>
!Push = !spirv.struct<Push, (
  gain: f32 [0],
  // CHECK: :[[# @LINE + 1]]:3: error: member 1 "turn" of Push holds a matrix, so it needs a MatrixStride
  turn: !spirv.matrix<2 x vector<2xf32>> [8, ColMajor]), Block>
!Hits = !spirv.struct<Hits, (
  count: i32 [0],
  // CHECK: :[[# @LINE + 1]]:3: error: member 1 "data" of Hits is a runtime array
  data: !spirv.rtarray<f32, stride=4> [4],
  last: f32 [8]), Block>
// CHECK: :[[# @LINE + 1]]:10: error: the format R32ui does not go with the sampled type
!image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, R32ui>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> attributes {spirv.keep_names} {
  EntryPoint "Vertex" @main, @"the uv"
  GlobalVariable @scene bind(0, 0) : !spirv.ptr<!Scene, Uniform>
  GlobalVariable @hits bind(0, 1) : !spirv.ptr<!Hits, StorageBuffer>
  GlobalVariable @image bind(0, 2) : !spirv.ptr<!image, UniformConstant>
  GlobalVariable @push : !spirv.ptr<!Push, PushConstant>
  // CHECK: :[[# @LINE + 1]]:3: error: Binding needs the storage class
  GlobalVariable @"the uv" bind(0, 3) {location = 0 : i32} : !spirv.ptr<vector<2xf32>, Input>
  Function @main() {
    // CHECK: :[[# @LINE + 1]]:5: error: OpStore writes to @"the uv", but the storage class Input is read-only
    Store @"the uv".x, 0.0
    Return
  }
}

// -----

// One missing capability is one error, with all that it implies.
// CHECK: :[[# @LINE + 1]]:1: error: {{.*}}add the capability Shader
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [], []> {
  EntryPoint "Vertex" @main, @turn
  GlobalVariable @turn {location = 0 : i32} : !spirv.ptr<!spirv.matrix<2 x vector<2xf32>>, Output>
  Function @main() {
    Return
  }
}

// -----

// What the serializer says of an op does not hide Vulkan's rule there.
// CHECK: :[[# @LINE + 2]]:1: error: {{.*}}add the capability Addresses
// CHECK: :[[# @LINE + 1]]:1: error: Vulkan's addressing model is Logical
spirv.module Physical64 GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  EntryPoint "Vertex" @main
  Function @main() {
    Return
  }
}
