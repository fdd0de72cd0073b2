// RUN: spv-opt --spirv-combine-modules --split-input-file --verify-diagnostics %s

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {}
// expected-error @+1 {{this one is Logical Vulkan v1.4, and the first Logical GLSL450 v1.4}}
spirv.module Logical Vulkan requires #spirv.vce<v1.4, [Shader], []> {}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader], []> {}
spirv.module Logical GLSL450 requires #spirv.vce<v1.5, [Shader], []> {
  spirv.func @f(%c: i1) "None" {
    // expected-error @+1 {{cannot be raised from v1.5 to v1.6: spirv.BranchConditional with the same target twice}}
    spirv.BranchConditional %c, ^next, ^next
  ^next:
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader], []> {}
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, GroupNonUniform], []> {
  // expected-warning @+1 {{where Vulkan lets SubgroupSize vary}}
  spirv.GlobalVariable @lanes built_in("SubgroupSize") : !spirv.ptr<i32, Input>
  // expected-warning @+1 {{where Vulkan allows no offsets or strides in the type of a Private variable}}
  spirv.GlobalVariable @copy : !spirv.ptr<!spirv.struct<(!spirv.array<2 x f32, stride=4>)>, Private>
}

// -----

!Data = !spirv.ptr<!spirv.struct<(f32 [0]), BufferBlock>, Uniform>
spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader], []> {}
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.GlobalVariable @data bind(0, 0) : !Data
  spirv.func @f(%data: !Data) "None" {
    %0 = spirv.mlir.addressof @data : !Data
    // expected-error @+1 {{which has no BufferBlock: a pointer into one is handed on here}}
    spirv.FunctionCall @f(%0) : (!Data) -> ()
    spirv.Return
  }
}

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
