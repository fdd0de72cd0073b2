// The spellings of MLIR after version 22 are read, and printed in ours.
// RUN: spv-opt --split-input-file --verify-diagnostics --verify-roundtrip %s | FileCheck %s
// RUN: spv-translate --roundtrip --split-input-file --verify-diagnostics %s | FileCheck %s --check-prefix=BINARY
// BINARY: spirv.KHR.UntypedVariable @cell(<CrossWorkgroup>, f32, @first)
// BINARY: spirv.MemoryNamedBarrier %{{.*}}, %cst2_i32{{.*}}, %cst264_i32 :
// BINARY: spirv.func @narrow{{.*}}<Zext>
// BINARY: spirv.Constant dense<[0, 1, 0, 6]> : !spirv.arm.tensor<4xi32>
// BINARY: spirv.Tosa.CLAMP %cst-3_i8, %cst9_i8, %cst2_i32, %

spirv.module Physical64 OpenCL requires #spirv.vce<v1.3, [Kernel, Addresses, Linkage, Int8, Int16, UntypedPointersKHR, NamedBarrier, GroupNonUniformQuad, AbortKHR, BitcastExtractEXT],
    [SPV_KHR_untyped_pointers, SPV_KHR_abort, SPV_EXT_ocp_microscaling_types]> {
  spirv.SpecConstant @first = 2.0 : f32
  // CHECK: spirv.KHR.UntypedVariable @cell(<CrossWorkgroup>, f32, @first) {alignment = 8 : i32} : !spirv.untyped_pointer<CrossWorkgroup>
  // CHECK: spirv.KHR.UntypedVariable @bare(<CrossWorkgroup>) : !spirv.untyped_pointer<CrossWorkgroup>
  spirv.GlobalVariable @cell data_type(f32) initializer(@first) {alignment = 8 : i32} : !spirv.untyped_ptr<CrossWorkgroup>
  spirv.GlobalVariable @bare : !spirv.untyped_ptr<CrossWorkgroup>

  // CHECK-LABEL: @memory
  spirv.func @memory(%to: !spirv.untyped_ptr<Workgroup>, %typed: !spirv.ptr<i32, Workgroup>) "None" {
    %from = spirv.mlir.addressof @cell : !spirv.untyped_ptr<CrossWorkgroup>
    // CHECK: %[[X:.*]] = "spirv.Load"(%{{.*}}) <{alignment = 4 : i32, {{.*}}<Aligned>}> : (!spirv.untyped_pointer<CrossWorkgroup>) -> f32
    // CHECK: "spirv.Store"(%{{.*}}, %[[X]]) : (!spirv.untyped_pointer<Workgroup>, f32) -> ()
    // CHECK: spirv.Load "Workgroup" %{{.*}} ["Volatile"] : i32
    %0 = spirv.Load %from ["Aligned", 4] : !spirv.untyped_ptr<CrossWorkgroup> -> f32
    spirv.Store %to, %0 : !spirv.untyped_ptr<Workgroup>, f32
    %1 = spirv.Load %typed ["Volatile"] : !spirv.ptr<i32, Workgroup> -> i32
    spirv.Return
  }

  // CHECK-LABEL: @values
  spirv.func @values(%x: f32, %n: i32) "None" {
    // CHECK: spirv.CL.ldexp %{{.*}} : f32, %{{.*}} : i32 -> f32
    // CHECK: spirv.CL.rootn %{{.*}} : f32, %{{.*}} : i32 -> f32
    %0 = spirv.CL.ldexp %x, %n : f32, i32 -> f32
    %1 = spirv.CL.rootn %x, %n : f32, i32 -> f32
    // CHECK: %[[WAY:.*]] = spirv.Constant 1 : i32
    // CHECK: spirv.GroupNonUniformQuadSwap <Subgroup> %{{.*}} %[[WAY]] : f32, i32
    // CHECK: spirv.GroupNonUniformQuadSwap <Subgroup> %{{.*}} %cst1_i32{{.*}} : f32, i32
    // CHECK: spirv.GroupNonUniformQuadSwap <Subgroup> %{{.*}} %cst2_i32 : f32, i32
    %2 = spirv.GroupNonUniformQuadSwap <Subgroup> <Vertical> %x : f32
    %3 = spirv.GroupNonUniformQuadSwap <Subgroup> <Vertical> %2 : f32
    %4 = "spirv.GroupNonUniformQuadSwap"(%3) <{direction = #spirv.quad_swap_direction<Diagonal>, execution_scope = #spirv.scope<Subgroup>}> : (f32) -> f32
    // CHECK: spirv.EXT.BitcastExtract %{{.*}}, %{{.*}} : i32, i32 -> i16
    %5 = spirv.BitcastExtractEXT %n, %n : i32, i32 to i16
    // CHECK: spirv.MemoryNamedBarrier %{{.*}}, 2 : i32, 264 : i32 : !spirv.named_barrier
    %barrier = spirv.NamedBarrierInitialize %n : i32 -> !spirv.named_barrier
    spirv.MemoryNamedBarrier %barrier, <Workgroup>, <AcquireRelease|WorkgroupMemory> : !spirv.named_barrier
    // CHECK: spirv.KHR.Abort i32, %{{.*}} : i32
    spirv.KHR.Abort %n : i32
  }

  // CHECK: spirv.func @narrow(%{{.*}}) -> i8 "None" attributes {func_param_attr = {{.*}}<Zext>
  spirv.func @narrow(%x: i8) -> (i8 {spirv.func_param_attr = [#spirv.function_parameter_attribute<Zext>]}) "None" {
    spirv.ReturnValue %x : i8
  }
}

// -----

!t = !spirv.arm.tensor<1x4x4x1xi8>
!zero = !spirv.arm.tensor<1xi8>
spirv.module Logical Vulkan requires #spirv.vce<v1.3, [VulkanMemoryModel, Shader, Int8, TensorsARM, GraphARM], [SPV_ARM_tensors, SPV_ARM_graph, SPV_KHR_vulkan_memory_model]> {
  // CHECK-LABEL: spirv.ARM.Graph @net
  spirv.ARM.Graph @net(%in: !t, %zero: !zero) -> !t {
    // CHECK: spirv.ARM.GraphConstant {graph_constant_id = 7 : i32}
    %weights = spirv.ARM.GraphConstant id = 7 : !t
    // CHECK: spirv.Tosa.ADD %{{.*}}, %{{.*}} : !spirv.arm.tensor<1x4x4x1xi8>
    %0 = spirv.Tosa.Add %in, %weights : !t, !t -> !t
    // CHECK: spirv.Tosa.AVG_POOL2D {{.*}}[2, 3]{{.*}}[4, 5]{{.*}}[0, 1, 0, 6]{{.*}}, 3 : i32, %
    %1 = spirv.Tosa.AvgPool2D kernel = [2, 3], stride = [4, 5], pad = [0, 1, 0, 6], acc_type = <FP32>, %0, %zero, %zero : !t, !zero, !zero -> !t
    // CHECK: spirv.Tosa.CLAMP -3 : i8, 9 : i8, 2 : i32, %
    %2 = spirv.Tosa.Clamp min_val = -3 : i8, max_val = 9 : i8, nan_mode = <Ignore>, %1 : !t -> !t
    // CHECK: spirv.Tosa.CONCAT 3 : i32, %{{.*}}, %
    %3 = spirv.Tosa.Concat axis = 3, %1, %2 : !t, !t -> !t
    // CHECK: spirv.Tosa.RFFT2D true, %
    %4 = spirv.Tosa.RFFT2D local_bound = true, %3 : !t -> !t
    // CHECK: spirv.Tosa.REDUCE_MAX 2 : i32, 1 : i32, %
    %5 = "spirv.Tosa.ReduceMax"(%4) <{axis = 2 : i32, nan_mode = #spirv.tosa_ext_nan_propagation_mode_type<Propagate>}> : (!t) -> !t
    // CHECK: spirv.ArmExperimentalMLOperations.CALL 5, %{{.*}}, %
    %6 = spirv.ExperimentalML.Call opcode = 5, %5, %zero : (!t, !zero) -> !t
    spirv.ARM.GraphOutputs %6 : !t
  }
}

// -----

spirv.ARM.Graph @wrong(%in: !spirv.arm.tensor<2xi8>) -> !spirv.arm.tensor<2xi8> {
  // expected-error @+1 {{expected nan_mode to be one of: Propagate, Ignore}}
  %0 = spirv.Tosa.ArgMax axis = 0, nan_mode = <Keep>, %in : !spirv.arm.tensor<2xi8> -> !spirv.arm.tensor<2xi8>
}

// -----

spirv.module Logical GLSL450 {
  // expected-error @+1 {{has a data_type, which is only for an untyped pointer}}
  spirv.GlobalVariable @typed data_type(f32) : !spirv.ptr<f32, Private>
}
