// RUN: spv-opt %s | FileCheck %s
// RUN: spv-translate --serialize %s -o %t.spv
// RUN: spv-translate --deserialize %t.spv | FileCheck %s
// RUN: %if spirv-tools %{ spirv-val %t.spv %}

spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage, Float64], []> attributes {spirv.keep_names} {
  spirv.func @accepted(%x: f32,
      %y: f32,
      %z: f32,
      %d: f64,
      %u: i32,
      %s: si32,
      %p: vector<2xf32>,
      %q: vector<3xf32>,
      %r: vector<3xf32>,
      %four: vector<4xf32>,
      %ss: vector<2xsi32>,
      %square: !spirv.matrix<3 x vector<3xf32>>,
      %out: !spirv.ptr<vector<2xf32>, Function>,
      %powers: !spirv.ptr<vector<2xsi32>, Function>) "None" {
    // CHECK: %sine = spirv.GL.Sin %q : vector<3xf32>
    %sine = spirv.GL.Sin %q : vector<3xf32>
    // CHECK: %cut = spirv.GL.Trunc %d : f64
    %cut = spirv.GL.Trunc %d : f64
    // CHECK: %angle = spirv.GL.Atan2 %y, %x : f32
    %angle = spirv.GL.Atan2 %y, %x : f32
    // CHECK: %eased = spirv.GL.SmoothStep %x, %y, %z : f32
    %eased = spirv.GL.SmoothStep %x, %y, %z : f32
    // CHECK: %least = "spirv.GL.SMin"(%u, %s) : (i32, si32) -> si32
    %least = "spirv.GL.SMin"(%u, %s) : (i32, si32) -> si32
    // CHECK: %top = "spirv.GL.FindUMsb"(%u) : (i32) -> si32
    %top = "spirv.GL.FindUMsb"(%u) : (i32) -> si32
    // CHECK: %blend = spirv.GL.FMix %x : f32, %y : f32, %z : f32 -> f32
    %blend = spirv.GL.FMix %x : f32, %y : f32, %z : f32 -> f32
    // CHECK: %normal = spirv.GL.Cross %q, %r : vector<3xf32>
    %normal = spirv.GL.Cross %q, %r : vector<3xf32>
    // CHECK: %bent = spirv.GL.Refract %q, %r, %x : vector<3xf32>, vector<3xf32>, f32 -> vector<3xf32>
    %bent = spirv.GL.Refract %q, %r, %x : vector<3xf32>, vector<3xf32>, f32 -> vector<3xf32>
    // CHECK: %far = spirv.GL.Distance %q, %r : vector<3xf32>, vector<3xf32> -> f32
    %far = spirv.GL.Distance %q, %r : vector<3xf32>, vector<3xf32> -> f32
    // CHECK: %volume = spirv.GL.Determinant %square : !spirv.matrix<3 x vector<3xf32>> -> f32
    %volume = spirv.GL.Determinant %square : !spirv.matrix<3 x vector<3xf32>> -> f32
    // CHECK: %inverse = spirv.GL.MatrixInverse %square : !spirv.matrix<3 x vector<3xf32>>
    %inverse = spirv.GL.MatrixInverse %square : !spirv.matrix<3 x vector<3xf32>>
    // CHECK: %scaled = spirv.GL.Ldexp %p : vector<2xf32>, %ss : vector<2xsi32> -> vector<2xf32>
    %scaled = spirv.GL.Ldexp %p : vector<2xf32>, %ss : vector<2xsi32> -> vector<2xf32>
    // CHECK: %parts = spirv.GL.ModfStruct %x : f32 -> !spirv.struct<(f32, f32)>
    %parts = spirv.GL.ModfStruct %x : f32 -> !spirv.struct<(f32, f32)>
    // CHECK: %fraction = spirv.GL.Modf %p, %out : vector<2xf32>, !spirv.ptr<vector<2xf32>, Function> -> vector<2xf32>
    %fraction = spirv.GL.Modf %p, %out : vector<2xf32>, !spirv.ptr<vector<2xf32>, Function> -> vector<2xf32>
    // CHECK: %significand = spirv.GL.Frexp %p, %powers : vector<2xf32>, !spirv.ptr<vector<2xsi32>, Function> -> vector<2xf32>
    %significand = spirv.GL.Frexp %p, %powers : vector<2xf32>, !spirv.ptr<vector<2xsi32>, Function> -> vector<2xf32>
    // CHECK: %color = spirv.GL.PackUnorm4x8 %four : vector<4xf32> -> i32
    %color = spirv.GL.PackUnorm4x8 %four : vector<4xf32> -> i32
    // CHECK: %words = spirv.GL.UnpackDouble2x32 %d : f64 -> vector<2xi32>
    %words = spirv.GL.UnpackDouble2x32 %d : f64 -> vector<2xi32>
    spirv.Return
  }
}
