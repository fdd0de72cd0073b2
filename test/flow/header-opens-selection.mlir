// RUN: spv-translate --serialize --strict %s -o %t.spv && spv-translate --disassemble %t.spv | FileCheck %s
// RUN: %if spirv-tools %{ spirv-val %t.spv %}

// A block has one merge instruction, so a loop's header with a selection's marker is cut in two.
// CHECK: OpBranch %[[HEADER:.*]]
// CHECK-NEXT: %[[HEADER]] = OpLabel
// CHECK-NEXT: OpLoopMerge %[[OUT:.*]] %[[AGAIN:.*]] Unroll
// CHECK-NEXT: OpBranch %[[TEST:.*]]
// CHECK-NEXT: %[[TEST]] = OpLabel
// CHECK-NEXT: OpSelectionMerge %[[JOIN:.*]] None
// CHECK-NEXT: OpBranchConditional %{{.*}} %[[THEN:.*]] %[[JOIN]]
// CHECK-NEXT: %[[THEN]] = OpLabel
// CHECK-NEXT: OpBranch %[[OUT]]
// CHECK-NEXT: %[[JOIN]] = OpLabel
// CHECK-NEXT: OpBranch %[[AGAIN]]
// CHECK-NEXT: %[[AGAIN]] = OpLabel
// CHECK-NEXT: OpBranch %[[HEADER]]
// CHECK-NEXT: %[[OUT]] = OpLabel
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @f(%c: i1) "None" {
    spirv.mlir.loop control(Unroll) {
      spirv.Branch ^header
    ^header:
      spirv.SelectionMerge ^join
      spirv.BranchConditional %c, ^then, ^join
    ^then:
      spirv.Branch ^out
    ^join:
      spirv.Branch ^again
    ^again:
      spirv.Branch ^header
    ^out:
      spirv.mlir.merge
    }
    spirv.Return
  }
}
