// RUN: spv-opt --test-spirv-op-availability %s | FileCheck %s
// RUN: spv-opt --test-spirv-target-env %s | FileCheck %s --check-prefix=TARGET

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.6, [Tessellation, DotProduct, DotProductInput4x8Bit], []>, #spirv.resource_limits<>>} {
  // CHECK-LABEL: {{^}}enums
  func.func @enums() {
    // CHECK-NEXT: spirv.MemoryBarrier min version: v1.5
    // CHECK-NEXT: spirv.MemoryBarrier max version: v1.6
    // CHECK-NEXT: spirv.MemoryBarrier extensions: [ [SPV_KHR_vulkan_memory_model] ]
    // CHECK-NEXT: spirv.MemoryBarrier capabilities: [ [Shader] [VulkanMemoryModel] [VulkanMemoryModel] ]
    spirv.MemoryBarrier <Workgroup>, <Acquire|UniformMemory|MakeVisible|Volatile>
    return
  }

  // CHECK-LABEL: {{^}}alternatives
  func.func @alternatives(%x: f32) {
    // CHECK: spirv.GroupNonUniformFAdd capabilities: [ [GroupNonUniformArithmetic, GroupNonUniformClustered, {{.*}}] [GroupNonUniformArithmetic, GroupNonUniformBallot, Kernel] ]
    %0 = spirv.GroupNonUniformFAdd <Subgroup> <Reduce> %x : f32 -> f32
    return
  }

  // TARGET-LABEL: func.func @conversions
  func.func @conversions(%word: i32, %long: i64, %bytes: vector<4xi8>) {
    // Tessellation implies Shader.
    // TARGET-NEXT: spirv.BitReverse %arg0 : i32
    %0 = "test.convert_to_bit_reverse_op"(%word) : (i32) -> i32
    // The type needs Int64.
    // TARGET-NEXT: "test.convert_to_bit_reverse_op"(%arg1)
    %1 = "test.convert_to_bit_reverse_op"(%long) : (i64) -> i64
    // The extension is part of v1.6.
    // TARGET-NEXT: spirv.UDot %arg2, %arg2 : vector<4xi8> -> i32
    %2 = "test.convert_to_udot_op"(%bytes, %bytes) : (vector<4xi8>, vector<4xi8>) -> i32
    return
  }
}
