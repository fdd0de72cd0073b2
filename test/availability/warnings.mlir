// RUN: spv-translate --no-implicit-module --split-input-file --serialize-spirv --no-validate %s -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:

// One warning for each missing thing, where it is first needed.
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  // CHECK: :[[#@LINE+2]]:3: warning: StorageClass StorageBuffer is not allowed by the module's 'requires': add the extension SPV_KHR_storage_buffer_storage_class or SPV_KHR_variable_pointers, or raise the version to v1.3
  // CHECK: :[[#@LINE+1]]:3: warning: the type f64 {{.*}}: add the capability Float64
  spirv.GlobalVariable @weights : !spirv.ptr<!spirv.struct<(f64 [0])>, StorageBuffer>
  spirv.GlobalVariable @more : !spirv.ptr<!spirv.struct<(f64 [0], f64 [8])>, StorageBuffer>
  // CHECK: :[[#@LINE+1]]:3: warning: BuiltIn SampleId {{.*}}: add the capability SampleRateShading
  spirv.GlobalVariable @sample built_in("SampleId") : !spirv.ptr<i32, Input>
  spirv.func @pick(%c: i1, %a: vector<2xf32>, %b: vector<2xf32>) -> vector<2xf32> "None" {
    // CHECK: :[[#@LINE+1]]:{{.*}} warning: spirv.Select of a whole composite {{.*}}: raise the version to v1.4
    %0 = spirv.Select %c, %a, %b : i1, vector<2xf32>
    // CHECK: :[[#@LINE+1]]:{{.*}} warning: spirv.GroupNonUniformElect {{.*}}: add the capability GroupNonUniform
    %1 = spirv.GroupNonUniformElect <Subgroup> : i1
    spirv.ReturnValue %0 : vector<2xf32>
  }
}

// -----

// CHECK: :[[#@LINE+2]]:1: warning: the capability MultiView {{.*}}: add the extension SPV_KHR_multiview, or raise the version to v1.3
// CHECK: :[[#@LINE+1]]:1: warning: the extension SPV_EXT_mesh_shader {{.*}}: raise the version to v1.4
spirv.module Logical GLSL450 requires #spirv.vce<v1.2, [Shader, MultiView], [SPV_EXT_mesh_shader]> {
  spirv.GlobalVariable @scratch : !spirv.ptr<f32, Private>
  spirv.func @main() "None" {
    // CHECK: :[[#@LINE+1]]:5: warning: the instruction set NonSemantic.DebugPrintf {{.*}}: add the extension SPV_KHR_non_semantic_info, or raise the version to v1.6
    spirv.DebugPrintf.DebugPrintf "here"
    spirv.Return
  }
  // CHECK: :[[#@LINE+1]]:3: warning: ExecutionModel Geometry {{.*}}: add the capability Geometry
  spirv.EntryPoint "Geometry" @main
  // CHECK: :[[#@LINE+1]]:3: warning: ExecutionMode Xfb {{.*}}: add the capability TransformFeedback
  spirv.ExecutionMode @main "Xfb"
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader, Int64, StorageBuffer16BitAccess], []> {
  // CHECK: :[[#@LINE+1]]:3: warning: Decoration BufferBlock {{.*}}: lower the version to v1.3
  spirv.GlobalVariable @old : !spirv.ptr<!spirv.struct<(i16 [0]), BufferBlock>, Uniform>
  spirv.func @count(%total: !spirv.ptr<i64, Workgroup>, %small: i16) "None" {
    // CHECK: :[[#@LINE+1]]:{{.*}} warning: an atomic operation on i64 {{.*}}: add the capability Int64Atomics
    %0 = spirv.AtomicIIncrement <Workgroup> <None> %total : !spirv.ptr<i64, Workgroup>
    // CHECK: :[[#@LINE+1]]:{{.*}} warning: computing with i16 {{.*}}: add the capability Int16
    %1 = spirv.IAdd %small, %small : i16
    spirv.Return
  }
}
// CHECK: warning: a module without an entry point {{.*}}: add the capability Linkage
