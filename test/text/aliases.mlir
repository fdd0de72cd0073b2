// RUN: spv-opt %s -o %t.once && FileCheck %s < %t.once
// RUN: spv-opt %t.once | FileCheck %s
// RUN: spv-opt --mlir-print-local-scope %s | FileCheck %s --check-prefix=LOCAL

//      CHECK: !type_Light = !spirv.struct<type.Light, (color: vector<3xf32>)>
// CHECK-NEXT: !type_Light_1 = !spirv.struct<"type Light", (power: f16)>
// CHECK-NEXT: !Scene = !spirv.struct<Scene, (sun: !type_Light, lamps: !spirv.array<2 x !type_Light_1>)>
// CHECK-NEXT: !Edge = !spirv.struct<Edge, (to: !spirv.ptr<!spirv.struct<Node>, PhysicalStorageBuffer>)>
// CHECK-NEXT: !Node = !spirv.struct<Node, (first: !spirv.ptr<!Edge, PhysicalStorageBuffer>)>
// CHECK-NEXT: module {
// CHECK-NEXT:   func.func private @lit(!Scene, !spirv.struct<Plain, (i8)>)
// CHECK-NEXT:   func.func private @graph(!Node) -> !Edge

// LOCAL-NOT: !Scene
// LOCAL: func.func private @lit(!spirv.struct<Scene, (sun: !spirv.struct<type.Light, (color: vector<3xf32>)>, lamps:

!a = !spirv.struct<type.Light, (color: vector<3xf32>)>
!b = !spirv.struct<"type Light", (power: f16)>
!unused = !spirv.struct<Unused, (nothing: i8)>
!edge = !spirv.struct<Edge, (to: !spirv.ptr<!spirv.struct<Node>, PhysicalStorageBuffer>)>
!node = !spirv.struct<Node, (first: !spirv.ptr<!edge, PhysicalStorageBuffer>)>
func.func private @lit(!spirv.struct<Scene, (sun: !a, lamps: !spirv.array<2 x !b>)>, !spirv.struct<Plain, (i8)>)
func.func private @graph(!node) -> !edge
