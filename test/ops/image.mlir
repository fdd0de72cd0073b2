// Sampling, fetching, reading, writing and querying images.
// RUN: spv-opt %s | spv-opt | FileCheck %s
// RUN: spv-translate --serialize %s -o %t.spv
// RUN: spv-translate --deserialize %t.spv | FileCheck %s
// RUN: %if spirv-tools %{ spirv-val %t.spv %}

!texture = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
!sampled = !spirv.sampled_image<!texture>
!multi = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, MultiSampled, NeedSampler, Unknown>
!storage = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Rgba8>
!sparse = !spirv.struct<(i32, vector<4xf32>)>

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage, ImageQuery, ImageGatherExtended, SparseResidency, MinLod], []> {
  spirv.func @all(%texture: !texture, %sampler: !spirv.sampler, %multi: !multi, %storage: !storage, %uv: vector<2xf32>, %uvw: vector<3xf32>, %xy: vector<2xsi32>, %level: si32, %lod: f32, %depth: f32) "None" {
    // CHECK: @all(%[[TEXTURE:arg0]]: {{.*}}, %[[SAMPLER:arg1]]: {{.*}}, %[[MULTI:arg2]]: {{.*}}, %[[STORAGE:arg3]]: {{.*}}, %[[UV:arg4]]: {{.*}}, %[[UVW:arg5]]: {{.*}}, %[[XY:arg6]]: {{.*}}, %[[LEVEL:arg7]]: {{.*}}, %[[LOD:arg8]]: {{.*}}, %[[DEPTH:arg9]]: {{.*}})
    %offset = spirv.Constant dense<[1, -2]> : vector<2xsi32>
    %green = spirv.Constant 1 : i32
    // CHECK: spirv.SampledImage %[[TEXTURE]], %[[SAMPLER]] : !{{.*}}, !spirv.sampler -> !{{.*}}
    %both = spirv.SampledImage %texture, %sampler : !texture, !spirv.sampler -> !sampled
    // CHECK: spirv.ImageSampleImplicitLod %{{.*}}, %[[UV]] ["Bias|ConstOffset|MinLod"], %[[LOD]], %{{.*}}, %[[DEPTH]] : !{{.*}}, vector<2xf32>, f32, vector<2xsi32>, f32 -> vector<4xf32>
    %0 = spirv.ImageSampleImplicitLod %both, %uv ["Bias|ConstOffset|MinLod"], %lod, %offset, %depth : !sampled, vector<2xf32>, f32, vector<2xsi32>, f32 -> vector<4xf32>
    // CHECK: spirv.ImageSampleExplicitLod %{{.*}}, %[[UVW]] ["Grad"], %[[UV]], %[[UV]] : !{{.*}}, vector<3xf32>, vector<2xf32>, vector<2xf32> -> vector<4xf32>
    %1 = spirv.ImageSampleExplicitLod %both, %uvw ["Grad"], %uv, %uv : !sampled, vector<3xf32>, vector<2xf32>, vector<2xf32> -> vector<4xf32>
    // CHECK: spirv.ImageSampleProjDrefExplicitLod %{{.*}}, %[[UVW]], %[[DEPTH]] ["Lod"], %[[LOD]] : !{{.*}}, vector<3xf32>, f32, f32 -> f32
    %2 = spirv.ImageSampleProjDrefExplicitLod %both, %uvw, %depth ["Lod"], %lod : !sampled, vector<3xf32>, f32, f32 -> f32
    // CHECK: spirv.ImageGather %{{.*}}, %[[UV]], %{{.*}} ["Offset"], %[[XY]] : !{{.*}}, vector<2xf32>, i32, vector<2xsi32> -> vector<4xf32>
    %3 = spirv.ImageGather %both, %uv, %green ["Offset"], %xy : !sampled, vector<2xf32>, i32, vector<2xsi32> -> vector<4xf32>
    // CHECK: spirv.ImageDrefGather %{{.*}}, %[[UV]], %[[DEPTH]] : !{{.*}}, vector<2xf32>, f32 -> vector<4xf32>
    %4 = spirv.ImageDrefGather %both, %uv, %depth : !sampled, vector<2xf32>, f32 -> vector<4xf32>
    // CHECK: spirv.ImageFetch %[[MULTI]], %[[XY]] ["Sample"], %[[LEVEL]] : !{{.*}}, vector<2xsi32>, si32 -> vector<4xf32>
    %5 = spirv.ImageFetch %multi, %xy ["Sample"], %level : !multi, vector<2xsi32>, si32 -> vector<4xf32>
    // CHECK: spirv.ImageSparseFetch %[[TEXTURE]], %[[XY]] ["Lod"], %[[LEVEL]] : !{{.*}}, vector<2xsi32>, si32 -> !{{.*}}
    %6 = spirv.ImageSparseFetch %texture, %xy ["Lod"], %level : !texture, vector<2xsi32>, si32 -> !sparse
    // CHECK: spirv.ImageSparseTexelsResident %[[LEVEL]] : si32
    %7 = spirv.ImageSparseTexelsResident %level : si32
    // CHECK: spirv.ImageRead %[[STORAGE]], %[[XY]] : !{{.*}}, vector<2xsi32> -> vector<4xf32>
    %8 = spirv.ImageRead %storage, %xy : !storage, vector<2xsi32> -> vector<4xf32>
    // CHECK: spirv.ImageWrite %[[STORAGE]], %[[XY]], %{{.*}} : !{{.*}}, vector<2xsi32>, vector<4xf32>
    spirv.ImageWrite %storage, %xy, %8 : !storage, vector<2xsi32>, vector<4xf32>
    // CHECK: spirv.Image %{{.*}} : !{{.*}}
    %9 = spirv.Image %both : !sampled
    // CHECK: spirv.ImageQuerySize %[[STORAGE]] : !{{.*}} -> vector<2xi32>
    %10 = spirv.ImageQuerySize %storage : !storage -> vector<2xi32>
    // CHECK: spirv.ImageQuerySizeLod %[[TEXTURE]], %[[LEVEL]] : !{{.*}}, si32 -> vector<2xi32>
    %11 = spirv.ImageQuerySizeLod %texture, %level : !texture, si32 -> vector<2xi32>
    // CHECK: spirv.ImageQueryLod %{{.*}}, %[[UV]] : !{{.*}}, vector<2xf32> -> vector<2xf32>
    %12 = spirv.ImageQueryLod %both, %uv : !sampled, vector<2xf32> -> vector<2xf32>
    // CHECK: spirv.ImageQuerySamples %[[MULTI]] : !{{.*}} -> i32
    %13 = spirv.ImageQuerySamples %multi : !multi -> i32
    spirv.Return
  }
}
