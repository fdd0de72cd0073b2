// RUN: spv-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s

// Faults in attributes. The messages are those of mlir-opt 22.

// expected-error @+1 {{integer constant out of range for attribute}}
"t.op"() {a = 256 : i8} : () -> ()

// -----

// expected-error @+1 {{integer constant out of range for attribute}}
"t.op"() {a = 128 : si8} : () -> ()

// -----

// expected-error @+1 {{negative integer literal not valid for unsigned integer type}}
"t.op"() {a = -1 : ui8} : () -> ()

// -----

// expected-error @+2 {{unexpected decimal integer literal for a floating point value}}
// expected-note @+1 {{add a trailing dot to make the literal a float}}
"t.op"() {a = 2 : f16} : () -> ()

// -----

// expected-error @+1 {{hexadecimal float constant out of range for type}}
"t.op"() {a = 0x10000 : f16} : () -> ()

// -----

// expected-error @+1 {{floating point value not valid for specified type}}
"t.op"() {a = 2.0 : i8} : () -> ()

// -----

// expected-error @+1 {{expected ',' or ']'}}
"t.op"() {a = [1 2]} : () -> ()

// -----

// expected-error @+1 {{expected attribute value}}
"t.op"() {a = [1,]} : () -> ()

// -----

// expected-error @+1 {{duplicate key 'k' in dictionary attribute}}
"t.op"() {a = {k, k}} : () -> ()

// -----

// expected-error @+1 {{expected '"' in string literal}}
"t.op"() {a = "open} : () -> ()

// -----

// expected-error @+1 {{inferred shape of elements literal ([2]) does not match type ([3])}}
"t.op"() {a = dense<[1, 2]> : vector<3xi8>} : () -> ()

// -----

// expected-error @+1 {{tensor literal is invalid; ranks are not consistent between elements}}
"t.op"() {a = dense<[[1], [2, 3]]> : tensor<2x1xi8>} : () -> ()

// -----

// expected-error @+1 {{expected integer elements, but parsed floating-point}}
"t.op"() {a = dense<[1.5]> : vector<1xi8>} : () -> ()

// -----

// expected-error @+1 {{elements hex data size is invalid for provided type: 'vector<2xi8>'}}
"t.op"() {a = dense<"0x010203"> : vector<2xi8>} : () -> ()

// -----

// expected-error @+1 {{elements literal type must have static shape}}
"t.op"() {a = dense<1> : tensor<?xi8>} : () -> ()

// -----

// expected-error @+1 {{expected ':'}}
"t.op"() {a = dense<1>} : () -> ()

// -----

// expected-error @+1 {{element type bitwidth must be a multiple of 8}}
"t.op"() {a = array<i12: 1>} : () -> ()

// -----

// expected-error @+1 {{expected 'at' in callsite location}}
"t.op"() {a = loc(callsite("a" "b"))} : () -> ()

// -----

// expected-error @+2 {{expected valid keyword or string}}
// expected-error @+1 {{failed to parse SPIRV_SelectionControlAttr parameter 'value' which is to be a `::mlir::spirv::SelectionControl`}}
"t.op"() {a = #spirv.selection_control<3>} : () -> ()

// -----

// expected-error @+1 {{unknown version: v1.7}}
"t.op"() {a = #spirv.vce<v1.7, [], []>} : () -> ()

// -----

// expected-error @+1 {{expected ']'}}
"t.op"() {a = #spirv.vce<v1.0, [Int8 Int16], []>} : () -> ()

// -----

// expected-error @+1 {{expected ','}}
"t.op"() {a = #spirv.interface_var_abi<(3)>} : () -> ()

// -----

// expected-error @+1 {{duplicate or unknown struct parameter name: subgroup_size}}
"t.op"() {a = #spirv.resource_limits<subgroup_size = 1, subgroup_size = 2>} : () -> ()

// -----

// expected-error @+2 {{expected integer value}}
// expected-error @+1 {{failed to parse SPIRV_ResourceLimitsAttr parameter 'subgroup_size' which is to be a `int`}}
"t.op"() {a = #spirv.resource_limits<subgroup_size = wide>} : () -> ()

// -----

// expected-error @+1 {{expected ','}}
"t.op"() {a = #spirv.linkage_attributes<linkage_name = "n">} : () -> ()

// -----

// expected-error @+1 {{expected location, but found '5 : i64'}}
"t.op"() : () -> () loc(#late)
#late = 5

// -----

// expected-error @+1 {{custom op 'spirv.module' invalid kind of attribute specified}}
spirv.module Logical Simple requires 5 {}
