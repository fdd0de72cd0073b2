// RUN: spv-opt --split-input-file --verify-diagnostics --spirv-update-vce %s | FileCheck %s

// The scope Subgroup needs a capability of subgroups in a shader, whatever has it.
// CHECK: @barrier {{.*}}<v1.3, [Shader, Linkage, GroupNonUniform, Matrix], []>
spirv.module @barrier Logical GLSL450 requires #spirv.vce<v1.5, [Shader, Linkage], []> {
  spirv.func @f() "None" {
    spirv.ControlBarrier <Subgroup>, <Workgroup>, <None>
    spirv.Return
  }
}

// CHECK: @atomic {{.*}}<v1.3, [Shader, GroupNonUniform, Linkage, Matrix], []>
spirv.module @atomic Logical GLSL450 requires #spirv.vce<v1.5, [Shader, GroupNonUniform, Linkage], []> {
  spirv.func @f(%p: !spirv.ptr<i32, Workgroup>) "None" {
    %0 = spirv.AtomicIIncrement <Subgroup> <None> %p : !spirv.ptr<i32, Workgroup>
    spirv.Return
  }
}

// CHECK: @workgroup {{.*}}<v1.0, [Shader, Linkage, Matrix], []>
spirv.module @workgroup Logical GLSL450 requires #spirv.vce<v1.6, [Shader, GroupNonUniform, Linkage], []> {
  spirv.func @f() "None" {
    spirv.ControlBarrier <Workgroup>, <Workgroup>, <None>
    spirv.Return
  }
}

// CHECK: @uniform {{.*}}<v1.3, [Shader, GroupNonUniform, Matrix], [SPV_KHR_subgroup_uniform_control_flow]>
spirv.module @uniform Logical GLSL450 requires #spirv.vce<v1.5, [Shader, GroupNonUniform], [SPV_KHR_subgroup_uniform_control_flow]> {
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "SubgroupUniformControlFlowKHR"
}

// Version 1.6 changes the size of subgroups, and so is kept. An earlier one may still sink.
// CHECK: @size {{.*}}<v1.6,
spirv.module @size Logical GLSL450 requires #spirv.vce<v1.6, [Shader, GroupNonUniform, Linkage], []> {
  spirv.GlobalVariable @size built_in("SubgroupSize") : !spirv.ptr<i32, Input>
}

// CHECK: @count {{.*}}<v1.6,
spirv.module @count Logical GLSL450 requires #spirv.vce<v1.6, [Shader, GroupNonUniform, Linkage], []> {
  spirv.GlobalVariable @count built_in("NumSubgroups") : !spirv.ptr<i32, Input>
}

// CHECK: @earlier {{.*}}<v1.3,
spirv.module @earlier Logical GLSL450 requires #spirv.vce<v1.5, [Shader, GroupNonUniform, Linkage], []> {
  spirv.GlobalVariable @size built_in("SubgroupSize") : !spirv.ptr<i32, Input>
}

// CHECK: @ids {{.*}}<v1.6,
spirv.module @ids Logical GLSL450 requires #spirv.vce<v1.6, [Shader], []> {
  spirv.SpecConstant @n = 8 : i32
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionModeId @main "LocalSizeId", @n, @n, @n
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, GroupNonUniform], []> attributes {
    spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Shader, GroupNonUniform], []>, #spirv.resource_limits<>>} {
  // expected-error @below {{BuiltIn SubgroupSize with the meaning that it has requires min version v1.6 but target environment allows up to v1.5}}
  spirv.GlobalVariable @size built_in("SubgroupSize") : !spirv.ptr<i32, Input>
}
