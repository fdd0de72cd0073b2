// Wrong image ops and image operands.
// RUN: spv-opt --split-input-file --verify-diagnostics %s

func.func @f(%s: !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, %uv: vector<2xf32>) {
  // expected-error @+1 {{ConstOffset operand requires 1 argument}}
  %0 = spirv.ImageSampleImplicitLod %s, %uv ["ConstOffset"] : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, vector<2xf32> -> vector<4xf32>
  return
}

// -----

func.func @f(%s: !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, %uv: vector<2xf32>) {
  // expected-error @+1 {{Offset must be a scalar or vector of integer type}}
  %0 = spirv.ImageSampleImplicitLod %s, %uv ["Offset"], %uv : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, vector<2xf32>, vector<2xf32> -> vector<4xf32>
  return
}

// -----

func.func @f(%s: !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, %uv: vector<2xf32>, %d: f32) {
  // expected-error @+1 {{either Lod or Grad image operands must be present}}
  %0 = spirv.ImageSampleDrefExplicitLod %s, %uv, %d ["MinLod"], %d : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, vector<2xf32>, f32, f32 -> f32
  return
}

// -----

func.func @f(%i: !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, %xy: vector<2xi32>, %l: f32) {
  // expected-error @+1 {{Lod must be an integer type scalar}}
  %0 = spirv.ImageFetch %i, %xy ["Lod"], %l : !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, vector<2xi32>, f32 -> vector<4xf32>
  return
}

// -----

func.func @f(%i: !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, %xy: vector<2xi32>) {
  // expected-error @+1 {{the result component type must match the image sampled type}}
  %0 = spirv.ImageSparseFetch %i, %xy : !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, vector<2xi32> -> !spirv.struct<(i32, vector<4xi32>)>
  return
}

// -----

func.func @f(%i: !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, %l: i32) {
  // expected-error @+1 {{expected the result to have 2 component(s), but found 1}}
  %0 = spirv.ImageQuerySizeLod %i, %l : !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, i32 -> i32
  return
}

// -----

func.func @f(%i: !spirv.image<f32, Cube, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, %s: !spirv.sampler) {
  // expected-error @+1 {{the result's image type is that of 'image'}}
  %0 = spirv.SampledImage %i, %s : !spirv.image<f32, Cube, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, !spirv.sampler -> !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
  return
}
