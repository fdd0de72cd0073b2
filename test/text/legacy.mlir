// RUN: spv-opt --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK: spirv.module Logical Vulkan requires #spirv.vce<v1.3, [Shader, Int8], [SPV_KHR_8bit_storage]> attributes {note} {
spv.module "Logical" "VulkanKHR" {
  // CHECK-NEXT: spirv.GlobalVariable @cells bind(1, 2) : !spirv.ptr<!spirv.struct<(i8 [0], !spirv.array<6 x f32, stride=4> [4])>, Uniform>
  spv.globalVariable @cells bind(1, 2) : !spv.ptr<!spv.struct<i8 [0], !spv.array<6 x f32 [4]> [4]>, Uniform>
  // CHECK-NEXT: spirv.SpecConstant @at spec_id(9) = 5 : i32
  spv.specConstant @at spec_id(9) = 5 : i32
  // CHECK-NEXT: spirv.func @pick(%arg0: i1) "None" {
  func @pick(%go: i1) {
    %cells = spv._address_of @cells : !spv.ptr<!spv.struct<i8 [0], !spv.array<6 x f32 [4]> [4]>, Uniform>
    %one = spv.constant 1 : i32
    %at = spv._reference_of @at : i32
    // CHECK: spirv.AccessChain %cells_addr[%cst1_i32, %0] : {{.*}}, i32, i32 -> !spirv.ptr<f32, Uniform>
    %cell = spv.AccessChain %cells[%one, %at] : !spv.ptr<!spv.struct<i8 [0], !spv.array<6 x f32 [4]> [4]>, Uniform>
    // CHECK-NEXT: spirv.mlir.selection {
    spv.selection {
      spv.BranchConditional %go, ^wait, ^done
    ^wait:
      // CHECK: spirv.ControlBarrier <Workgroup>, <Device>, <Acquire|UniformMemory>
      spv.ControlBarrier "Workgroup", Device, "Acquire|UniformMemory"
      spv.Branch ^done
    ^done:
      // CHECK: spirv.mlir.merge
      spv._merge
    }
    spv.Return
  }
  spv._module_end
} attributes {capabilities = ["Shader", "Int8"], extensions = ["SPV_KHR_8bit_storage"], major_version = 1 : i32, minor_version = 3 : i32, note}

// -----

!pair = type vector<2xf32>

// CHECK: func.func private @elsewhere(!spirv.struct<()>, !spirv.struct<(f16)>, !spirv.struct<Named, (i8)>)
func @elsewhere(!spv.struct<>, !spv.struct<f16>, !spv.struct<Named, (i8)>)

// CHECK-LABEL: func.func @ops
func @ops(%x: f32, %y: f32, %b: i1, %p: !spv.ptr<i32, Workgroup>, %m: !spv.matrix<2 x vector<2xf32>>) {
  // CHECK-NEXT: %c4_i32 = arith.constant 4 : i32
  %four = constant 4 : i32
  // CHECK-NEXT: spirv.CompositeConstruct %arg0, %arg1 : (f32, f32) -> vector<2xf32>
  %v = spv.CompositeConstruct %x, %y : !pair
  // CHECK-NEXT: spirv.VectorShuffle [3 : i32, 0 : i32] %0, %0 : vector<2xf32>, vector<2xf32> -> vector<2xf32>
  %w = spv.VectorShuffle [3 : i32, 0 : i32] %v : !pair, %v : !pair -> !pair
  // CHECK-NEXT: spirv.GroupNonUniformFMax <Subgroup> <Reduce> %arg1 : f32 -> f32
  %most = spv.GroupNonUniformFMax "Subgroup" "Reduce" %y : f32
  // CHECK-NEXT: spirv.AtomicIAdd <Device> <None> %arg3, %c4_i32 : !spirv.ptr<i32, Workgroup>
  %old = spv.AtomicIAdd "Device" "None" %p, %four : !spv.ptr<i32, Workgroup>
  // CHECK-NEXT: spirv.KHR.SubgroupBallot %arg2 : vector<4xi32>
  %votes = spv.SubgroupBallotKHR %b : vector<4xi32>
  // CHECK-NEXT: spirv.INTEL.SubgroupBlockRead %arg3 : !spirv.ptr<i32, Workgroup> -> i32
  %read = spv.SubgroupBlockReadINTEL "Workgroup" %p : i32
  // CHECK-NEXT: spirv.CL.exp %arg0 : f32
  %exp = spv.OCL.exp %x : f32
  // CHECK-NEXT: spirv.Bitcast %arg1 : f32 to i32
  %bits = spv.Bitcast %y from f32 to i32
  // CHECK-NEXT: spirv.MatrixTimesScalar %arg4, %arg0 : !spirv.matrix<2 x vector<2xf32>>, f32{{$}}
  %scaled = spv.MatrixTimesScalar %m, %x : !spv.matrix<2 x vector<2xf32>>, f32 -> !spv.matrix<2 x vector<2xf32>>
  // CHECK-NEXT: spirv.Load "Workgroup" %arg3 ["Volatile"] : i32
  %loaded = "spv.Load"(%p) {memory_access = 1 : i32} : (!spv.ptr<i32, Workgroup>) -> i32
  return
}

// -----

// CHECK: spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<max_compute_workgroup_invocations = 96, max_compute_workgroup_size = [96, 8, 2]>>
module attributes {spv.target_env = #spv.target_env<#spv.vce<v1.0, [Shader], []>,
    {max_compute_workgroup_invocations = 96 : i32, max_compute_workgroup_size = dense<[96, 8, 2]> : vector<3xi32>}>} {
  // CHECK-NEXT: {spirv.interface_var_abi = #spirv.interface_var_abi<(3, 7), StorageBuffer>}
  // CHECK-SAME: {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [2, 2, 2]>}
  func @kernel(%x: f32 {spv.interface_var_abi = {binding = 7 : i32, descriptor_set = 3 : i32, storage_class = 12 : i32}})
      attributes {spv.entry_point_abi = {local_size = dense<2> : vector<3xi32>}} {
    return
  }
}

// -----

// expected-note @+1 {{prior use here}}
func @misused(%s: !spv.struct<f32, !spv.struct<i8>>) {
  // expected-error @+1 {{use of value '%s' expects different type than prior uses: 'f32' vs '!spirv.struct<(f32, !spirv.struct<(i8)>)>'}}
  %0 = spv.GLSL.Sqrt %s : f32
}

// -----

func @too_deep(%p: !spv.ptr<f32, Function>, %i: i32) {
  // expected-error @+1 {{cannot extract from non-composite type 'f32'}}
  %0 = spv.AccessChain %p[%i] : !spv.ptr<f32, Function>
  return
}
