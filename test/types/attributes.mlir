// RUN: spv-opt --allow-unregistered-dialect --mlir-print-local-scope %s | FileCheck %s
// RUN: spv-opt --allow-unregistered-dialect %s | spv-opt --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

// Attributes that MLIR has, in loose spellings. The checks are what mlir-opt 22 prints.

// Numbers.
// CHECK: {a = [-56 : i8, 200 : ui8, -128 : si8, true, 1 : ui1, 31, 9 : index, -3 : i100, 293836136711889035535 : ui68]}
"t.op"() {a = [200 : i8, 200 : ui8, - 128 : si8, -1 : i1, 1 : ui1, 0x1F, 9 : index, -3 : i100, 0xFEDCBA9876543210F : ui68]} : () -> ()
// CHECK: {a = [1.000000e+00, 2.500000e+03 : f32, 0.699999988 : f32, 9.997550e-02 : f16, 0x7C00 : f16, 1.000000e+00 : bf16, 0xFFF8000000000000 : f64, 0x4B800000 : f32]}
"t.op"() {a = [1., 2.5e3 : f32, 0.7 : f32, 0.1 : f16, 1.0e9 : f16, 0x3F80 : bf16, 0xFFF8000000000000 : f64, 16777216.0 : f32]} : () -> ()

// Strings, symbols and dictionaries.
// CHECK: {a = ["tab\09 quote\22 \\ \C3\A9", @plain, @"two words"::@inner, unit]}
"t.op"() {a = ["tab\t quote\" \5c é", @"plain", @"two words"::@inner, unit]} : () -> ()
// CHECK: {a = {index = [false], m = {}, "needs quotes", z = 1 : i64}}
"t.op"() {a = {z = 1, "needs quotes" = unit, "m" = {}, index = [false]}} : () -> ()

// Dense literals.
// CHECK{LITERAL}: {a = [dense<5> : vector<2xi8>, dense<[[1, -2, 3], [4, 5, -1]]> : tensor<2x3xi8>, dense<> : tensor<0xf32>]}
"t.op"() {a = [dense<[5, 5]> : vector<2xi8>, dense<[[1, -2, 3], [4, 5, 0xFF]]> : tensor<2x3xi8>, dense<[]> : tensor<0xf32>]} : () -> ()
// CHECK: {a = [dense<[1.000000e+00, -2.000000e+00]> : vector<2xf16>, dense<[false, true, true]> : vector<3xi1>, dense<[197121, -1]> : vector<2xi24>]}
"t.op"() {a = [dense<"0x003C00C0"> : vector<2xf16>, dense<"0x06"> : vector<3xi1>, dense<"0x010203FFFFFF"> : vector<2xi24>]} : () -> ()
// CHECK: {a = dense<"0x0001020304050607080001020304050607080001020304050607080001020304050607080001020304050607080001020304050607080001020304050607080001020304050607080001020304050607080001020304050607080001020304050607080001"> : tensor<101xi8>}
"t.op"() {a = dense<[0,1,2,3,4,5,6,7,8,0,1,2,3,4,5,6,7,8,0,1,2,3,4,5,6,7,8,0,1,2,3,4,5,6,7,8,0,1,2,3,4,5,6,7,8,0,1,2,3,4,5,6,7,8,0,1,2,3,4,5,6,7,8,0,1,2,3,4,5,6,7,8,0,1,2,3,4,5,6,7,8,0,1,2,3,4,5,6,7,8,0,1,2,3,4,5,6,7,8,0,1]> : tensor<101xi8>} : () -> ()
// CHECK: {a = dense<"0x49922449922449922449922409"> : tensor<101xi1>}
"t.op"() {a = dense<[1,0,0,1,0,0,1,0,0,1,0,0,1,0,0,1,0,0,1,0,0,1,0,0,1,0,0,1,0,0,1,0,0,1,0,0,1,0,0,1,0,0,1,0,0,1,0,0,1,0,0,1,0,0,1,0,0,1,0,0,1,0,0,1,0,0,1,0,0,1,0,0,1,0,0,1,0,0,1,0,0,1,0,0,1,0,0,1,0,0,1,0,0,1,0,0,1,0,0,1,0]> : tensor<101xi1>} : () -> ()
// CHECK: {a = [array<i16>, array<i1: true, false>, array<f32: -1.500000e+00, 0x7F800000>]}
"t.op"() {a = [array<i16>, array<i1:true,false>, array<f32: -1.5, 0x7F800000>]} : () -> ()

// Locations.
// CHECK: {a = [loc("a.frag":7:0), loc("b.frag":1:2 to :9), loc("c.frag":1:2 to 3:4), loc("name")]}
"t.op"() {a = [loc("a.frag":7), loc("b.frag":1:2 to 1:9), loc("c.frag":1:2 to 3:4), loc("name"(unknown))]} : () -> ()
// CHECK: {a = [loc(callsite("in"("d.frag":5:6) at "out")), loc(fused["p", "q"]), loc(fused<"why">["r"])]}
"t.op"() {a = [loc(callsite("in"("d.frag":5:6) at "out")), loc(fused["p", unknown, fused["q", "p"]]), loc(fused<"why">["r"])]} : () -> ()

// The dialect's attributes.
// CHECK: {a = [#spirv.memory_access<Volatile|Nontemporal>, #spirv.scope<QueueFamily>, #spirv.fastmath_mode<None>, #spirv.vendor<Apple>]}
"t.op"() {a = [#spirv.memory_access<Nontemporal | Volatile>, #spirv<scope<"QueueFamily">>, #spirv.fastmath_mode<None>, #spirv.vendor<Apple>]} : () -> ()
// CHECK: {a = #spirv.target_env<#spirv.vce<v1.5, [Int8, Kernel], [SPV_KHR_float_controls]>, api=OpenCL, Intel:Other:16, #spirv.resource_limits<>>}
"t.op"() {a = #spirv.target_env<#spirv.vce<v1.5,[Int8,Kernel],[SPV_KHR_float_controls]>,api=OpenCL,Intel:Other:0x10,#spirv.resource_limits<>>} : () -> ()
// CHECK: {a = #spirv.resource_limits<max_compute_workgroup_invocations = 512, max_subgroup_size = 16>}
"t.op"() {a = #spirv.resource_limits<max_subgroup_size=16, subgroup_size=32, max_compute_workgroup_invocations=512>} : () -> ()
// CHECK: {a = [#spirv.entry_point_abi<workgroup_size = [2, 3, 5], target_width = 8>, #spirv.interface_var_abi<(4, 9), Input>]}
"t.op"() {a = [#spirv.entry_point_abi<target_width=8, workgroup_size=[2,3,5]>, #spirv.interface_var_abi<(4,9),Input>]} : () -> ()
// CHECK: {a = #spirv.linkage_attributes<linkage_name = "shared", linkage_type = <LinkOnceODR>>}
"t.op"() {a = #spirv.linkage_attributes<linkage_type=#spirv.linkage_type<LinkOnceODR>, linkage_name="shared">} : () -> ()
// CHECK: {a = #spirv.cache_control_store_intel<cache_level = 2, store_cache_control = WriteBack>}
"t.op"() {a = #spirv.cache_control_store_intel<cache_level=2, store_cache_control=WriteBack>} : () -> ()
