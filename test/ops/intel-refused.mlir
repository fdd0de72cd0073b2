// Wrong conversions.
// RUN: spv-opt --split-input-file --verify-diagnostics %s

func.func @f(%x: vector<3xf32>) {
  // expected-error @+1 {{requires the same shape}}
  %0 = spirv.INTEL.RoundFToTF32 %x : vector<3xf32> to f32
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{result #0 must be Int16}}
  %0 = spirv.INTEL.ConvertFToBF16 %x : f32 to i32
  return
}
