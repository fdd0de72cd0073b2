// RUN: exactopt --exact %s | FileCheck %s

func.func @scale_and_shift(%x: f32, %scale: f32, %shift: f32) -> f32 {
  // CHECK: spirv.FMul %arg0, %arg1 {no_contraction} : f32
  %scaled = spirv.FMul %x, %scale : f32
  // CHECK-NEXT: spirv.FAdd %0, %arg2 : f32
  %shifted = spirv.FAdd %scaled, %shift : f32
  return %shifted : f32
}
