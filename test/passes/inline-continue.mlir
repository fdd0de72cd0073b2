// RUN: spv-opt --no-implicit-module --inline='default-pipeline=' %s -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: %if spirv-tools %{ spv-translate --no-implicit-module --serialize-spirv %t.mlir -o %t.spv && spirv-val %t.spv %}

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @assume(%c: i1) "None" {
    spirv.mlir.selection {
      spirv.BranchConditional %c, ^merge, ^never
    ^never:
      spirv.Unreachable
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
  // Every path through a continue construct must go back to the header.
  // CHECK-LABEL: @f
  // CHECK:     spirv.Unreachable
  // CHECK:     spirv.mlir.selection
  // CHECK-NOT: spirv.Unreachable
  // CHECK:     spirv.FunctionCall @assume(%arg0)
  // CHECK-NOT: spirv.Unreachable
  spirv.func @f(%c: i1, %d: i1) "None" {
    spirv.mlir.loop {
      spirv.Branch ^header
    ^header:
      spirv.BranchConditional %c, ^body, ^done
    ^body:
      spirv.FunctionCall @assume(%d) : (i1) -> ()
      spirv.Branch ^continue
    ^continue:
      spirv.mlir.selection {
        spirv.BranchConditional %d, ^then, ^merge
      ^then:
        spirv.FunctionCall @assume(%c) : (i1) -> ()
        spirv.Branch ^merge
      ^merge:
        spirv.mlir.merge
      }
      spirv.Branch ^header
    ^done:
      spirv.mlir.merge
    }
    spirv.Return
  }
}
