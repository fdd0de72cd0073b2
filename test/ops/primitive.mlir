// What geometry, mesh and task shaders emit.
// RUN: spv-opt %s | spv-opt | FileCheck %s
// RUN: spv-translate --serialize %s -o %t.spv
// RUN: spv-translate --deserialize %t.spv | FileCheck %s
// RUN: %if spirv-tools %{ spirv-val %t.spv %}

!payload = !spirv.ptr<f32, TaskPayloadWorkgroupEXT>

spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader, Linkage, Geometry, GeometryStreams, MeshShadingEXT], [SPV_EXT_mesh_shader]> {
  spirv.GlobalVariable @payload : !payload
  spirv.func @all(%x: i32, %y: i32, %z: i32) "None" {
    // CHECK: @all(%[[X:arg0]]: {{.*}}, %[[Y:arg1]]: {{.*}}, %[[Z:arg2]]: {{.*}})
    %stream = spirv.Constant 2 : i32
    %payload = spirv.mlir.addressof @payload : !payload
    // CHECK: spirv.EmitVertex
    spirv.EmitVertex
    // CHECK: spirv.EndPrimitive
    spirv.EndPrimitive
    // CHECK: spirv.EmitStreamVertex %{{.*}} : i32
    spirv.EmitStreamVertex %stream : i32
    // CHECK: spirv.EndStreamPrimitive %{{.*}} : i32
    spirv.EndStreamPrimitive %stream : i32
    // CHECK: spirv.EXT.SetMeshOutputs %[[Z]], %[[X]] : i32, i32
    spirv.EXT.SetMeshOutputs %z, %x : i32, i32
    // CHECK: spirv.EXT.EmitMeshTasks %[[X]], %[[Y]], %[[Z]], %{{.*}} : i32, i32, i32, !{{.*}}
    spirv.EXT.EmitMeshTasks %x, %y, %z, %payload : i32, i32, i32, !payload
  }
}
