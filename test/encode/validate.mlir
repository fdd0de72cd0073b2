// A binary is validated whenever it is written, and the findings stand on the text.
// RUN: spv-translate --serialize %s -o %t.spv 2>&1 | FileCheck %s --check-prefix=WARN
// RUN: not spv-val %t.spv 2>&1 | FileCheck %s --check-prefix=BINARY
// RUN: spv-translate --disassemble %t.spv -o %t.spvasm
// RUN: not spv-val %t.spvasm 2>&1 | FileCheck %s --check-prefix=ASSEMBLY
// RUN: spv-translate --assemble --target-env spv1.3 %t.spvasm -o %t.again.spv 2>&1 | FileCheck %s --check-prefix=ASSEMBLED
// RUN: not spv-val %s 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: not spv-opt --strict %s -o %t.strict.spv 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: not spv-opt --target-env vulkan1.0 %s -o %t.strict.spv 2>&1 | FileCheck %s --check-prefix=TARGET
// RUN: test ! -e %t.strict.spv

// WARN-COUNT-1: warning:
// WARN-SAME: is not allowed by the module's 'requires'{{.*}}Float64
// WARN-NOT: warning:
// BINARY: .spv: word {{[0-9]+}}: error: OpTypeFloat %{{[0-9]+}}: {{.*}}Float64
// ASSEMBLY: .spvasm:{{[0-9]+}}:{{[0-9]+}}: error: {{.*}}Float64
// ASSEMBLY-NEXT: OpTypeFloat 64
// ASSEMBLED: warning: {{.*}}Float64
// TARGET: validate.mlir:[[# @LINE + 1]]:1: error: {{.*}}vulkan1.0 takes at most v1.0
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  // ERROR: validate.mlir:[[# @LINE + 1]]:3: error: {{.*}}Float64
  spirv.SpecConstant @wide = 1.0 : f64
}
