// RUN: spv-opt --allow-unregistered-dialect --mlir-print-local-scope %s | FileCheck %s
// RUN: spv-opt --allow-unregistered-dialect %s | spv-opt --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

// What docs/syntax.md adds to MLIR's types and attributes.

// Structs.
// CHECK: {a = !spirv.struct<"Light<float>"#3, (color: vector<4xf32> [0], "a b": f16 [16, UserSemantic="A"], index: i8 [18])>}
"t.op"() {a = !spirv.struct<"Light<float>"#3, (color: vector<4xf32> [0], "a b": f16 [16, UserSemantic="A"], index: i8 [18])>} : () -> ()
// CHECK: {a = !spirv.struct<#1, (i8 [Offset=4], i16 [OffsetIdEXT=@at], i32 [OffsetIdEXT=8 : i64], i64 [MergeINTEL=["a", "b"]])>}
"t.op"() {a = !spirv.struct<#1, (i8 [Offset=4], i16 [OffsetIdEXT=@at], i32 [OffsetIdEXT=8 : i64], i64 [MergeINTEL=["a", "b"]])>} : () -> ()
// CHECK: {a = !spirv.struct<(), Block>}
"t.op"() {a = !spirv.struct<(), Block>} : () -> ()

// Sizes from specialization constants, and what may follow the operands.
// CHECK: {a = [!spirv.array<@count x f32, stride=4, RelaxedPrecision, #2>, !spirv.ptr<i8, StorageBuffer, stride=1>]}
"t.op"() {a = [!spirv.array<@count x f32, stride=4, RelaxedPrecision, #2>, !spirv.ptr<i8, StorageBuffer, stride=1>]} : () -> ()
// CHECK: {a = !spirv.coopmatrix<@"row count" x 8 x f16, @scope, MatrixB>}
"t.op"() {a = !spirv.coopmatrix<@"row count" x 8 x f16, @scope, MatrixB>} : () -> ()
// CHECK: {a = !spirv.image<none, Dim3D, NoDepth, NonArrayed, SingleSampled, SamplerUnknown, Unknown, WriteOnly, #1>}
"t.op"() {a = !spirv.image<none, Dim3D, NoDepth, NonArrayed, SingleSampled, SamplerUnknown, Unknown, WriteOnly, #1>} : () -> ()

// Other instructions.
// CHECK: {a = [!spirv.sampler, !spirv.event<#1>, !spirv.pipe<ReadOnly>, !spirv.opaque<"x">, !spirv.untyped_pointer<Uniform, stride=8>]}
"t.op"() {a = [!spirv.sampler, !spirv.event<#1>, !spirv.pipe<ReadOnly>, !spirv.opaque<"x">, !spirv.untyped_pointer<Uniform, stride=8>]} : () -> ()
// CHECK: {a = [!spirv.vector_id<f16, @length>, !spirv.tensor_view_nv<2 : i32, true, 1 : i32, 0 : i32>, !spirv.graph_arm<1, i8, i16>]}
"t.op"() {a = [!spirv.vector_id<f16, @length>, !spirv.tensor_view_nv<2 : i32, true, 1 : i32, 0 : i32>, !spirv.graph_arm<1, i8, i16>]} : () -> ()
// CHECK: {a = [0x7F : !spirv.float<8, MXInt8EXT>, 1.500000e+00 : f8E4M3FN]}
"t.op"() {a = [0x7F : !spirv.float<8, MXInt8EXT>, 1.5 : !spirv.float<8, Float8E4M3EXT>]} : () -> ()

// Parts that MLIR does not allow.
// CHECK: {a = [vector<4x!spirv.ptr<none, Generic>>, !spirv.rtarray<vector<16xi4>>, !spirv.ptr<(i8) -> (), CodeSectionINTEL>]}
"t.op"() {a = [vector<4x!spirv.ptr<none, Generic>>, !spirv.rtarray<vector<16xi4>>, !spirv.ptr<(i8) -> (), CodeSectionINTEL>]} : () -> ()
// CHECK: {a = [!spirv.array<2 x i256, spec_rules>, !spirv.matrix<2 x vector<8xf32>, spec_rules>, !spirv.array<2 x i8>]}
"t.op"() {a = [!spirv.array<2 x i256, spec_rules>, !spirv.matrix<2 x vector<8xf32>, spec_rules>, !spirv.array<2 x i8, spec_rules>]} : () -> ()
// CHECK: {a = !spirv.sampled_image<!spirv.image<f32, Buffer, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, spec_rules>}
"t.op"() {a = !spirv.sampled_image<!spirv.image<f32, Buffer, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, spec_rules>} : () -> ()

// Attributes.
// CHECK: {a = [#spirv.null : !spirv.sampler, #spirv.undef : vector<2xi8>, #spirv.access_qualifier<ReadWrite>]}
"t.op"() {a = [#spirv.null : !spirv.sampler, #spirv.undef : vector<2xi8>, #spirv.access_qualifier<ReadWrite>]} : () -> ()
// CHECK: {a = [#spirv.cooperative_matrix_reduce<Row|2x2>, #spirv.vce<v1.6, [RayQueryKHR], ["SPV_ACME_new", SPV_KHR_ray_query]>]}
"t.op"() {a = [#spirv.cooperative_matrix_reduce<2x2|Row>, #spirv.vce<v1.6, [RayQueryKHR], ["SPV_ACME_new", "SPV_KHR_ray_query"]>]} : () -> ()
