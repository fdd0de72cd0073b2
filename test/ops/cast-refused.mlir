// RUN: spv-opt --split-input-file --verify-diagnostics %s

func.func @refused(%us: vector<2xi32>) {
  // expected-error @below {{requires the same shape for all operands and results}}
  %0 = spirv.ConvertUToF %us : vector<2xi32> to vector<3xf32>
  return
}

// -----

func.func @refused(%u: i32) {
  // expected-error @below {{expected the different bit widths}}
  %0 = spirv.SConvert %u : i32 to si32
  return
}

// -----

func.func @refused(%q: vector<3xf32>) {
  // expected-error @below {{result type bitwidth 64 and operand type bitwidth 96}}
  %0 = spirv.Bitcast %q : vector<3xf32> to f64
  return
}

// -----

func.func @refused(%u: i32) {
  // expected-error @below {{result type must be different from operand type}}
  %0 = spirv.Bitcast %u : i32 to i32
  return
}

// -----

func.func @refused(%local: !spirv.ptr<f32, Workgroup>) {
  // expected-error @below {{from pointer type to non-pointer type}}
  %0 = spirv.Bitcast %local {spirv.spec_rules} : !spirv.ptr<f32, Workgroup> to f64
  return
}

// -----

func.func @refused(%d: f64) {
  // expected-error @below {{operand #0 must be Float32}}
  %0 = spirv.QuantizeToF16 %d : f64
  return
}

// -----

func.func @refused(%any: !spirv.ptr<f32, Generic>) {
  // expected-error @below {{pointer must point to the Workgroup}}
  %0 = spirv.PtrCastToGeneric %any : !spirv.ptr<f32, Generic> to !spirv.ptr<f32, Generic>
  return
}

// -----

func.func @refused(%any: !spirv.ptr<f32, Generic>) {
  // expected-error @below {{but found 'f32' vs 'i8'}}
  %0 = spirv.GenericCastToPtr %any : !spirv.ptr<f32, Generic> to !spirv.ptr<i8, Function>
  return
}

// -----

func.func @refused(%m: !spirv.coopmatrix<8x16xf32, Subgroup, MatrixAcc>) {
  // expected-error @below {{transposes, so its result must have the operand's scope, and its rows and columns swapped}}
  %0 = spirv.FConvert %m {cooperative_matrix_transpose_ext} : !spirv.coopmatrix<8x16xf32, Subgroup, MatrixAcc> to !spirv.coopmatrix<8x16xf16, Subgroup, MatrixB>
  return
}
