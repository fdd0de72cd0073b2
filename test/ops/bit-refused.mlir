// RUN: spv-opt --split-input-file --verify-diagnostics %s

func.func @refused(%b: i1, %c: i1) {
  // expected-error @below {{operand #0 must be 8/16/32/64-bit integer}}
  %0 = spirv.BitwiseXor %b, %c : i1
  return
}

// -----

func.func @refused(%u: i32, %l: i64) {
  // expected-error @below {{requires the same type for all operands and results}}
  %0 = "spirv.BitwiseAnd"(%u, %l) : (i32, i64) -> i32
  return
}

// -----

func.func @refused(%u: i32, %us: vector<2xi32>) {
  // expected-error @below {{requires the same shape for all operands and results}}
  %0 = spirv.ShiftRightLogical %us, %u : vector<2xi32>, i32
  return
}

// -----

func.func @refused(%us: vector<2xi32>) {
  // expected-error @below {{requires the same type for all operands and results}}
  %0 = "spirv.BitCount"(%us) : (vector<2xi32>) -> i32
  return
}

// -----

func.func @refused(%u: i32, %w: i32, %s: si32) {
  // expected-error @below {{all of {base, result} have same type}}
  %0 = "spirv.BitFieldUExtract"(%s, %u, %w) : (si32, i32, i32) -> i32
  return
}
