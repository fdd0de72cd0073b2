// RUN: spv-opt %s | FileCheck %s
// RUN: spv-translate --serialize %s -o %t.spv
// RUN: spv-translate --deserialize %t.spv | FileCheck %s
// RUN: %if spirv-tools %{ spirv-val %t.spv %}

spirv.module Physical64 OpenCL requires #spirv.vce<v1.6, [Kernel, Addresses, Linkage, Int8, Float64], []> attributes {spirv.keep_names} {
  spirv.func @accepted(%x: f32,
      %y: f32,
      %z: f32,
      %d: f64,
      %u: i32,
      %w: i32,
      %q: vector<3xf32>,
      %four: vector<4xf32>,
      %us: vector<2xi32>,
      %text: !spirv.ptr<i8, UniformConstant>) "None" {
    // CHECK: %power = spirv.CL.exp %d : f64
    %power = spirv.CL.exp %d : f64
    // CHECK: %long = spirv.CL.hypot %x, %y : f32
    %long = spirv.CL.hypot %x, %y : f32
    // CHECK: %fused = spirv.CL.mad %x, %y, %z : f32
    %fused = spirv.CL.mad %x, %y, %z : f32
    // CHECK: %zeros = spirv.CL.clz %us : vector<2xi32>
    %zeros = spirv.CL.clz %us : vector<2xi32>
    // CHECK: %bounded = spirv.CL.u_clamp %u, %w, %u : i32
    %bounded = spirv.CL.u_clamp %u, %w, %u : i32
    // CHECK: %normal = spirv.CL.cross %four, %four : vector<4xf32>
    %normal = spirv.CL.cross %four, %four : vector<4xf32>
    // CHECK: %size = spirv.CL.fast_length %q : vector<3xf32> -> f32
    %size = spirv.CL.fast_length %q : vector<3xf32> -> f32
    // CHECK: %root = spirv.CL.rootn %x : f32, %u : i32 -> f32
    %root = spirv.CL.rootn %x : f32, %u : i32 -> f32
    // CHECK: %bare = spirv.CL.printf %text : !spirv.ptr<i8, UniformConstant> -> i32
    %bare = spirv.CL.printf %text : !spirv.ptr<i8, UniformConstant> -> i32
    // CHECK: %status = spirv.CL.printf %text %x, %us : !spirv.ptr<i8, UniformConstant>, f32, vector<2xi32> -> i32
    %status = spirv.CL.printf %text %x, %us : !spirv.ptr<i8, UniformConstant>, f32, vector<2xi32> -> i32
    spirv.Return
  }
}
