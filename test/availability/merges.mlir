// RUN: spv-translate --no-implicit-module --split-input-file --serialize-spirv --no-validate %s -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: not spv-translate --no-implicit-module --split-input-file --serialize-spirv --no-validate --strict %s -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --check-prefix=STRICT

// STRICT: error: spirv.BranchConditional in a Shader module needs a merge
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  // Sharing a target excuses neither branch.
  spirv.func @shared(%c: i1) "None" {
    // CHECK: :[[#@LINE+1]]:5: warning: spirv.BranchConditional in a Shader module needs a merge: put it first in a spirv.mlir.selection, or after a spirv.SelectionMerge
    spirv.BranchConditional %c, ^second, ^out
  ^second:
    // CHECK: :[[#@LINE+1]]:5: warning: spirv.BranchConditional
    spirv.BranchConditional %c, ^other, ^out
  ^other:
    spirv.Return
  ^out:
    spirv.Return
  }

  // A loop's merge is not that of a selection in its header.
  spirv.func @header(%c: i1) "None" {
    spirv.mlir.loop {
      spirv.Branch ^header
    ^header:
      // CHECK: :[[#@LINE+1]]:7: warning: spirv.BranchConditional
      spirv.BranchConditional %c, ^again, ^leave
    ^again:
      spirv.Branch ^continue
    ^leave:
      spirv.Branch ^merge
    ^continue:
      spirv.Branch ^header
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }

  spirv.func @cases(%n: i32) "None" {
    // CHECK: :[[#@LINE+1]]:5: warning: spirv.Switch in a Shader module needs a merge
    spirv.Switch %n : i32, [default: ^only]
  ^only:
    spirv.Return
  }
}

// -----

// A kernel needs no merges.
spirv.module Physical64 OpenCL requires #spirv.vce<v1.0, [Kernel, Addresses, Linkage], []> {
  spirv.func @free(%c: i1) "None" {
    spirv.BranchConditional %c, ^yes, ^no
  ^yes:
    spirv.Return
  ^no:
    spirv.Return
  }
}
