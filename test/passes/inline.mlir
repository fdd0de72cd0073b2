// RUN: spv-opt --no-implicit-module --inline='default-pipeline=' %s -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: %if spirv-tools %{ spv-translate --no-implicit-module --serialize-spirv %t.mlir -o %t.spv && spirv-val %t.spv %}
// RUN: spv-opt --no-implicit-module --inline='inlining-threshold=0' %s | FileCheck %s --check-prefix=THRESHOLD

!ptr = !spirv.ptr<i32, Function>
!image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
!sampled = !spirv.sampled_image<!image>

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> attributes {spirv.keep_names} {
  spirv.func @count(%by: i32) -> i32 "None" {
    %0 = spirv.Constant 3 : i32
    %total = spirv.Variable init(%0) : !ptr
    %1 = spirv.Load "Function" %total : i32
    %next = spirv.IAdd %1, %by : i32
    spirv.Store "Function" %total, %next : i32
    spirv.ReturnValue %next : i32
  }
  spirv.func @choose(%c: i1) -> i1 "None" {
    spirv.SelectionMerge ^bb2
    spirv.BranchConditional %c, ^bb1, ^bb2(%c : i1)
  ^bb1:
    %0 = spirv.LogicalNot %c : i1
    spirv.Branch ^bb2(%0 : i1)
  ^bb2(%chosen: i1):
    spirv.ReturnValue %chosen : i1
  }

  // A variable moves to the start, and is initialized on every trip. The loop's header and
  // its implied continue target stay whole.
  // CHECK-LABEL: @loops
  // CHECK-NEXT:   %total = spirv.Variable : !spirv.ptr<i32, Function>
  // CHECK:      ^header:
  // CHECK-NEXT:   spirv.FunctionCall @choose
  // CHECK:      ^body:
  // CHECK-NEXT:   %[[THREE:.*]] = spirv.Constant 3
  // CHECK-NEXT:   spirv.Store "Function" %total, %[[THREE]]
  // CHECK:        %next = spirv.IAdd %{{.*}}, %step
  // CHECK:      ^continue:
  // CHECK-NEXT:   spirv.FunctionCall @choose
  // THRESHOLD-LABEL: @loops
  // THRESHOLD: spirv.FunctionCall @count
  spirv.func @loops(%c: i1, %step: i32) "None" {
    spirv.mlir.loop {
      spirv.Branch ^header
    ^header:
      %0 = spirv.FunctionCall @choose(%c) : (i1) -> i1
      spirv.BranchConditional %0, ^body, ^merge
    ^body:
      %1 = spirv.FunctionCall @count(%step) : (i32) -> i32
      spirv.Branch ^continue
    ^continue:
      %2 = spirv.FunctionCall @choose(%c) : (i1) -> i1
      spirv.Branch ^header
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }

  // The variable of a callee's callee moves on.
  // CHECK-LABEL: @outer
  // CHECK-NEXT:   %total = spirv.Variable
  // CHECK:        spirv.ReturnValue %next
  spirv.func @outer(%n: i32) -> i32 "None" {
    %0 = spirv.FunctionCall @inner(%n) : (i32) -> i32
    spirv.ReturnValue %0 : i32
  }
  spirv.func @inner(%n: i32) -> i32 "None" {
    %0 = spirv.FunctionCall @count(%n) : (i32) -> i32
    spirv.ReturnValue %0 : i32
  }

  // The marker follows its terminator, and the sampled image its user.
  // CHECK-LABEL: @cut
  // CHECK:        spirv.SelectionMerge ^[[CHOSEN:bb[0-9]+]]
  // CHECK:      ^[[CHOSEN]](%chosen: i1):
  // CHECK-NEXT:   spirv.Branch ^[[AFTER:bb[0-9]+]]
  // CHECK-NEXT: ^[[AFTER]]:
  // CHECK-NEXT:   %[[AGAIN:.*]] = spirv.SampledImage %image, %sampler
  // CHECK-NEXT:   spirv.ImageSampleImplicitLod %[[AGAIN]]
  // CHECK-NEXT:   spirv.SelectionMerge ^end
  // CHECK-NEXT:   spirv.BranchConditional %chosen, ^then, ^end
  spirv.func @cut(%c: i1, %image: !image, %sampler: !spirv.sampler, %at: vector<2xf32>) "None" {
    %0 = "spirv.SampledImage"(%image, %sampler) : (!image, !spirv.sampler) -> !sampled
    %1 = spirv.FunctionCall @choose(%c) : (i1) -> i1
    %2 = spirv.ImageSampleImplicitLod %0, %at : !sampled, vector<2xf32> -> vector<4xf32>
    spirv.SelectionMerge ^end
    spirv.BranchConditional %1, ^then, ^end
  ^then:
    spirv.Branch ^end
  ^end:
    spirv.Return
  }

  spirv.func @early(%c: i1) "None" {
    spirv.SelectionMerge ^bb2
    spirv.BranchConditional %c, ^bb1, ^bb2
  ^bb1:
    spirv.Return
  ^bb2:
    spirv.Return
  }
  spirv.func @discards(%c: i1) "None" {
    spirv.SelectionMerge ^bb2
    spirv.BranchConditional %c, ^bb1, ^bb2
  ^bb1:
    spirv.Kill
  ^bb2:
    spirv.Return
  }
  spirv.func @apart() "DontInline" {
    spirv.Return
  }
  spirv.func @forever() "None" {
    spirv.FunctionCall @forever() : () -> ()
    spirv.Return
  }
  spirv.func @aliased(%p: !ptr {spirv.decoration = #spirv.decoration<Aliased>}) "None" {
    spirv.Return
  }
  spirv.func @elsewhere() "None" attributes {
    linkage_attributes = #spirv.linkage_attributes<linkage_name = "elsewhere", linkage_type = <Import>>}

  // CHECK-LABEL: @left_alone
  // CHECK:      spirv.FunctionCall @early
  // CHECK-NEXT: spirv.FunctionCall @discards
  // CHECK-NEXT: spirv.FunctionCall @apart
  // CHECK-NEXT: spirv.FunctionCall @forever
  // CHECK-NEXT: spirv.FunctionCall @aliased
  // CHECK-NEXT: spirv.FunctionCall @elsewhere
  spirv.func @left_alone(%c: i1, %p: !ptr) "None" {
    spirv.FunctionCall @early(%c) : (i1) -> ()
    spirv.FunctionCall @discards(%c) : (i1) -> ()
    spirv.FunctionCall @apart() : () -> ()
    spirv.FunctionCall @forever() : () -> ()
    spirv.FunctionCall @aliased(%p) : (!ptr) -> ()
    spirv.FunctionCall @elsewhere() : () -> ()
    spirv.Return
  }
}
