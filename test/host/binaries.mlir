// RUN: rm -rf %t && not spv-translate --serialize --strict --all-modules %s --out-dir %t/out 2>&1 | FileCheck %s --check-prefix=BAD
// RUN: env LC_ALL=C ls %t/out | FileCheck %s --check-prefix=FILES --match-full-lines --implicit-check-not=spv
// FILES: A_1.spv
// FILES: _._up_.spv
// FILES: _nul.spv
// FILES: a.spv
// FILES: around.spv
// FILES: module.spv
// RUN: spv-translate --deserialize %t/out/A_1.spv | grep @second
// RUN: spv-translate --deserialize %t/out/around.spv | grep @fourth

// RUN: not spv-translate --serialize --strict --all-modules %s %S/errors.mlir --out-dir %t/two
// RUN: diff %t/two/binaries/a.spv %t/out/a.spv

// RUN: spv-translate --serialize --module=@a %s -o %t/a.spv && diff %t/a.spv %t/out/a.spv
// RUN: spv-opt --module=A %s -o %t/b.spv && diff %t/b.spv %t/out/A_1.spv
// RUN: spv-val --module=around %s
// RUN: not spv-val --spirv-modules-only %s 2>&1 | FileCheck %s --check-prefix=BAD
// RUN: not spv-translate --serialize --module=b %s 2>&1 | FileCheck %s --check-prefix=NONE
// NONE: error: the text has no 'spirv.module' called "b"; it has "a", "bad", "A", "../up\n", "around", "nul", ""
// RUN: not spv-translate --serialize --spirv-modules-only %s 2>&1 | FileCheck %s --check-prefix=MANY
// MANY: error: a binary holds one 'spirv.module', but there are "a", "bad",
// RUN: echo acme.op | not spv-val --spirv-modules-only 2>&1 | grep "the text has no 'spirv.module'"
// RUN: not spv-translate --serialize --all-modules %s 2>&1 | grep "needs --out-dir"

#vce = #spirv.vce<v1.0, [Shader, Linkage], []>
acme.program {
  spirv.module @a Logical GLSL450 requires #vce { spirv.SpecConstant @first = 1 : i32 }
  // BAD: binaries.mlir:[[@LINE+1]]:{{.*}}error: {{.*}}Float64
  spirv.module @bad Logical GLSL450 requires #vce { spirv.SpecConstant @wide = 1.0 : f64 }
  spirv.module @A Logical GLSL450 requires #vce { spirv.SpecConstant @second = 2 : i32 }
  spirv.module @"../up\n" Logical GLSL450 requires #vce { spirv.SpecConstant @third = 3 : i32 }
  gpu.module @around [#acme.target] {
    spirv.module Logical GLSL450 requires #vce { spirv.SpecConstant @fourth = 4 : i32 }
  }
  spirv.module @nul Logical GLSL450 requires #vce {}
  spirv.module Logical GLSL450 requires #vce {}
}
