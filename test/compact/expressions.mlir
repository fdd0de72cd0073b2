// This is what --compact prints, as textir's tests check. It stands for the long form that is checked here.
// RUN: spv-opt %s | FileCheck %s

!mat2x3 = !spirv.matrix<2 x vector<3xf32>>
!Light = !spirv.struct<Light, (color: vector<4xf32> [0], count: i32 [16], count: si32 [20], "a b": f32 [24])>
!Scene = !spirv.struct<Scene, (lights: !spirv.array<4 x !Light, stride=32> [0]), Block>
!texture2DShadow = !spirv.image<f32, Dim2D, IsDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
!sampler2DShadow = !spirv.sampled_image<!texture2DShadow>
!mat3x2 = !spirv.matrix<3 x vector<2xf32>>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage, Float16, Float64, Int64], []> attributes {spirv.keep_names} {
  defaults {pointer = !spirv.ptr<!Light, StorageBuffer, stride=32>}
  // CHECK: spirv.Source <GLSL>, 450, "a.frag", "void main() {\0A\09// \22\C3\A9\22\0A}"
  Source <GLSL>, 450, "a.frag",
    "void main() {\n"
    "\t// \"é\"\n"
    "}"
  // CHECK: spirv.SpecConstant @gain = 0.899999976 : f32
  SpecConstant @gain = 0.9 : f32
  SpecConstant @limit = 7 : si32
  // CHECK: spirv.GlobalVariable @FragCoord built_in("FragCoord") {spirv.name = ""}
  GlobalVariable @FragCoord built_in("FragCoord") : !spirv.ptr<vector<4xf32>, Input>
  // CHECK: spirv.GlobalVariable @PointCoord built_in("PointCoord") :
  spirv.GlobalVariable @PointCoord built_in("PointCoord") : !spirv.ptr<vector<2xf32>, Input>
  GlobalVariable @FragCoord.x : !spirv.ptr<!mat2x3, Private>
  GlobalVariable @scene bind(0, 0) : !spirv.ptr<!Scene, StorageBuffer>
  GlobalVariable @shadow bind(0, 1) : !spirv.ptr<!sampler2DShadow, UniformConstant>

  // CHECK-LABEL: spirv.func @paths
  Function @paths(%i: si32, %light: !Light) -> vector<2xf32> {
    // CHECK-NEXT: %[[BASE:.*]] = spirv.mlir.addressof @scene
    // CHECK-NEXT: %[[LIGHTS:.*]] = spirv.Constant 0 : si32
    // CHECK-NEXT: %[[COLOR:.*]] = spirv.Constant 0 : si32
    // CHECK-NEXT: %[[Z:.*]] = spirv.Constant 2 : i32
    // CHECK-NEXT: %z = spirv.AccessChain %[[BASE]][%[[LIGHTS]], %i, %[[COLOR]], %[[Z]]] {{.*}} -> !spirv.ptr<f32, StorageBuffer>
    %z = @scene.lights[%i].color.z
    // CHECK: spirv.AccessChain {{.*}} -> !spirv.ptr<!Light, StorageBuffer, stride=32>
    // CHECK: %count = spirv.AccessChain {{.*}} {non_uniform} {{.*}} -> !spirv.ptr<si32, StorageBuffer>
    %count = (@scene.lights[3u])[2] {non_uniform}
    // CHECK: %plain = spirv.AccessChain {{.*}} -> !spirv.ptr<!Light, StorageBuffer>
    %plain = @scene.lights[1] : stride=0
    // CHECK: %z.x = spirv.AccessChain {{.*}} -> !spirv.ptr<f32, StorageBuffer, stride=4>
    %"z.x" = %plain.color.x : stride=4
    // CHECK: spirv.mlir.addressof @FragCoord :
    %x = (@FragCoord).x
    // CHECK: spirv.mlir.addressof @FragCoord.x :
    %column = @FragCoord.x[1]
    // CHECK: %w = spirv.CompositeExtract %light[0 : i32, 3 : i32]
    %w = %light.color.w
    // CHECK: %other = spirv.CompositeExtract %light[3 : i32]
    %other = %light[3]
    // CHECK: %rgba = spirv.CompositeExtract %light[0 : i32]
    // CHECK: %g = spirv.CompositeExtract %rgba[1 : i32]
    // CHECK: %r = spirv.CompositeExtract %rgba[0 : i32]
    %rgba = %light.color; %g = %rgba.y; %r = %rgba.x
    // CHECK: spirv.VectorShuffle [3 : i32, 0 : i32] %[[V:.*]], %[[V]] : vector<4xf32>, vector<4xf32> -> vector<2xf32>
    ReturnValue %light.color.wx
  }

  // CHECK-LABEL: spirv.func @literals
  Function @literals(%h: f16, %d: f64, %u: i32, %v: vector<2xf32>) {
    // CHECK: spirv.Constant 9.997550e-02 : f16
    %0 = FMul(%h, 0.1)
    // CHECK: spirv.Constant 1.000000e-04 : f64
    %1 = FMul(1e-4, %d)
    // CHECK: spirv.Constant 0x7F800000 : f32
    // CHECK: spirv.Constant -0.000000e+00 : f32
    %2 = FAdd(0x7F800000 : f32, -0.0)
    // CHECK: spirv.Constant -1 : i32
    %3 = BitwiseAnd(%u, 4294967295)
    // CHECK: "spirv.IAdd"({{.*}}) : (i32, si32) -> si32
    %4 = IAdd(%u, -5 : si32) : si32
    // CHECK: spirv.Constant dense<[1.500000e+00, 2.500000e+10]> : vector<2xf32>
    %5 = FSub(%v, [1.5, 2.5e10])
    // CHECK: spirv.Select {{.*}} : i1, i32
    %6 = Select(true, 1u, undef : i32)
    // CHECK: spirv.Constant [dense<[1.000000e+00, 2.000000e+00, 3.000000e+00]> : vector<3xf32>, #spirv.null : vector<3xf32>]
    // CHECK: spirv.Transpose {{.*}} -> !spirv.matrix<3 x vector<2xf32>>
    %7 = Transpose([[1.0, 2.0, 3.0], null] : !mat2x3)
    // CHECK: spirv.mlir.referenceof @limit : si32
    // CHECK: spirv.SpecConstantOperation wraps "spirv.IMul"({{.*}}) : (si32, si32) -> si32
    // CHECK: spirv.SConvert {{.*}} : si32 to si64
    %8 = SConvert(SpecConstantOperation(IMul(@limit, 3))) : si64
    // CHECK: spirv.Constant [1000 : si32, 1001 : si32, {{.*}}, 1016 : si32, -1017 : si32] : !spirv.array<18 x si32>
    %9 = [1000, 1001, 1002, 1003, 1004, 1005, 1006, 1007, 1008, 1009, 1010, 1011, 1012, 1013, 1014, 1015,
        1016, -1017] : !spirv.array<18 x si32>
    %10 = %9[17]
    Return
  }

  // CHECK-LABEL: spirv.func @attributes
  Function @attributes(%uv: vector<2xf32>, %p: !spirv.ptr<i32, Workgroup>) "Inline" {
    // CHECK: %sum = spirv.Variable init(
    %sum = Variable(0.25) : f32
    // CHECK: spirv.ImageSampleDrefExplicitLod {{.*}}, %uv, {{.*}} ["Lod"], {{.*}} -> f32
    // CHECK: spirv.Store "Function" %sum, %{{.*}} ["Volatile|Aligned", 4] : f32
    Store %sum, ImageSampleDrefExplicitLod(Load(@shadow), %uv, 0.5, <Lod>, @gain), <Volatile|Aligned>, 4
    // CHECK: spirv.AtomicIAdd <Workgroup> <Acquire> %p
    // CHECK: spirv.Store "Workgroup" %p, %{{.*}} : i32 {non_uniform}
    Store(%p, AtomicIAdd(%p, <Workgroup>, <Acquire>, 9)) {non_uniform}
    // CHECK: spirv.CompositeInsert %{{.*}}, %uv[1 : i32]
    // CHECK: spirv.DebugPrintf.DebugPrintf "%v2f\0A", %{{.*}} : vector<2xf32>
    DebugPrintf.DebugPrintf "%v2f\n", CompositeInsert(Load(%sum) {relaxed_precision}, %uv, [1])
    // CHECK: spirv.FunctionCall @order(%p) : (!spirv.ptr<i32, Workgroup>) -> i32
    %0 = @order(%p) : i32
    Return
  }

  // A value nests only in the order of evaluation, and on the line of the source that its user has.
  // CHECK-LABEL: spirv.func @order
  Function @order(%p: !spirv.ptr<i32, Workgroup>) -> i32 {
    %0 = Load(%p)
    Store %p, 1
    %1 = Load(%p)
    %2 = ISub(IMul(%0, 2), %1) loc("a.frag":2:0)
    // CHECK: spirv.Not %{{.*}} : i32 loc("a.frag":3:0)
    ReturnValue Not(%2) loc("a.frag":3:0)
  }
}
