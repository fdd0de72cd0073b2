// Files of any format link. Both have a struct Light, which differ, and the library calls its Camera by other names.
// RUN: rm -rf %t && mkdir %t
// RUN: spv-translate --serialize %S/Inputs/main.mlir -o %t/main.spv
// RUN: spv-opt --spirv-combine-modules %t/main.spv %S/Inputs/library.mlir %S/Inputs/shade.spvasm | FileCheck %s
// RUN: spv-opt --spirv-combine-modules %t/main.spv %S/Inputs/library.mlir %S/Inputs/shade.spvasm --target-env vulkan1.2 -o %t/all.spv
// RUN: %if spirv-tools %{ spirv-val --target-env vulkan1.2 %t/all.spv %}

// CHECK: spirv.module PhysicalStorageBuffer64 GLSL450 requires #spirv.vce<v1.5, [Shader, PhysicalStorageBufferAddresses], []>
// CHECK-NEXT: @camera bind(0, 0) : !spirv.ptr<!spirv.struct<Camera, (f32 [0]), Block>, Uniform>
// CHECK-NEXT: bind(0, 1) {{.*}} !spirv.ptr<!spirv.struct<Light, (i32 [4]), Block>, StorageBuffer>
// CHECK-NEXT: @depth {location = 0 : i32}
// CHECK-NEXT: @out : !spirv.ptr<!spirv.struct<(f32 [BuiltIn=1], vector<4xf32> [BuiltIn=0]), Block>, Output>
// CHECK: spirv.Load "StorageBuffer"
// CHECK: spirv.FunctionCall @place
// CHECK: spirv.EntryPoint "Vertex" @main, @depth, @out, @{{light[_0-9]*}}, @camera{{$}}
// CHECK-NEXT: bind(0, 2) : !spirv.ptr<!spirv.struct<Light#1, (f32 [8]), Block>, Uniform>
// CHECK-NEXT: spirv.func @place({{.*}}: !spirv.struct<Pair, (f32, i32)>) "None" {
// CHECK: spirv.mlir.addressof @camera
// CHECK: spirv.mlir.addressof @depth
// CHECK: %[[OUT:.*]] = spirv.mlir.addressof @out
// CHECK: %[[ONE:.*]] = spirv.Constant 1 : i32
// CHECK-NEXT: spirv.AccessChain %[[OUT]][%[[ONE]]]
// CHECK: spirv.EntryPoint "Fragment" @{{.*}} as "main"

// RUN: spv-opt --spirv-combine-modules=create-library %t/main.spv %S/Inputs/library.mlir | FileCheck %s --check-prefix=LIBRARY
// LIBRARY: [Shader, Linkage, PhysicalStorageBufferAddresses]
// LIBRARY: linkage_name = "place", linkage_type = <Export>

// Messages name the file that they are about, and so do their notes.
// RUN: spv-opt --spirv-combine-modules %S/Inputs/shade.spvasm %S/Inputs/main.mlir -o %t/open.spv 2>&1 | FileCheck %s --check-prefix=OPEN
// OPEN: main.mlir:6:3: warning: "place" is imported here, but no module exports it
// RUN: spv-opt --spirv-combine-modules %S/Inputs/shade.spvasm %t/main.spv -o %t/open.spv 2>&1 | FileCheck %s --check-prefix=BINARY
// BINARY: main.spv: word {{[0-9]+}}: warning: OpFunction {{.*}}"place" is imported here
// RUN: not spv-opt --spirv-combine-modules %S/Inputs/other.spvasm %S/Inputs/shade.spvasm %t/main.spv 2>&1 | FileCheck %s --check-prefix=TYPES
// TYPES: main.spv: word {{[0-9]+}}: error: {{.*}}"place" is linked as
// TYPES-NEXT: other.spvasm:7:1: note: exported here
// RUN: not spv-opt --spirv-combine-modules %t/main.spv %S/Inputs/shade.spvasm %S/Inputs/library.mlir --target-env vulkan1.2 %S/Inputs/unbound.mlir -o %t/bad.spv 2>&1 | FileCheck %s --check-prefix=INVALID
// INVALID: unbound.mlir:2:3: error: {{.*}}@lost
// RUN: spv-opt --spirv-combine-modules %S/Inputs/shade.spvasm %S/Inputs/unbound.mlir --mlir-print-debuginfo | FileCheck %s --check-prefix=LOCATED
// LOCATED: unbound.mlir":2:3)
// RUN: not spv-opt --spirv-combine-modules %t/main.spv %S/Inputs/empty.mlir 2>&1 | FileCheck %s --check-prefix=EMPTY
// EMPTY: empty.mlir:1:1: error: there is no spirv.module in this file to link
// RUN: not spv-opt %t/main.spv %S/Inputs/library.mlir 2>&1 | FileCheck %s --check-prefix=FLAG
// FLAG: or --spirv-combine-modules to link them

// Printed texts can be joined, although each has its module { } and its aliases.
// RUN: spv-opt %S/Inputs/named.mlir -o %t/printed.mlir
// RUN: cat %t/printed.mlir %t/printed.mlir | spv-opt --spirv-combine-modules | FileCheck %s --check-prefix=JOINED
// JOINED: !Node =
// JOINED: spirv.GlobalVariable
// JOINED-NOT: spirv.GlobalVariable
// RUN: spv-opt --spirv-combine-modules %S/Inputs/named.mlir %S/Inputs/named.mlir | FileCheck %s --check-prefix=JOINED --implicit-check-not=Node#
