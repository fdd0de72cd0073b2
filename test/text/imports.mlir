// RUN: spv-translate --roundtrip %s | FileCheck %s
// RUN: spv-opt --strip-debuginfo %s | FileCheck %s --check-prefix=STRIPPED

// The version of a set is said once; only an op of a second version says its own.
// CHECK: attributes {spirv.imports = ["NonSemantic.Shader.DebugInfo.102"]}
// CHECK-NEXT: DebugSource @first("a.frag"){{$}}
// CHECK-NEXT: DebugSource @second("b.frag") {spirv.import = "NonSemantic.Shader.DebugInfo.100"}
// CHECK-NEXT: DebugSource @third("c.frag"){{$}}
// STRIPPED-NOT: import
// STRIPPED: [Shader, Linkage], []> {
spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage], []> attributes {spirv.imports = ["NonSemantic.Shader.DebugInfo.102"]} {
  spirv.Shader.DebugSource @first("a.frag")
  spirv.Shader.DebugSource @second("b.frag") {spirv.import = "NonSemantic.Shader.DebugInfo.100"}
  spirv.Shader.DebugSource @third("c.frag")
}
