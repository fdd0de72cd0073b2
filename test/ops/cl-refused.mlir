// RUN: spv-opt --split-input-file --verify-diagnostics %s

func.func @refused(%x: f32) {
  // expected-error @below {{operand #0 must be 8/16/32/64-bit integer}}
  %0 = spirv.CL.popcount %x : f32
  return
}

// -----

func.func @refused(%x: f32, %p: vector<2xf32>) {
  // expected-error @below {{requires the same type for all operands and results}}
  %0 = "spirv.CL.fmax"(%p, %x) : (vector<2xf32>, f32) -> vector<2xf32>
  return
}

// -----

func.func @refused(%q: vector<3xf32>) {
  // expected-error @below {{result type must match operand element type}}
  %0 = spirv.CL.length %q : vector<3xf32> -> f64
  return
}

// -----

func.func @refused(%u: i32, %p: vector<2xf32>) {
  // expected-error @below {{operands must both be scalars or vectors}}
  %0 = spirv.CL.ldexp %p : vector<2xf32>, %u : i32 -> vector<2xf32>
  return
}
