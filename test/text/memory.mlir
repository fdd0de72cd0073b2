// RUN: spv-opt %s -o %t.once && FileCheck %s < %t.once
// RUN: spv-opt %t.once | FileCheck %s

// MLIR cannot read what it prints for these, or reads another op.
func.func @reprinted(%to: !spirv.ptr<i16, StorageBuffer>, %from: !spirv.ptr<i16, Input>, %v: vector<2xi16>) {
  // CHECK: spirv.CopyMemory "StorageBuffer" %arg0, "Input" %arg1 ["Aligned", 2] : i16
  spirv.CopyMemory "StorageBuffer" %to, "Input" %from ["Aligned", 2] : i16
  // CHECK-NEXT: spirv.CopyMemory "StorageBuffer" %arg0, "Input" %arg1 ["Volatile"], ["Nontemporal"] : i16
  spirv.CopyMemory "StorageBuffer" %to, "Input" %from ["Volatile"], ["Nontemporal"] : i16
  // CHECK-NEXT: spirv.INTEL.SubgroupBlockWrite %arg0, %arg2 : vector<2xi16>
  spirv.INTEL.SubgroupBlockWrite "StorageBuffer" %to, %v : vector<2xi16>
  // CHECK-NEXT: spirv.AccessChain %arg1[] : !spirv.ptr<i16, Input>, -> !spirv.ptr<i16, Input>
  %same = "spirv.AccessChain"(%from) : (!spirv.ptr<i16, Input>) -> !spirv.ptr<i16, Input>
  return
}
