// RUN: spv-opt --split-input-file --verify-diagnostics %s

func.func @refused(%u: i32, %l: i64) {
  // expected-error @below {{requires all operands to have the same type}}
  %0 = "spirv.IEqual"(%u, %l) : (i32, i64) -> i1
  return
}

// -----

func.func @refused(%q: vector<3xf32>, %r: vector<3xf32>) {
  // expected-error @below {{the `i1` equivalent of the operand}}
  %0 = "spirv.FOrdEqual"(%q, %r) : (vector<3xf32>, vector<3xf32>) -> i1
  return
}

// -----

func.func @refused(%x: f32, %y: f32) {
  // expected-error @below {{'operand1' must be 8/16/32/64-bit integer}}
  %0 = spirv.ULessThan %x, %y : f32
  return
}

// -----

func.func @refused(%b: i1) {
  // expected-error @below {{operand #0 must be fixed-length vector of bool}}
  %0 = "spirv.Any"(%b) : (i1) -> i1
  return
}

// -----

func.func @refused(%x: f32, %y: f32, %bs: vector<2xi1>) {
  // expected-error @below {{result expected to be of vector type}}
  %0 = spirv.Select %bs, %x, %y : vector<2xi1>, f32
  return
}

// -----

func.func @refused(%q: vector<3xf32>, %r: vector<3xf32>, %bs: vector<2xi1>) {
  // expected-error @below {{same number of elements as the condition}}
  %0 = spirv.Select %bs, %q, %r : vector<2xi1>, vector<3xf32>
  return
}
