// RUN: spv-opt --split-input-file --verify-diagnostics --spirv-lower-abi-attrs %s | FileCheck %s

// CHECK-LABEL: spirv.module @parameters
// CHECK-NEXT: spirv.GlobalVariable @scale_arg_0 :
// CHECK-NEXT: spirv.GlobalVariable @scale_arg_0_ bind(2, 5) : !spirv.ptr<!spirv.struct<(f32 [0])>, Uniform>
// CHECK-NEXT: spirv.GlobalVariable @scale_arg_1 bind(3, 7) : !spirv.ptr<!spirv.struct<(f32 [16]), Block>, StorageBuffer>
// CHECK-NEXT: spirv.func @scale() "None" attributes {spirv.entry_point_abi = #spirv.entry_point_abi<subgroup_size = 8>}
// CHECK:      %[[FACTOR:.*]] = spirv.Load "Uniform"
// CHECK-NEXT: %[[OUT:.*]] = spirv.mlir.addressof @scale_arg_1
// CHECK:      %[[AT:.*]] = spirv.AccessChain %[[OUT]]
// CHECK-NEXT: spirv.Store "StorageBuffer" %[[AT]], %[[FACTOR]]
// CHECK:      spirv.EntryPoint "GLCompute" @scale{{$}}
// CHECK-NEXT: spirv.ExecutionMode @scale "LocalSize", 4, 3, 2
// CHECK-NEXT: spirv.ExecutionMode @scale "SignedZeroInfNanPreserve", 16
!out = !spirv.ptr<!spirv.struct<(f32 [16]), Block>, StorageBuffer>
spirv.module @parameters Logical GLSL450 requires #spirv.vce<v1.3, [Shader, SignedZeroInfNanPreserve], [SPV_KHR_float_controls]> {
  spirv.GlobalVariable @scale_arg_0 : !spirv.ptr<i32, Private>
  spirv.func @scale(%factor: f32 {spirv.interface_var_abi = #spirv.interface_var_abi<(2, 5), Uniform>},
                    %out: !out {spirv.interface_var_abi = #spirv.interface_var_abi<(3, 7)>}) "None"
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [4, 3, 2], subgroup_size = 8, target_width = 16>} {
    %0 = spirv.Constant 0 : i32
    %1 = spirv.AccessChain %out[%0] : !out, i32 -> !spirv.ptr<f32, StorageBuffer>
    spirv.Store "StorageBuffer" %1, %factor : f32
    spirv.Return
  }
}

// -----

// The interface follows calls. It has only inputs and outputs before v1.4.
// CHECK-LABEL: spirv.module @before
// CHECK: spirv.EntryPoint "GLCompute" @main, @id{{$}}
// CHECK-LABEL: spirv.module @after
// CHECK: spirv.EntryPoint "GLCompute" @main, @tile{{$}}
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.4, [Shader], []>, #spirv.resource_limits<>>} {
  spirv.module @before Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
    spirv.GlobalVariable @tile : !spirv.ptr<f32, Workgroup>
    spirv.GlobalVariable @id built_in("LocalInvocationIndex") : !spirv.ptr<i32, Input>
    spirv.func @inner() "None" {
      %0 = spirv.mlir.addressof @tile : !spirv.ptr<f32, Workgroup>
      %1 = spirv.mlir.addressof @id : !spirv.ptr<i32, Input>
      spirv.Return
    }
    spirv.func @main() "None" attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      spirv.FunctionCall @inner() : () -> ()
      spirv.Return
    }
  }
  spirv.module @after Logical GLSL450 {
    spirv.GlobalVariable @unused : !spirv.ptr<f32, Workgroup>
    spirv.GlobalVariable @tile : !spirv.ptr<f32, Workgroup>
    spirv.func @inner() "None" {
      %0 = spirv.mlir.addressof @tile : !spirv.ptr<f32, Workgroup>
      spirv.Return
    }
    spirv.func @middle() "None" {
      spirv.FunctionCall @inner() : () -> ()
      spirv.FunctionCall @inner() : () -> ()
      spirv.Return
    }
    spirv.func @main() "None" attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      spirv.FunctionCall @middle() : () -> ()
      spirv.Return
    }
  }
}

// -----

// CHECK-LABEL: spirv.module @graph
// CHECK-NEXT: spirv.GlobalVariable @copy_arg_0 bind(1, 4) : !spirv.ptr<!spirv.arm.tensor<3xi8>, UniformConstant>
// CHECK-NEXT: spirv.GlobalVariable @copy_res_0 bind(1, 6) : !spirv.ptr<!spirv.arm.tensor<3xi8>, UniformConstant>
// CHECK-NEXT: spirv.ARM.GraphEntryPoint @copy, @copy_arg_0, @copy_res_0
// CHECK-NEXT: spirv.ARM.Graph @copy(%arg0: !spirv.arm.tensor<3xi8>) -> !spirv.arm.tensor<3xi8> attributes
spirv.module @graph Logical Vulkan requires #spirv.vce<v1.6, [GraphARM, TensorsARM, Int8, VulkanMemoryModel], [SPV_ARM_graph, SPV_ARM_tensors]> {
  spirv.ARM.Graph @copy(%in: !spirv.arm.tensor<3xi8> {spirv.interface_var_abi = #spirv.interface_var_abi<(1, 4)>})
      -> (!spirv.arm.tensor<3xi8> {spirv.interface_var_abi = #spirv.interface_var_abi<(1, 6)>}) attributes {entry_point = true} {
    spirv.ARM.GraphOutputs %in : !spirv.arm.tensor<3xi8>
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Linkage], []> {
  // expected-error @+1 {{could not select execution model}}
  spirv.func @main() "None" attributes {spirv.entry_point_abi = #spirv.entry_point_abi<>} {
    spirv.Return
  }
}
