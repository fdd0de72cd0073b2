// Wrong uses of cooperative matrices.
// RUN: spv-opt --split-input-file --verify-diagnostics %s

func.func @f(%a: !spirv.coopmatrix<8x16xf32, Subgroup, MatrixA>, %b: !spirv.coopmatrix<4x4xf32, Subgroup, MatrixB>, %c: !spirv.coopmatrix<8x4xf32, Subgroup, MatrixAcc>) {
  // expected-error @+1 {{mismatch on dimension 'K'}}
  %0 = spirv.KHR.CooperativeMatrixMulAdd %a, %b, %c : !spirv.coopmatrix<8x16xf32, Subgroup, MatrixA>, !spirv.coopmatrix<4x4xf32, Subgroup, MatrixB> -> !spirv.coopmatrix<8x4xf32, Subgroup, MatrixAcc>
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Workgroup>, %c: !spirv.coopmatrix<8x4xf32, Subgroup, MatrixAcc>, %n: i32) {
  // expected-error @+1 {{found alignment attribute for non-'Aligned'}}
  spirv.KHR.CooperativeMatrixStore %p, %c, %n, <RowMajor>, <Volatile>, 4 : !spirv.ptr<f32, Workgroup>, !spirv.coopmatrix<8x4xf32, Subgroup, MatrixAcc>, i32
  return
}
