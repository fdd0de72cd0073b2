// Wrong operations across a group.
// RUN: spv-opt --split-input-file --verify-diagnostics %s

func.func @f(%x: f32) {
  // expected-error @+1 {{execution scope must be 'Workgroup' or 'Subgroup'}}
  %0 = spirv.GroupNonUniformBroadcastFirst <Invocation> %x : f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{all of {value, result} have same type}}
  %0 = spirv.GroupNonUniformFMin <Subgroup> <Reduce> %x : f32 -> f64
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{cluster size operand must be provided}}
  %0 = spirv.GroupNonUniformFMin <Subgroup> <ClusteredReduce> %x : f32 -> f32
  return
}

// -----

func.func @f(%x: f32) {
  %six = spirv.Constant 6 : i32
  // expected-error @+1 {{must be a power of two}}
  %0 = spirv.GroupNonUniformFMin <Subgroup> <ClusteredReduce> %x cluster_size(%six) : f32, i32 -> f32
  return
}

// -----

func.func @f(%x: f32, %votes: vector<4xi32>) {
  // expected-error @+1 {{operand #1 must be 8/16/32/64-bit integer}}
  %0 = spirv.GroupNonUniformFMin <Subgroup> <Reduce> %x cluster_size(%votes) : f32, vector<4xi32> -> f32
  return
}

// -----

func.func @f(%x: f32, %lane: i32) {
  // expected-error @+1 {{id must be the result of a constant op}}
  %0 = spirv.GroupNonUniformBroadcast <Subgroup> %x, %lane : f32, i32
  return
}
