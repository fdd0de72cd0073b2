// This is what --compact prints, as textir's tests check. It stands for the long form that is checked here.
// RUN: spv-opt %s | FileCheck %s

spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader, Linkage], []> attributes {spirv.keep_names} {
  defaults {value_first}
  GlobalVariable @out : !spirv.ptr<vector<4xf32>, Private>

  // CHECK-LABEL: spirv.func @stores
  Function @stores(%x: f32, %i: si32) {
    // CHECK: %[[VALUE:.*]] = spirv.FNegate %x
    // CHECK: %[[INDEX:.*]] = spirv.SNegate %i
    // CHECK: %[[POINTER:.*]] = spirv.AccessChain %{{.*}}[%[[INDEX]]]
    // CHECK: spirv.Store "Private" %[[POINTER]], %[[VALUE]] ["Volatile"]
    Store @out[SNegate(%i)], FNegate(%x), <Volatile>
    Store @out.y, FMul(%x, 2.0)
    // CHECK: spirv.FMul
    // CHECK: spirv.Store
    // CHECK: spirv.AccessChain
    // CHECK: spirv.FAdd
    %0 = @out.z
    Store %0, FAdd(%x, 3.0)
    Return
  }

  // CHECK-LABEL: spirv.func @from_below
  Function @from_below(%u: i32) -> si32 {
    Branch ^bb1
  ^bb2:
    // CHECK: spirv.CompositeExtract %v[1 : i32] : vector<2xsi32>
    // CHECK: "spirv.IAdd"(%u, %{{.*}}) : (i32, si32) -> si32
    // CHECK: spirv.IMul %{{.*}}, %n : si32
    ReturnValue IMul(IAdd(%u, (%v : vector<2xsi32>).y : si32) : si32, %n : si32) : si32
  ^bb1:
    %n = Bitcast(%u) : si32
    %v = CompositeConstruct(%n : si32, 7)
    Branch ^bb2
  }

  // CHECK-LABEL: spirv.func @controls
  Function @controls(%c: i1) {
    loop {
    ^header#1:
      // CHECK: spirv.LoopMerge ^{{.*}}, ^{{.*}} control(DependencyLength|PeelCount, 4, 2)
      LoopMerge ^merge#1, ^continue#1, <DependencyLength|PeelCount>, 4, 2
      Branch ^body#1
    ^body#1:
      // CHECK: spirv.SelectionMerge ^{{.*}} control(Flatten)
      SelectionMerge ^merge#2, <Flatten>
      BranchConditional LogicalNot(%c), ^merge#1, ^merge#2
    ^merge#2: Branch ^continue#1
    ^continue#1: Branch ^header#1
    }
    Return
  }
}
