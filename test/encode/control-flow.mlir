// RUN: spv-translate --serialize --strict %s -o %t.spv
// RUN: %if spirv-tools %{ spirv-val %t.spv %}
// RUN: spv-translate --disassemble --raw-id %t.spv | FileCheck %s

// Regions become merge instructions, and block arguments phis.

spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage], []> attributes {spirv.keep_names} {
  // CHECK-DAG: OpName [[FLAG:%[0-9]+]] "flag"
  // CHECK-DAG: OpName [[A:%[0-9]+]] "a"
  // CHECK-DAG: OpName [[B:%[0-9]+]] "b"
  // CHECK-DAG: OpName [[JOIN:%[0-9]+]] "join"
  // CHECK-DAG: OpName [[PICKED:%[0-9]+]] "picked"
  // CHECK-DAG: OpName [[HEAD:%[0-9]+]] "head"
  // CHECK-DAG: OpName [[NEXT:%[0-9]+]] "next"
  // CHECK-DAG: OpName [[DONE:%[0-9]+]] "done"
  // CHECK-DAG: OpName [[CELL:%[0-9]+]] "cell"
  // CHECK-DAG: OpName [[FIRST:%[0-9]+]] "first"
  // CHECK-DAG: OpName [[SECOND:%[0-9]+]] "second"
  // CHECK:     OpDecorate [[PICKED]] RelaxedPrecision

  // A declaration comes before every definition.
  // CHECK:      OpFunction {{%[0-9]+}} Const
  // CHECK-NEXT: OpFunctionEnd

  // Two edges that pass different values cannot share a predecessor.
  // CHECK:      [[FLAG]] = OpFunctionParameter
  // CHECK:      OpBranch [[HEADER:%[0-9]+]]
  // CHECK-NEXT: [[HEADER]] = OpLabel
  // CHECK-NEXT: OpSelectionMerge [[JOIN]] Flatten
  // CHECK-NEXT: OpBranchConditional [[FLAG]] [[DETOUR:%[0-9]+]] [[JOIN]]
  // CHECK-DAG:  [[DETOUR]] = OpLabel
  // CHECK-DAG:  [[PICKED]] = OpPhi {{%[0-9]+}} [[B]] [[HEADER]] [[A]] [[DETOUR]]
  // CHECK-DAG:  OpReturnValue [[PICKED]]
  spirv.func @pick(%flag: i1, %a: f32, %b: f32) -> f32 "None" {
    %0 = spirv.mlir.selection control(Flatten) -> f32 {
      spirv.BranchConditional %flag, ^join(%a : f32), ^join(%b : f32)
    ^join(%picked: f32 {relaxed_precision}):
      spirv.mlir.merge %picked : f32
    }
    spirv.ReturnValue %0 : f32
  }

  spirv.func @imported() "Const" attributes {
    linkage_attributes = #spirv.linkage_attributes<linkage_name = "imported", linkage_type = <Import>>
  }

  // Cases that pass the same value share one pair.
  // CHECK:      OpSwitch {{%[0-9]+}} [[END:%[0-9]+]] -2 [[END]] 9 [[END]]
  // CHECK-NEXT: [[END]] = OpLabel
  // CHECK-NEXT: OpPhi {{%[0-9]+ %[0-9]+ %[0-9]+$}}
  spirv.func @cases(%arg0: si32) "None" {
    %0 = spirv.Constant 3 : i32
    %1 = spirv.Constant 3 : i32
    spirv.SelectionMerge ^bb1
    spirv.Switch %arg0 : si32, [default: ^bb1(%0 : i32), -2: ^bb1(%1 : i32), 9: ^bb1(%0 : i32)]
  ^bb1(%2: i32):
    spirv.Return
  }

  // The variable moves to the entry block, and a header that holds a selection is cut first.
  // CHECK:      OpLabel
  // CHECK-NEXT: [[CELL]] = OpVariable
  // CHECK-NEXT: OpBranch [[HEAD]]
  // CHECK-NEXT: [[HEAD]] = OpLabel
  // CHECK-NEXT: OpLoopMerge [[DONE]] [[NEXT]] DependencyLength 4
  // CHECK-NEXT: OpBranch
  // CHECK:      OpSelectionMerge
  // CHECK:      OpStore [[CELL]]
  // CHECK:      OpBranchConditional {{%[0-9]+}} [[NEXT]] [[DONE]]
  spirv.func @repeat(%arg0: i1) "None" {
    spirv.mlir.loop {
      spirv.Branch ^head
    ^head:
      %cell = spirv.Variable : !spirv.ptr<i1, Function>
      spirv.mlir.selection {
        spirv.BranchConditional %arg0, ^bb1, ^bb2
      ^bb1:
        spirv.Store "Function" %cell, %arg0 : i1
        spirv.Branch ^bb2
      ^bb2:
        spirv.mlir.merge
      }
      spirv.LoopMerge ^done, ^next control(DependencyLength, 4)
      spirv.BranchConditional %arg0, ^next, ^done
    ^next:
      spirv.Branch ^head
    ^done:
      spirv.mlir.merge
    }
    spirv.Return
  }

  // A block follows its dominator, and so does one that is never reached but uses its value.
  // CHECK:      [[FIRST]] = OpLabel
  // CHECK-NEXT: [[NEGATED:%[0-9]+]] = OpFNegate
  // CHECK:      [[SECOND]] = OpLabel
  // CHECK:      OpFAdd {{%[0-9]+}} [[NEGATED]]
  spirv.func @shuffled(%arg0: f32) -> f32 "None" {
    spirv.Branch ^first
  ^second:
    spirv.ReturnValue %0 : f32
  ^bb9:
    %1 = spirv.FAdd %0, %0 : f32
    spirv.Unreachable
  ^first:
    %0 = spirv.FNegate %arg0 : f32
    spirv.Branch ^second
  }
}
