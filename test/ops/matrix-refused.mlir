// RUN: spv-opt --split-input-file --verify-diagnostics %s

func.func @refused(%d: f64, %tall: !spirv.matrix<2 x vector<3xf32>>) {
  // expected-error @below {{scaling value must have the same type}}
  %0 = spirv.MatrixTimesScalar %tall, %d : !spirv.matrix<2 x vector<3xf32>>, f64
  return
}

// -----

func.func @refused(%q: vector<3xf32>, %tall: !spirv.matrix<2 x vector<3xf32>>) {
  // expected-error @below {{matrix columns (2) must match vector operand size (3)}}
  %0 = spirv.MatrixTimesVector %tall, %q : !spirv.matrix<2 x vector<3xf32>>, vector<3xf32> -> vector<3xf32>
  return
}

// -----

func.func @refused(%p: vector<2xf32>, %tall: !spirv.matrix<2 x vector<3xf32>>) {
  // expected-error @below {{number of components in each column}}
  %0 = spirv.VectorTimesMatrix %p, %tall : vector<2xf32>, !spirv.matrix<2 x vector<3xf32>> -> vector<2xf32>
  return
}

// -----

func.func @refused(%tall: !spirv.matrix<2 x vector<3xf32>>, %wide: !spirv.matrix<3 x vector<2xf32>>) {
  // expected-error @below {{equal columns' count}}
  %0 = spirv.MatrixTimesMatrix %tall, %wide : !spirv.matrix<2 x vector<3xf32>>, !spirv.matrix<3 x vector<2xf32>> -> !spirv.matrix<2 x vector<2xf32>>
  return
}

// -----

func.func @refused(%tall: !spirv.matrix<2 x vector<3xf32>>) {
  // expected-error @below {{columns count must be equal to output matrix rows count}}
  %0 = spirv.Transpose %tall : !spirv.matrix<2 x vector<3xf32>> -> !spirv.matrix<3 x vector<3xf32>>
  return
}

// -----

func.func @refused(%tall: !spirv.matrix<2 x vector<3xf32>>) {
  // expected-error @below {{rows count must be equal to output matrix columns count}}
  %0 = spirv.Transpose %tall : !spirv.matrix<2 x vector<3xf32>> -> !spirv.matrix<2 x vector<3xf32>>
  return
}

// -----

func.func @refused(%p: vector<2xf32>, %q: vector<3xf32>) {
  // expected-error @below {{a component for each row}}
  %0 = spirv.OuterProduct %p, %q : vector<2xf32>, vector<3xf32> -> !spirv.matrix<2 x vector<3xf32>>
  return
}
