// RUN: spv-opt --allow-unregistered-dialect --mlir-print-local-scope %s | FileCheck %s
// RUN: spv-opt --allow-unregistered-dialect %s | spv-opt --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

// Types that MLIR has, in loose spellings. The checks are what mlir-opt 22 prints.

// Builtin types.
// CHECK: {a = [si7, ui129, bf16, f8E5M2, tf32, index, none]}
"t.op"() {a = [si7, ui129, bf16, f8E5M2, tf32, index, none]} : () -> ()
// CHECK: {a = [vector<3x5xi8>, vector<f16>, vector<[2]xi1>, tensor<0x?xf64>, tensor<*xi8>]}
"t.op"() {a = [vector < 3 x 5 x i8 >, vector<f16>, vector<[2]xi1>, tensor<0x?xf64>, tensor<*xi8>]} : () -> ()
// CHECK: {a = [(i8) -> i16, () -> (() -> (), i1), memref<6x?xf16, 2>, tuple<i8, complex<f64>>, !other.thing<a  "b>">]}
"t.op"() {a = [(i8)->(i16), ()->(()->(), i1), memref< 6 x ? x f16 , 2 >, tuple<i8,complex< f64 >>, !other.thing<a  "b>">]} : () -> ()

// Arrays, pointers and matrices.
// CHECK: {a = !spirv.ptr<!spirv.array<7 x vector<2xsi16>, stride=12>, Workgroup>}
"t.op"() {a = !spirv.ptr< !spirv.array<7xvector<2xsi16>,stride = 12> , Workgroup >} : () -> ()
// CHECK: {a = !spirv.rtarray<!spirv.matrix<2 x vector<4xf64>>, stride=64>}
"t.op"() {a = !spirv<rtarray<!spirv.matrix<2xvector<4xf64>>, stride=0x40>>} : () -> ()
// CHECK: {a = [!spirv.coopmatrix<2x32xui8, Device, MatrixAcc>, !spirv.arm.tensor<5x7xi1>, !spirv.arm.tensor<?x?x?xf16>]}
"t.op"() {a = [!spirv.coopmatrix<2 x 32 x ui8, Device, MatrixAcc>, !spirv.arm.tensor<5 x 7 x i1>, !spirv.arm.tensor<?x?x?xf16>]} : () -> ()
// CHECK: {a = !spirv.sampled_image<!spirv.image<si32, Cube, IsDepth, Arrayed, MultiSampled, NeedSampler, Rg16i>>}
"t.op"() {a = !spirv.sampled_image<!spirv.image<si32,Cube,IsDepth,Arrayed,MultiSampled,NeedSampler,Rg16i>>} : () -> ()

// Only a struct without a name has its decorations sorted.
// CHECK: {a = !spirv.struct<(i8 [3, Flat, Location=5], f64 [8]), Block, CPacked>}
"t.op"() {a = !spirv.struct<(i8[3,Location=5:i32,Flat],f64[8]),CPacked,Block>} : () -> ()
// CHECK: {a = !spirv.struct<Kept, (i8 [Location=5, Flat], f64), CPacked, Block>}
"t.op"() {a = !spirv.struct<Kept,(i8[Location=5,Flat],f64 []),CPacked,Block>} : () -> ()
// CHECK: {a = !spirv.struct<Tree, (!spirv.ptr<!spirv.struct<Leaf, (i8, !spirv.ptr<!spirv.struct<Tree>, Generic>)>, CrossWorkgroup>)>}
"t.op"() {a = !spirv.struct<Tree, (!spirv.ptr<!spirv.struct<Leaf, (i8, !spirv.ptr<!spirv.struct<Tree>, Generic>)>, CrossWorkgroup>)>} : () -> ()
