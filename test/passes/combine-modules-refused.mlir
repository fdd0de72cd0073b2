// RUN: spv-opt --spirv-combine-modules --split-input-file --verify-diagnostics %s

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {}
// expected-error @+1 {{input modules differ}}
spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader], []> {}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{"gain" is linked as '!spirv.ptr<f32, Private>', but exported as '!spirv.ptr<i32, Private>'}}
  spirv.GlobalVariable @a {linkage_attributes = #spirv.linkage_attributes<linkage_name = "gain", linkage_type = <Import>>} : !spirv.ptr<f32, Private>
}
spirv.module Logical GLSL450 {
  // expected-note @+1 {{exported here}}
  spirv.GlobalVariable @b {linkage_attributes = #spirv.linkage_attributes<linkage_name = "gain", linkage_type = <Export>>} : !spirv.ptr<i32, Private>
}

// -----

spirv.module Logical GLSL450 {
  // expected-note @+1 {{first exported here}}
  spirv.GlobalVariable @a {linkage_attributes = #spirv.linkage_attributes<linkage_name = "gain", linkage_type = <Export>>} : !spirv.ptr<f32, Private>
}
spirv.module Logical GLSL450 {
  // expected-error @+1 {{"gain" is exported twice}}
  spirv.GlobalVariable @b {linkage_attributes = #spirv.linkage_attributes<linkage_name = "gain", linkage_type = <Export>>} : !spirv.ptr<f32, Private>
}

// -----

spirv.module Logical GLSL450 {
  spirv.SpecConstant @x spec_id(0) = 1 : i32
  // expected-error @+1 {{this WorkgroupSize would also apply to the entry points of the other modules}}
  spirv.SpecConstantComposite @size (@x, @x, @x) {built_in = "WorkgroupSize"} : vector<3xi32>
}
spirv.module Logical GLSL450 {
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
}
