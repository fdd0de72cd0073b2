// examples/tint.spv as compact text, with five edits by hand and a line of the long form among them.
// RUN: spv-translate --serialize --strict %s -o %t.spv
// RUN: %if spirv-tools %{ spirv-val --target-env vulkan1.0 %t.spv %}
// RUN: spv-translate --disassemble %t.spv | FileCheck %s
// RUN: not spv-translate --deserialize --compact --portable %t.spv 2>&1 | FileCheck %s --check-prefix=PORTABLE

// PORTABLE: --compact and --portable cannot be used together

// CHECK: OpEntryPoint Fragment %main "main" %uv %pixel %glow
// CHECK: %[[FORMAT:.*]] = OpString "alpha %f in pass %d"
// CHECK: OpMemberName %Look 2 "strength"
// CHECK: OpDecorate %glow Location 1

!texture2D = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
!sampler2D = !spirv.sampled_image<!texture2D>
// A new member.
!Look = !spirv.struct<Look, (tint: vector<4xf32> [0], passes: si32 [16], strength: f32 [20]), Block>
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], [SPV_KHR_non_semantic_info]> attributes {spirv.keep_names} {
  EntryPoint "Fragment" @main, @uv, @pixel, @glow
  ExecutionMode @main "OriginUpperLeft"
  Source <GLSL>, 450
  GlobalVariable @photo bind(0, 0) : !spirv.ptr<!sampler2D, UniformConstant>
  GlobalVariable @uv {location = 0 : i32} : !spirv.ptr<vector<2xf32>, Input>
  GlobalVariable @look bind(0, 1) : !spirv.ptr<!Look, Uniform>
  GlobalVariable @pixel {location = 0 : i32} : !spirv.ptr<vector<4xf32>, Output>
  GlobalVariable @mask bind(1, 0) : !spirv.ptr<!sampler2D, UniformConstant>
  // A new output.
  GlobalVariable @glow {location = 1 : i32} : !spirv.ptr<vector<3xf32>, Output>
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
      // A debug printf.
      // CHECK: OpExtInst %void %{{.*}} {{1|DebugPrintf}} %[[FORMAT]] %{{.*}} %{{.*}}
      DebugPrintf.DebugPrintf "alpha %f in pass %d", Load(%color.w), Load(%i)
      // Another constant.
      // CHECK: OpFOrdLessThan %bool %{{.*}} %float_0_125
      SelectionMerge ^merge#2
      BranchConditional FOrdLessThan(Load(%color.w), 0.125), ^then#2, ^merge#2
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
    // A new sample, for the new output.
    //      CHECK: %blurred = OpImageSampleExplicitLod %v4float %{{.*}} %{{.*}} Lod %float_3
    // CHECK-NEXT: %twice = OpFAdd %v4float %blurred %blurred
    // CHECK-NEXT: %[[RGB:.*]] = OpVectorShuffle %v3float %twice %twice 2 1 0
    // CHECK-NEXT: %[[MEMBER:.*]] = OpAccessChain %_ptr_Uniform_float %look %int_2
    // CHECK-NEXT: %[[STRENGTH:.*]] = OpLoad %float %[[MEMBER]]
    // CHECK-NEXT: %[[GLOW:.*]] = OpVectorTimesScalar %v3float %[[RGB]] %[[STRENGTH]]
    // CHECK-NEXT: OpStore %glow %[[GLOW]]
    %blurred = ImageSampleExplicitLod(Load(@photo), Load(@uv), <Lod>, 3.0)
    %twice = spirv.FAdd %blurred, %blurred : vector<4xf32>
    Store @glow, VectorTimesScalar(%twice.zyx, Load(@look.strength))
    Return
  }
}
