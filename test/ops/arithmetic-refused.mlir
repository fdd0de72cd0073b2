// RUN: spv-opt --split-input-file --verify-diagnostics %s

func.func @refused(%u: i32, %w: i32) {
  // expected-error @below {{operand #0 must be 16/32/64-bit float}}
  %0 = spirv.FSub %u, %w : i32
  return
}

// -----

func.func @refused(%u: i32, %l: i64) {
  // expected-error @below {{all of {operand1, operand2, result} have same type}}
  %0 = "spirv.IAdd"(%u, %l) : (i32, i64) -> i32
  return
}

// -----

func.func @refused(%u: i32, %s: si32) {
  // expected-error @below {{all of {operand1, operand2, result} have same type}}
  %0 = "spirv.UDiv"(%u, %s) : (i32, si32) -> i32
  return
}

// -----

func.func @refused(%p: vector<2xf32>) {
  // expected-error @below {{all of {operand, result} have same type}}
  %0 = "spirv.FNegate"(%p) : (vector<2xf32>) -> vector<3xf32>
  return
}

// -----

func.func @refused(%u: i32, %w: i32) {
  // expected-error @below {{expected spirv.struct type with two members}}
  %0 = spirv.ISubBorrow %u, %w : i32
  return
}

// -----

func.func @refused(%u: i32, %w: i32) {
  // expected-error @below {{struct member types are the same}}
  %0 = spirv.UMulExtended %u, %w : !spirv.struct<(i32, i8)>
  return
}

// -----

func.func @refused(%q: vector<3xf32>, %r: vector<3xf32>) {
  // expected-error @below {{all of {vector1, result} have same element type}}
  %0 = spirv.Dot %q, %r : vector<3xf32> -> f64
  return
}

// -----

func.func @refused(%d: f64, %p: vector<2xf32>) {
  // expected-error @below {{scalar operand and result element type match}}
  %0 = spirv.VectorTimesScalar %p, %d : (vector<2xf32>, f64) -> vector<2xf32>
  return
}
