// This is what --compact prints, as textir's tests check. It stands for the long form that is checked here.
// RUN: spv-opt %s | FileCheck %s
// RUN: spv-translate --serialize %s | spv-translate --disassemble | FileCheck %s --check-prefix=BINARY

// BINARY-NOT: OpName {{.*}}{{merge|then|else|header|continue|case|default}}
// BINARY: OpName {{.*}} "done"
// BINARY-NOT: OpName {{.*}}{{merge|then|else|header|continue|case|default}}

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> attributes {spirv.keep_names} {
  defaults {integer = i32}
  EntryPoint "GLCompute" @main
  ExecutionMode @main "LocalSize", 4, 2, 1
  GlobalVariable @pair : !spirv.ptr<!spirv.struct<(i32, si32)>, Private>
  // CHECK-LABEL: spirv.func @main
  Function @main() {
    //      CHECK: spirv.Constant 1 : i32
    //      CHECK: %[[SELECTOR:.*]] = spirv.Load
    // CHECK-NEXT: spirv.Branch ^bb1
    // CHECK-NEXT: ^bb1:
    // CHECK-NEXT: spirv.mlir.selection control(Flatten) {
    // CHECK-NEXT: spirv.Switch %[[SELECTOR]] : si32, [
    // CHECK-NEXT: default: ^bb3,
    // CHECK-NEXT: 4294967293: ^bb1,
    // CHECK-NEXT: 8: ^bb2
    selection control(Flatten) {
      Switch Load(@pair[1]), default: ^merge#1, -3: ^case1#1, 8: ^case2#1
    ^case1#1: Branch ^case2#1
    ^case2#1:
      //      CHECK: spirv.Store
      // CHECK-NEXT: spirv.Branch ^bb3
      // CHECK-NEXT: ^bb3:
      // CHECK-NEXT: spirv.mlir.merge
      Store @pair[0], 5
    }
    //      CHECK: %[[FIRST:.*]] = spirv.Constant 2 : i32
    // CHECK-NEXT: spirv.Branch ^bb2(%[[FIRST]] : i32)
    // CHECK-NEXT: ^bb2(%[[PASSED:.*]]: i32):
    // CHECK-NEXT: spirv.mlir.loop -> i32 {
    // CHECK-NEXT: spirv.Branch ^bb1(%[[PASSED]] : i32)
    %0 = loop -> i32 {
      Branch ^header#2(2)
    ^header#2(%i: i32):
      BranchConditional ULessThan(%i, 10), ^body#2, ^merge#2(0)
    ^body#2:
      //      CHECK: spirv.IEqual
      // CHECK-NEXT: spirv.SelectionMerge
      // CHECK-NEXT: spirv.BranchConditional
      SelectionMerge ^done
      BranchConditional IEqual(%i, 7), ^then#3, ^done
    ^then#3:
      Branch ^merge#2(%i)
    ^done: Branch ^continue#2
    ^continue#2:
      //      CHECK: spirv.Branch ^bb1
      // CHECK-NEXT: ^bb6(%[[RESULT:.*]]: i32):
      // CHECK-NEXT: spirv.mlir.merge %[[RESULT]] : i32
      Branch ^header#2(IAdd(%i, 1))
    }
    //      CHECK: spirv.mlir.loop -> i32 {
    // CHECK-NEXT: spirv.Branch ^bb1
    %1 = loop -> i32 {
    ^header#4:
      %2 = Load(@pair[0])
      BranchConditional ULessThan(%2, %0), ^continue#4, ^merge#4
    ^continue#4: Branch ^header#4
    ^merge#4:
      merge %2
    }
    Return
  }
  //      CHECK: spirv.EntryPoint "GLCompute" @main
  // CHECK-NEXT: spirv.ExecutionMode @main "LocalSize", 4, 2, 1
}
