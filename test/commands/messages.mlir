// RUN: spv-opt %s -o %t.spv 2>&1 | FileCheck %s --check-prefix=WARNS
// RUN: spv-opt %s -o %t.spv --mlir-diagnostic-verbosity-level=errors 2>&1 | FileCheck %s --allow-empty --check-prefix=QUIET
// WARNS: warning: {{.*}}Int64
// QUIET-NOT: warning

// RUN: echo 'module { module @a {} module @a {} }' > %t.twice
// RUN: not spv-opt %t.twice 2>&1 | FileCheck %s --check-prefixes=CHECK,NOTE
// RUN: not spv-opt %t.twice --mlir-disable-diagnostic-notes --mlir-print-op-on-diagnostic=false 2>&1 | FileCheck %s --implicit-check-not=note:
// CHECK: error: redefinition of symbol
// NOTE: note: see existing
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.SpecConstant @k = 1 : i64
}
