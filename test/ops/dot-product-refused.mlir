// RUN: spv-opt --split-input-file --verify-diagnostics %s

func.func @refused(%u: i32, %w: i32) {
  // expected-error @below {{requires Packed Vector Format attribute}}
  %0 = spirv.UDot %u, %w : i32 -> i32
  return
}

// -----

func.func @refused(%us: vector<2xi32>) {
  // expected-error @below {{with invalid format attribute}}
  %0 = spirv.UDot %us, %us, <PackedVectorFormat4x8Bit> : vector<2xi32> -> i32
  return
}

// -----

func.func @refused(%us: vector<2xi32>) {
  // expected-error @below {{insufficient bit-width (16 bits)}}
  %0 = spirv.UDot %us, %us : vector<2xi32> -> i16
  return
}

// -----

func.func @refused(%l: i64, %bytes: vector<4xi8>) {
  // expected-error @below {{all of {accumulator, result} have same type}}
  %0 = "spirv.SDotAccSat"(%bytes, %bytes, %l) : (vector<4xi8>, vector<4xi8>, i64) -> i32
  return
}
