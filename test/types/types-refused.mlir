// RUN: spv-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s

// Faults in types. The messages are those of mlir-opt 22.

// expected-error @+1 {{vector types must have positive constant sizes but got 2, 0}}
"t.op"() {a = vector<2x0xi8>} : () -> ()

// -----

// expected-error @+1 {{failed to verify 'elementType': VectorElementTypeInterface instance}}
"t.op"() {a = vector<2xtensor<i8>>} : () -> ()

// -----

// expected-error @+1 {{expected ')'}}
"t.op"() {a = (i8 i16) -> ()} : () -> ()

// -----

// expected-error @+1 {{expected '->' in function type}}
"t.op"() {a = (i8)} : () -> ()

// -----

// expected-error @+1 {{integer bitwidth is limited to 16777215 bits}}
"t.op"() {a = ui99999999} : () -> ()

// -----

// expected-error @+1 {{undefined symbol alias id 'missing'}}
"t.op"() {a = !missing} : () -> ()

// -----

// expected-error @+1 {{expected single integer for array element count}}
"t.op"() {a = !spirv.array<2x2xi8>} : () -> ()

// -----

// expected-error @+1 {{expected 'x' in dimension list}}
"t.op"() {a = !spirv.array<2 i8>} : () -> ()

// -----

// expected-error @+1 {{expected static shape}}
"t.op"() {a = !spirv.array<?xi8>} : () -> ()

// -----

// expected-error @+1 {{only 1/8/16/32/64-bit integer type allowed but found 'i65'}}
"t.op"() {a = !spirv.array<2xi65>} : () -> ()

// -----

// expected-error @+1 {{expected 'stride'}}
"t.op"() {a = !spirv.rtarray<i8, step=1>} : () -> ()

// -----

// expected-error @+1 {{expected '='}}
"t.op"() {a = !spirv.rtarray<i8, stride 1>} : () -> ()

// -----

// expected-error @+1 {{cannot use 'memref<2xi8>' to compose SPIR-V types}}
"t.op"() {a = !spirv.rtarray<memref<2xi8>>} : () -> ()

// -----

// expected-error @+1 {{expected ','}}
"t.op"() {a = !spirv.ptr<i8>} : () -> ()

// -----

// expected-error @+1 {{expected valid keyword}}
"t.op"() {a = !spirv.ptr<i8, 7>} : () -> ()

// -----

// expected-error @+1 {{expected '>'}}
"t.op"() {a = !spirv.ptr<i8, Input, Output>} : () -> ()

// -----

// expected-error @+1 {{unbalanced '<' character in pretty dialect name}}
"t.op"() {a = !spirv.ptr<i8, Input} : () -> ()

// -----

// expected-error @+1 {{matrix columns size has to be less than or equal to 4 and greater than or equal 2, but found 8}}
"t.op"() {a = !spirv.matrix<2xvector<8xf16>>} : () -> ()

// -----

// expected-error @+1 {{invalid use <id> attribute specification: Device}}
"t.op"() {a = !spirv.coopmatrix<2x2xi8, Device, Device>} : () -> ()

// -----

// expected-error @+1 {{arm.tensor shape dimensions must be either fully dynamic or completed shaped}}
"t.op"() {a = !spirv.arm.tensor<?x2xi8>} : () -> ()

// -----

// expected-error @+1 {{offset specification must be given for all members}}
"t.op"() {a = !spirv.struct<(i8 [0], i16)>} : () -> ()

// -----

// expected-error @+1 {{expected ','}}
"t.op"() {a = !spirv.struct<(i8 [0 Flat])>} : () -> ()

// -----

// expected-error @+1 {{expected attribute value}}
"t.op"() {a = !spirv.struct<(i8 [Location=])>} : () -> ()

// -----

// expected-error @+1 {{recursive struct reference not nested in struct definition}}
"t.op"() {a = !spirv.struct<Alone>} : () -> ()

// -----

// expected-error @+1 {{custom op 'func.func' expected SSA identifier}}
func.func private @mixed(%a: i8, i16)

// -----

// expected-error @+1 {{expected ':'}}
func.func private @untyped(%a)

// -----

// expected-error @+2 {{redefinition of type alias id 'twice'}}
!twice = i8
!twice = i16

// -----

// expected-error @+1 {{identifier already used for an enclosing struct}}
"t.op"() {a = !spirv.struct<Ring, (!spirv.ptr<!spirv.struct<Ring, (!spirv.ptr<!spirv.struct<Ring>, Generic>)>, Generic>)>} : () -> ()
