// Atomics and barriers.
// RUN: spv-opt %s | spv-opt | FileCheck %s
// RUN: spv-translate --serialize %s -o %t.spv
// RUN: spv-translate --deserialize %t.spv | FileCheck %s
// RUN: %if spirv-tools %{ spirv-val %t.spv %}

!int = !spirv.ptr<i32, Workgroup>
!float = !spirv.ptr<f32, CrossWorkgroup>

spirv.module Physical64 OpenCL requires #spirv.vce<v1.3, [Kernel, Addresses, Linkage, AtomicFloat32AddEXT, AtomicFloat32MinMaxEXT, SplitBarrierINTEL], [SPV_EXT_shader_atomic_float_add, SPV_EXT_shader_atomic_float_min_max, SPV_INTEL_split_barrier]> {
  spirv.func @all(%count: !int, %total: !float, %n: i32, %old: i32, %x: f32) "None" {
    // CHECK: @all(%[[COUNT:arg0]]: {{.*}}, %[[TOTAL:arg1]]: {{.*}}, %[[N:arg2]]: {{.*}}, %[[OLD:arg3]]: {{.*}}, %[[X:arg4]]: {{.*}})
    // CHECK: spirv.AtomicUMax <Workgroup> <Acquire|WorkgroupMemory> %[[COUNT]], %[[N]] : !{{.*}}
    %0 = spirv.AtomicUMax <Workgroup> <Acquire|WorkgroupMemory> %count, %n : !int
    // CHECK: spirv.AtomicIDecrement <Subgroup> <None> %[[COUNT]] : !{{.*}}
    %1 = spirv.AtomicIDecrement <Subgroup> <None> %count : !int
    // CHECK: spirv.AtomicCompareExchange <Device> <AcquireRelease> <Acquire> %[[COUNT]], %[[N]], %[[OLD]] : !{{.*}}
    %2 = spirv.AtomicCompareExchange <Device> <AcquireRelease> <Acquire> %count, %n, %old : !int
    // CHECK: spirv.AtomicExchange <Device> <Release> %[[TOTAL]], %[[X]] : !{{.*}}
    %3 = spirv.AtomicExchange <Device> <Release> %total, %x : !float
    // CHECK: spirv.EXT.AtomicFAdd <CrossDevice> <None> %[[TOTAL]], %[[X]] : !{{.*}}
    %4 = spirv.EXT.AtomicFAdd <CrossDevice> <None> %total, %x : !float
    // CHECK: spirv.EXT.AtomicFMin <Device> <None> %[[TOTAL]], %[[X]] : !{{.*}}
    %5 = spirv.EXT.AtomicFMin <Device> <None> %total, %x : !float
    // CHECK: spirv.AtomicLoad <Device> <Acquire> %[[TOTAL]] : !{{.*}}
    %6 = spirv.AtomicLoad <Device> <Acquire> %total : !float
    // CHECK: spirv.AtomicStore <Workgroup> <Release> %[[COUNT]], %[[OLD]] : !{{.*}}
    spirv.AtomicStore <Workgroup> <Release> %count, %old : !int
    // CHECK: spirv.AtomicFlagTestAndSet <Workgroup> <SequentiallyConsistent> %[[COUNT]] : !{{.*}}
    %7 = spirv.AtomicFlagTestAndSet <Workgroup> <SequentiallyConsistent> %count : !int
    // CHECK: spirv.AtomicFlagClear <Workgroup> <Release> %[[COUNT]] : !{{.*}}
    spirv.AtomicFlagClear <Workgroup> <Release> %count : !int
    // CHECK: spirv.ControlBarrier <Workgroup>, <Device>, <AcquireRelease|WorkgroupMemory>
    spirv.ControlBarrier <Workgroup>, <Device>, <AcquireRelease|WorkgroupMemory>
    // CHECK: spirv.MemoryBarrier <Subgroup>, <Release|ImageMemory>
    spirv.MemoryBarrier <Subgroup>, <Release|ImageMemory>
    // CHECK: spirv.INTEL.ControlBarrierArrive <Workgroup> <Device> <Release>
    spirv.INTEL.ControlBarrierArrive <Workgroup> <Device> <Release>
    // CHECK: spirv.INTEL.ControlBarrierWait <Subgroup> <Workgroup> <Acquire>
    spirv.INTEL.ControlBarrierWait <Subgroup> <Workgroup> <Acquire>
    spirv.Return
  }
}
