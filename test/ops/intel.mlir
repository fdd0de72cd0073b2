// Intel's conversions and block transfers, and hints.
// RUN: spv-opt %s | spv-opt | FileCheck %s
// RUN: spv-translate --serialize %s -o %t.spv
// RUN: spv-translate --deserialize %t.spv | FileCheck %s
// RUN: %if spirv-tools %{ spirv-val %t.spv %}

spirv.module Physical64 OpenCL requires #spirv.vce<v1.0, [Kernel, Addresses, Linkage, Int16, Bfloat16ConversionINTEL, TensorFloat32RoundingINTEL, SubgroupBufferBlockIOINTEL, ExpectAssumeKHR], [SPV_INTEL_bfloat16_conversion, SPV_INTEL_tensor_float32_conversion, SPV_INTEL_subgroups, SPV_KHR_expect_assume]> {
  spirv.func @all(%x: vector<2xf32>, %half: i16, %block: !spirv.ptr<i32, CrossWorkgroup>, %yes: i1, %likely: i16) "None" {
    // CHECK: @all(%[[X:arg0]]: {{.*}}, %[[HALF:arg1]]: {{.*}}, %[[BLOCK:arg2]]: {{.*}}, %[[YES:arg3]]: {{.*}}, %[[LIKELY:arg4]]: {{.*}})
    // CHECK: spirv.INTEL.ConvertFToBF16 %[[X]] : vector<2xf32> to vector<2xi16>
    %0 = spirv.INTEL.ConvertFToBF16 %x : vector<2xf32> to vector<2xi16>
    // CHECK: spirv.INTEL.ConvertBF16ToF %[[HALF]] : i16 to f32
    %1 = spirv.INTEL.ConvertBF16ToF %half : i16 to f32
    // CHECK: spirv.INTEL.RoundFToTF32 %[[X]] : vector<2xf32> to vector<2xf32>
    %2 = spirv.INTEL.RoundFToTF32 %x : vector<2xf32> to vector<2xf32>
    // CHECK: spirv.INTEL.SubgroupBlockRead %[[BLOCK]] : !spirv.ptr<i32, CrossWorkgroup> -> vector<4xi32>
    %3 = spirv.INTEL.SubgroupBlockRead %block : !spirv.ptr<i32, CrossWorkgroup> -> vector<4xi32>
    // CHECK: spirv.INTEL.SubgroupBlockWrite %[[BLOCK]], %{{.*}} : vector<4xi32>
    spirv.INTEL.SubgroupBlockWrite %block, %3 : vector<4xi32>
    // CHECK: spirv.KHR.AssumeTrue %[[YES]]
    spirv.KHR.AssumeTrue %yes
    // CHECK: spirv.KHR.Expect %[[HALF]], %[[LIKELY]] : i16
    %4 = spirv.KHR.Expect %half, %likely : i16
    spirv.Return
  }
}
