// RUN: spv-opt --split-input-file --verify-diagnostics %s

func.func @refused(%u: i32) {
  // expected-error @below {{operand #0 must be 16/32/64-bit float}}
  %0 = spirv.DPdy %u : i32
  return
}

// -----

func.func @refused(%p: vector<2xf32>) {
  // expected-error @below {{requires the same type for all operands and results}}
  %0 = "spirv.Fwidth"(%p) : (vector<2xf32>) -> f32
  return
}
