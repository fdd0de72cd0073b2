// RUN: spv-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s

// Suggestions, and faults in what docs/syntax.md adds.

// expected-error @+1 {{unknown storage class: Unifrom; did you mean 'Uniform'?}}
"t.op"() {a = !spirv.ptr<i8, Unifrom>} : () -> ()

// -----

// expected-error @+1 {{unknown SPIR-V type: smapler; did you mean 'sampler'?}}
"t.op"() {a = !spirv.smapler} : () -> ()

// -----

// expected-error @+1 {{unknown attribute: 'NonWriteable'; did you mean 'NonWritable'?}}
"t.op"() {a = !spirv.struct<(i8 [NonWriteable])>} : () -> ()

// -----

// expected-error @+1 {{unknown SPIR-V attribute kind: scpoe; did you mean 'scope'?}}
"t.op"() {a = #spirv.scpoe<Device>} : () -> ()

// -----

// expected-error @+2 {{expected ::mlir::spirv::SelectionControl to be one of: None, Flatten, DontFlatten; did you mean 'DontFlatten'?}}
// expected-error @+1 {{failed to parse SPIRV_SelectionControlAttr parameter 'value' which is to be a `::mlir::spirv::SelectionControl`}}
"t.op"() {a = #spirv.selection_control<Flatten|DontFlaten>} : () -> ()

// -----

// expected-error @+1 {{unknown capability: Shadre; did you mean 'Shader'?}}
"t.op"() {a = #spirv.vce<v1.0, [Shadre], []>} : () -> ()

// -----

// expected-error @+1 {{unknown extension: SPV_KHR_multi_view; did you mean 'SPV_KHR_multiview'?}}
"t.op"() {a = #spirv.vce<v1.0, [], [SPV_KHR_multi_view]>} : () -> ()

// -----

// expected-error @+1 {{expected '<'}}
"t.op"() {a = !spirv.pipe} : () -> ()

// -----

// expected-error @+1 {{expected '>'}}
"t.op"() {a = !spirv.sampler<i8>} : () -> ()

// -----

// expected-error @+1 {{invalid kind of attribute specified}}
"t.op"() {a = !spirv.opaque<7>} : () -> ()

// -----

// expected-error @+1 {{expected ':'}}
"t.op"() {a = #spirv.null} : () -> ()

// -----

// expected-error @+1 {{a number of type '!spirv.float<8, MXInt8EXT>' is written as its bits, in hexadecimal}}
"t.op"() {a = 1.5 : !spirv.float<8, MXInt8EXT>} : () -> ()

// -----

// expected-error @+1 {{struct 'Twice' is already defined with other members, as '!spirv.struct<Twice, (i8)>'}}
"t.op"() {a = [!spirv.struct<Twice, (i8)>, !spirv.struct<Twice, (i16)>]} : () -> ()

// -----

// expected-error @+1 {{recursive struct reference not nested in struct definition}}
!early = !spirv.ptr<!spirv.struct<Never>, Generic>

// -----

// expected-error @+1 {{struct 'Inner' holds itself other than through a pointer, or nests deeper than the limit of 4096}}
!outer = !spirv.struct<Outer, (!spirv.struct<Inner>)>
!inner = !spirv.struct<Inner, (!outer)>
