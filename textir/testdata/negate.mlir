spirv.func @negate(%x: f32) -> f32 "None" {
  %0 = spirv.FNegate %x : f32
  spirv.ReturnValue %0 : f32
}
