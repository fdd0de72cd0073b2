// RUN: spv-opt --split-input-file --verify-diagnostics %s

func.func @refused(%d: f64) {
  // expected-error @below {{operand #0 must be 16/32-bit float}}
  %0 = spirv.GL.Cos %d : f64
  return
}

// -----

func.func @refused(%x: f32, %y: f32, %d: f64) {
  // expected-error @below {{requires the same type for all operands and results}}
  %0 = "spirv.GL.FClamp"(%x, %y, %d) : (f32, f32, f64) -> f32
  return
}

// -----

func.func @refused(%p: vector<2xf32>) {
  // expected-error @below {{is not defined for 'vector<2xf32>'}}
  %0 = spirv.GL.Cross %p, %p : vector<2xf32>
  return
}

// -----

func.func @refused(%tall: !spirv.matrix<2 x vector<3xf32>>) {
  // expected-error @below {{operand #0 must be square matrix}}
  %0 = spirv.GL.Determinant %tall : !spirv.matrix<2 x vector<3xf32>> -> f32
  return
}

// -----

func.func @refused(%x: f32) {
  // expected-error @below {{member one of the resulting struct type must be the same type}}
  %0 = spirv.GL.ModfStruct %x : f32 -> !spirv.struct<(f32, i32)>
  return
}

// -----

func.func @refused(%x: f32, %out: !spirv.ptr<vector<2xf32>, Function>) {
  // expected-error @below {{must store the whole part}}
  %0 = spirv.GL.Modf %x, %out : f32, !spirv.ptr<vector<2xf32>, Function> -> f32
  return
}

// -----

func.func @refused(%out: !spirv.ptr<vector<2xf32>, Function>) {
  // expected-error @below {{interpolant must point to a value of the result's type}}
  %0 = spirv.GL.InterpolateAtCentroid %out : !spirv.ptr<vector<2xf32>, Function> -> f32
  return
}

// -----

func.func @refused(%q: vector<3xf32>) {
  // expected-error @below {{operand #0 must be vector of Float32 values of length 2}}
  %0 = spirv.GL.PackUnorm2x16 %q : vector<3xf32> -> i32
  return
}
