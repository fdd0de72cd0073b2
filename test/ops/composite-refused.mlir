// RUN: spv-opt --split-input-file --verify-diagnostics %s

func.func @refused(%p: vector<2xf32>, %q: vector<3xf32>) {
  // expected-error @below {{expected 4, but provided 5}}
  %0 = spirv.CompositeConstruct %p, %q : (vector<2xf32>, vector<3xf32>) -> vector<4xf32>
  return
}

// -----

func.func @refused(%x: f32, %y: f32) {
  // expected-error @below {{expected operand type 'i32', but provided 'f32'}}
  %0 = spirv.CompositeConstruct %x, %y : (f32, f32) -> !spirv.struct<(f32, i32)>
  return
}

// -----

func.func @refused(%tall: !spirv.matrix<2 x vector<3xf32>>) {
  // expected-error @below {{index 2 out of bounds}}
  %0 = spirv.CompositeExtract %tall[2 : i32, 1 : i32] : !spirv.matrix<2 x vector<3xf32>>
  return
}

// -----

func.func @refused(%p: vector<2xf32>) {
  // expected-error @below {{index -1 out of bounds}}
  %0 = spirv.CompositeExtract %p[-1 : i32] : vector<2xf32>
  return
}

// -----

func.func @refused(%p: vector<2xf32>, %tall: !spirv.matrix<2 x vector<3xf32>>) {
  // expected-error @below {{object operand type should be 'vector<3xf32>'}}
  %0 = spirv.CompositeInsert %p, %tall[1 : i32] : vector<2xf32> into !spirv.matrix<2 x vector<3xf32>>
  return
}

// -----

func.func @refused(%p: vector<2xf32>, %q: vector<3xf32>) {
  // expected-error @below {{component selector 5 out of range}}
  %0 = spirv.VectorShuffle [5 : i32, 0 : i32] %p, %q : vector<2xf32>, vector<3xf32> -> vector<2xf32>
  return
}

// -----

func.func @refused(%p: vector<2xf32>, %us: vector<2xi32>) {
  // expected-error @below {{have same element type}}
  %0 = spirv.VectorShuffle [1 : i32, 0 : i32] %p, %us : vector<2xf32>, vector<2xi32> -> vector<2xf32>
  return
}

// -----

func.func @refused(%packed: !spirv.struct<(f32 [0], i32 [4])>) {
  // expected-error @below {{differ in their decorations alone}}
  %0 = spirv.CopyLogical %packed : !spirv.struct<(f32 [0], i32 [4])> to !spirv.struct<(i32, f32)>
  return
}
