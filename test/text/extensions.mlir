// RUN: spv-opt %s -o %t.once && FileCheck %s --match-full-lines < %t.once
// RUN: spv-opt --mlir-print-op-generic %t.once | spv-opt | FileCheck %s --match-full-lines

spirv.module Logical GLSL450 attributes {spirv.keep_names} {
  // CHECK: spirv.Source <GLSL>, 450, "a.frag", "void main() {}"
  spirv.Source <GLSL>, 450, "a.frag", "void main() {}"
  // CHECK-NEXT: spirv.Shader.DebugTypeBasic @spirv_id_3("float", 32 : i32, 3 : i32, 0 : i32)
  spirv.Shader.DebugTypeBasic @spirv_id_3("float", 32 : i32, 3 : i32, 0 : i32)
  // CHECK-NEXT: spirv.ConstantSampler @nearest(<Clamp>, 0, <Nearest>) : !spirv.sampler
  spirv.ConstantSampler @nearest(<Clamp>, 0, <Nearest>) : !spirv.sampler
  // CHECK-NEXT: spirv.SpecConstant @half spec_id(6) {relaxed_precision} = 4 : i32
  spirv.SpecConstant @half spec_id(6) {relaxed_precision} = 4 : i32
  // CHECK-NEXT: spirv.SpecConstantComposite @size (@half, 2 : i32, 1 : i32) {built_in = "WorkgroupSize"} : vector<3xi32>
  spirv.SpecConstantComposite @size (@half, 2 : i32, 1 : i32) {built_in = "WorkgroupSize"} : vector<3xi32>
  // CHECK-NEXT: spirv.GlobalConstant @pair = [true, 5 : i8] : !spirv.struct<(i1, i8)>
  spirv.GlobalConstant @pair = [true, 5 : i8] : !spirv.struct<(i1, i8)>
  // CHECK-NEXT: spirv.SpecConstantOp @minus {relaxed_precision} : i32 {
  // CHECK-NEXT: %0 = spirv.mlir.referenceof @half : i32
  spirv.SpecConstantOp @minus {relaxed_precision} : i32 {
    %0 = spirv.mlir.referenceof @half : i32
    %1 = spirv.SNegate %0 : i32
    spirv.mlir.yield %1 : i32
  }
  spirv.func @body(%x: f32, %n: i32, %more: i1, %p: !spirv.ptr<f32, Workgroup>) "None" {
    // CHECK: spirv.DebugPrintf.DebugPrintf "%f of %d", %x, %n : f32, i32
    spirv.DebugPrintf.DebugPrintf "%f of %d", %x, %n : f32, i32
    // CHECK-NEXT: %own = spirv.ExtInst "NonSemantic.Mine", 7, %x : f32
    %own = spirv.ExtInst "NonSemantic.Mine", 7, %x : f32
    // CHECK-NEXT: spirv.DebugBreak.DebugBreak
    spirv.DebugBreak.DebugBreak
    // CHECK-NEXT: %seen = spirv.OpLoad %p, <MakePointerVisible|NonPrivatePointer>, %n : !spirv.ptr<f32, Workgroup>, i32 -> f32
    %seen = spirv.OpLoad %p, <MakePointerVisible|NonPrivatePointer>, %n : !spirv.ptr<f32, Workgroup>, i32 -> f32
    spirv.Branch ^head
  ^head:
    // CHECK: spirv.LoopMerge ^exit, ^next control(DependencyLength, 4)
    spirv.LoopMerge ^exit, ^next control(DependencyLength, 4)
    spirv.Branch ^test
  ^test:
    // CHECK: spirv.SelectionMerge ^stay control(Flatten)
    spirv.SelectionMerge ^stay control(Flatten)
    spirv.BranchConditional %more, ^stay, ^exit
  ^stay:
    spirv.Branch ^next
  ^next:
    spirv.Branch ^head
  ^exit:
    spirv.Return
  }
  spirv.func @main() "None" {
    spirv.Return
  }
  // CHECK: spirv.EntryPoint "GLCompute" @main as "start"
  spirv.EntryPoint "GLCompute" @main as "start"
  // CHECK-NEXT: spirv.ExecutionModeId @main "LocalSizeId" @half, 2 : i32, 1 : i32
  spirv.ExecutionModeId @main "LocalSizeId" @half, 2 : i32, 1 : i32
}
