// RUN: spv-opt --split-input-file --cse %s | FileCheck %s

// CHECK-LABEL: @equal_values
// CHECK-NEXT: %[[SUM:.*]] = spirv.IAdd %arg0, %arg1
// CHECK-NEXT: %[[AB:.*]] = spirv.ISub %arg0, %arg1
// CHECK-NEXT: %[[BA:.*]] = spirv.ISub %arg1, %arg0
// CHECK-NEXT: %[[V:.*]] = spirv.CompositeConstruct %[[SUM]], %[[SUM]], %[[AB]], %[[BA]]
// CHECK-NEXT: %[[W:.*]] = spirv.CompositeConstruct %[[SUM]], %[[AB]], %[[AB]], %[[BA]]
// CHECK-NEXT: %[[X:.*]] = spirv.IMul %[[V]], %[[W]]
// CHECK-NEXT: spirv.IMul %[[X]], %[[V]]
spirv.func @equal_values(%a: i32, %b: i32) -> vector<4xi32> "None" {
  %unused = spirv.IMul %a, %b : i32
  %0 = spirv.IAdd %a, %b : i32
  %1 = spirv.IAdd %b, %a : i32
  %2 = spirv.ISub %a, %b : i32
  %3 = spirv.ISub %b, %a : i32
  %4 = spirv.CompositeConstruct %0, %1, %2, %3 : (i32, i32, i32, i32) -> vector<4xi32>
  %5 = spirv.CompositeConstruct %0, %2, %2, %3 : (i32, i32, i32, i32) -> vector<4xi32>
  %6 = spirv.CompositeConstruct %1, %0, %2, %3 : (i32, i32, i32, i32) -> vector<4xi32>
  %7 = spirv.IMul %4, %5 : vector<4xi32>
  %8 = spirv.IMul %7, %6 : vector<4xi32>
  spirv.ReturnValue %8 : vector<4xi32>
}

// -----

// CHECK-LABEL: @dominance
// CHECK-NEXT: %[[OUTER:.*]] = spirv.FNegate %arg0
// CHECK:      ^bb1:
// CHECK-NEXT:   spirv.FMul %[[OUTER]], %arg0
// CHECK:      ^bb2:
// CHECK-NEXT:   spirv.FMul %[[OUTER]], %arg0
// CHECK:      }
// CHECK-NEXT: spirv.FMul %[[OUTER]], %arg0
spirv.func @dominance(%a: f32, %c: i1, %p: !spirv.ptr<f32, Function>) -> f32 "None" {
  %0 = spirv.FNegate %a : f32
  spirv.mlir.selection {
    spirv.BranchConditional %c, ^then, ^else
  ^then:
    %1 = spirv.FNegate %a : f32
    %2 = spirv.FMul %1, %a : f32
    spirv.Store "Function" %p, %2 : f32
    spirv.Branch ^merge
  ^else:
    %3 = spirv.FMul %0, %a : f32
    spirv.Store "Function" %p, %3 : f32
    spirv.Branch ^merge
  ^merge:
    spirv.mlir.merge
  }
  %4 = spirv.FMul %0, %a : f32
  spirv.ReturnValue %4 : f32
}

// -----

// CHECK-LABEL: @never_merged
// CHECK-NEXT: spirv.FMul %arg0, %arg0 : f32
// CHECK-NEXT: spirv.FMul %arg0, %arg0 {no_contraction}
// CHECK-COUNT-2: spirv.DPdx
// CHECK-COUNT-2: spirv.Load "Workgroup"
// CHECK-COUNT-2: spirv.GroupNonUniformFAdd
spirv.func @never_merged(%a: f32, %p: !spirv.ptr<f32, Workgroup>) -> !spirv.array<8 x f32> "None" {
  %0 = spirv.FMul %a, %a : f32
  %1 = spirv.FMul %a, %a {no_contraction} : f32
  %2 = spirv.DPdx %a : f32
  %3 = spirv.DPdx %a : f32
  %4 = spirv.Load "Workgroup" %p ["Volatile"] : f32
  %5 = spirv.Load "Workgroup" %p ["Volatile"] : f32
  %6 = spirv.GroupNonUniformFAdd <Subgroup> <Reduce> %a : f32 -> f32
  %7 = spirv.GroupNonUniformFAdd <Subgroup> <Reduce> %a : f32 -> f32
  %8 = spirv.CompositeConstruct %0, %1, %2, %3, %4, %5, %6, %7 : (f32, f32, f32, f32, f32, f32, f32, f32) -> !spirv.array<8 x f32>
  spirv.ReturnValue %8 : !spirv.array<8 x f32>
}

// -----

!image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
!sampled = !spirv.sampled_image<!image>

// CHECK-LABEL: @sampled_image_stays_in_its_block
// CHECK:      %[[FIRST:.*]] = spirv.SampledImage
// CHECK-COUNT-2: spirv.ImageSampleImplicitLod %[[FIRST]]
// CHECK:      ^bb1:
// CHECK-NEXT: %[[SECOND:.*]] = spirv.SampledImage
// CHECK-NEXT: spirv.ImageSampleImplicitLod %[[SECOND]]
spirv.func @sampled_image_stays_in_its_block(%i: !image, %s: !spirv.sampler, %at: vector<2xf32>) -> vector<4xf32> "None" {
  %0 = "spirv.SampledImage"(%i, %s) : (!image, !spirv.sampler) -> !sampled
  %1 = spirv.ImageSampleImplicitLod %0, %at : !sampled, vector<2xf32> -> vector<4xf32>
  %2 = spirv.ImageSampleImplicitLod %0, %at : !sampled, vector<2xf32> -> vector<4xf32>
  spirv.Branch ^next
^next:
  %3 = "spirv.SampledImage"(%i, %s) : (!image, !spirv.sampler) -> !sampled
  %4 = spirv.ImageSampleImplicitLod %3, %at : !sampled, vector<2xf32> -> vector<4xf32>
  %5 = spirv.GL.Fma %1, %2, %4 : vector<4xf32>
  spirv.ReturnValue %5 : vector<4xf32>
}
