// tint.spv with a second output. It is also a test:
// RUN: spv-opt -O --compact %s | FileCheck %s
// CHECK-NOT: = Variable
// CHECK: Store @glow, VectorTimesScalar(%{{.*}}.xyz, 0.25)
!texture2D = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
!sampler2D = !spirv.sampled_image<!texture2D>
!Look = !spirv.struct<Look, (tint: vector<4xf32> [0], passes: si32 [16]), Block>
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> attributes {spirv.keep_names} {
  EntryPoint "Fragment" @main, @uv, @pixel, @glow
  ExecutionMode @main "OriginUpperLeft"
  Source <GLSL>, 450
  GlobalVariable @photo bind(0, 0) : !spirv.ptr<!sampler2D, UniformConstant>
  GlobalVariable @uv {location = 0 : i32} : !spirv.ptr<vector<2xf32>, Input>
  GlobalVariable @look bind(0, 1) : !spirv.ptr<!Look, Uniform>
  GlobalVariable @pixel {location = 0 : i32} : !spirv.ptr<vector<4xf32>, Output>
  GlobalVariable @glow {location = 1 : i32} : !spirv.ptr<vector<3xf32>, Output>
  GlobalVariable @mask bind(1, 0) : !spirv.ptr<!sampler2D, UniformConstant>
  Function @main() {
    %color = Variable : vector<4xf32>
    %i = Variable : si32
    Store %color, ImageSampleImplicitLod(Load(@photo), Load(@uv))
    Store %i, 0
    loop {
    ^header#1: Branch ^test#1
    ^test#1:
      BranchConditional SLessThan(Load(%i), Load(@look.passes)), ^body#1, ^merge#1
    ^body#1:
      SelectionMerge ^merge#2
      BranchConditional FOrdLessThan(Load(%color.w), 0.5), ^then#2, ^merge#2
    ^then#2: Branch ^merge#1
    ^merge#2:
      %0 = Load(@look.tint)
      Store %color, FMul(Load(%color), %0)
      Branch ^continue#1
    ^continue#1:
      Store %i, IAdd(Load(%i), 1)
      Branch ^header#1
    }
    Store @pixel, FMul(Load(%color), ImageSampleImplicitLod(Load(@mask), Load(@uv)))
    Store @glow, VectorTimesScalar(Load(%color).xyz, 0.25)
    Return
  }
}
