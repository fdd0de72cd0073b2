// Variables, loads, stores, copies and access chains.
// RUN: spv-opt %s | spv-opt | FileCheck %s
// RUN: spv-translate --serialize %s -o %t.spv
// RUN: spv-translate --deserialize %t.spv | FileCheck %s
// RUN: %if spirv-tools %{ spirv-val %t.spv %}

!pair = !spirv.ptr<!spirv.struct<(f32, !spirv.array<4 x i32>)>, CrossWorkgroup>

spirv.module Physical64 OpenCL requires #spirv.vce<v1.4, [Kernel, Addresses, Linkage, Int64], []> {
  spirv.func @all(%pair: !pair, %at: i64, %x: f32) "None" {
    // CHECK: @all(%[[PAIR:arg0]]: {{.*}}, %[[AT:arg1]]: {{.*}}, %[[X:arg2]]: {{.*}})
    %seven = spirv.Constant 7.0 : f32
    // CHECK: spirv.Variable init(%{{.*}}) : !spirv.ptr<f32, Function>
    %local = spirv.Variable init(%seven) : !spirv.ptr<f32, Function>
    %one = spirv.Constant 1 : i64
    %zero = spirv.Constant 0 : i32
    // CHECK: spirv.AccessChain %[[PAIR]][%{{.*}}, %[[AT]]] : !{{.*}}, i64, i64 -> !spirv.ptr<i32, CrossWorkgroup>
    %cell = spirv.AccessChain %pair[%one, %at] : !pair, i64, i64 -> !spirv.ptr<i32, CrossWorkgroup>
    // CHECK: spirv.InBoundsAccessChain %[[PAIR]][%{{.*}}] : !{{.*}}, i32 -> !spirv.ptr<f32, CrossWorkgroup>
    %head = spirv.InBoundsAccessChain %pair[%zero] : !pair, i32 -> !spirv.ptr<f32, CrossWorkgroup>
    // CHECK: spirv.PtrAccessChain %{{.*}}{{\[}}%[[AT]]] : !spirv.ptr<i32, CrossWorkgroup>, i64 -> !spirv.ptr<i32, CrossWorkgroup>
    %next = spirv.PtrAccessChain %cell[%at] : !spirv.ptr<i32, CrossWorkgroup>, i64 -> !spirv.ptr<i32, CrossWorkgroup>
    // CHECK: spirv.InBoundsPtrAccessChain %[[PAIR]]{{\[}}%[[AT]] %{{.*}}] : !{{.*}}, i64, i32 -> !spirv.ptr<f32, CrossWorkgroup>
    %far = spirv.InBoundsPtrAccessChain %pair[%at %zero] : !pair, i64, i32 -> !spirv.ptr<f32, CrossWorkgroup>
    // CHECK: spirv.Load "CrossWorkgroup" %{{.*}} ["Volatile|Aligned", 4] : i32
    %read = spirv.Load "CrossWorkgroup" %cell ["Volatile|Aligned", 4] : i32
    // CHECK: spirv.Store "CrossWorkgroup" %{{.*}}, %[[X]] ["Nontemporal"] : f32
    spirv.Store "CrossWorkgroup" %head, %x ["Nontemporal"] : f32
    // CHECK: spirv.CopyMemory "Function" %{{.*}}, "CrossWorkgroup" %{{.*}} ["Aligned", 8], ["Aligned", 2] : f32
    spirv.CopyMemory "Function" %local, "CrossWorkgroup" %far ["Aligned", 8], ["Aligned", 2] : f32
    // CHECK: spirv.PtrEqual %{{.*}}, %{{.*}} : !spirv.ptr<i32, CrossWorkgroup>, !spirv.ptr<i32, CrossWorkgroup> -> i1
    %same = spirv.PtrEqual %cell, %next : !spirv.ptr<i32, CrossWorkgroup>, !spirv.ptr<i32, CrossWorkgroup> -> i1
    // CHECK: spirv.PtrDiff %{{.*}}, %{{.*}} : !spirv.ptr<i32, CrossWorkgroup>, !spirv.ptr<i32, CrossWorkgroup> -> i64
    %gap = spirv.PtrDiff %next, %cell : !spirv.ptr<i32, CrossWorkgroup>, !spirv.ptr<i32, CrossWorkgroup> -> i64
    spirv.Return
  }
}
