// RUN: spv-opt %s --spirv-specialize='1=5 2=6' --mlir-generate-reproducer=%t.after -o %t.want
// RUN: FileCheck %s --check-prefix=AFTER < %t.after
// RUN: spv-opt --run-reproducer %s 2>&1 | FileCheck %s --check-prefix=NONE
// AFTER: mlir_reproducer: {
// AFTER-NEXT: pipeline: "builtin.module(spirv-specialize{1=5 2=6})",
// NONE: warning: --run-reproducer: the input holds no pipeline

// RUN: rm -f %t.crash && spv-opt %s --cse --mlir-pass-pipeline-crash-reproducer=%t.crash -o %t && test ! -e %t.crash
// RUN: not spv-opt %s --inline='default-pipeline={cse, canonicalize}' --spirv-specialize=9=1 --mlir-pass-pipeline-crash-reproducer=%t.crash 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=FAILS,SAVED
// RUN: not spv-opt --run-reproducer %t.crash 2>&1 | FileCheck %s --check-prefix=FAILS
// FAILS: error: {{.*}}9
// SAVED: note: the pipeline failed; reproducer generated at

// RUN: sed 's/pipeline: .*/pipeline: "builtin.module(spirv-specialize{1=7})",/' %t.crash > %t.edited
// RUN: spv-opt --run-reproducer --spirv-specialize=2=8 %t.edited | FileCheck %s --implicit-check-not=reproducer
// CHECK: spirv.Constant 15 : i32

spirv.module Logical GLSL450 {
  spirv.SpecConstant @a spec_id(1) = 1 : i32
  spirv.SpecConstant @b spec_id(2) = 2 : i32
  spirv.func @f() -> i32 "None" {
    %0 = spirv.mlir.referenceof @a : i32
    %1 = spirv.mlir.referenceof @b : i32
    %2 = spirv.IAdd %0, %1 : i32
    spirv.ReturnValue %2 : i32
  }
}
