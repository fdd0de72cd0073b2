// RUN: spv-opt --spirv-specialize="0=200 1=3000000000 2=0.5 3=7.038531e-26 4=1.00048828125000000000001" %s | FileCheck %s
// RUN: not spv-opt --spirv-specialize=0=-56 %s 2>&1 | FileCheck %s --check-prefix=NEGATIVE
// RUN: not spv-opt --spirv-specialize=5=0 %s 2>&1 | FileCheck %s --check-prefix=BUILT-IN
// RUN: not spv-opt --spirv-specialize=7=1 %s 2>&1 | FileCheck %s --check-prefix=MODE

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage, Int8, StorageBuffer16BitAccess], []> {
  // NEGATIVE: error: @byte becomes -56, which cannot be a size
  spirv.SpecConstant @byte spec_id(0) = 4 : i8
  spirv.SpecConstant @word spec_id(1) = 4 : i32
  // CHECK: !spirv.array<200 x f32>
  spirv.GlobalVariable @short : !spirv.ptr<!spirv.array<@byte x f32>, Workgroup>
  // CHECK: !spirv.array<3000000000 x f32>
  spirv.GlobalVariable @long : !spirv.ptr<!spirv.array<@word x f32>, Workgroup>

  // Without Float16 and Int16, there can be no such constant.
  // CHECK-LABEL: @store
  // CHECK: spirv.FConvert {{.*}} : f32 to f16
  // CHECK: spirv.UConvert {{.*}} : i32 to i16
  // CHECK: spirv.Constant 0 : i8
  spirv.SpecConstant @gain spec_id(2) = 4.0 : f32
  spirv.func @store(%half: !spirv.ptr<f16, StorageBuffer>, %short: !spirv.ptr<i16, StorageBuffer>) -> i8 "None" {
    %0 = spirv.mlir.referenceof @gain : f32
    %1 = spirv.FConvert %0 : f32 to f16
    spirv.Store "StorageBuffer" %half, %1 : f16
    %2 = spirv.mlir.referenceof @word : i32
    %3 = spirv.UConvert %2 : i32 to i16
    spirv.Store "StorageBuffer" %short, %3 : i16
    %4 = spirv.UConvert %2 : i32 to i8
    spirv.ReturnValue %4 : i8
  }
}

// Each number lies so near a tie that rounding it to f64 first would give its neighbour.
spirv.module Logical GLSL450 {
  spirv.SpecConstant @single spec_id(3) = 1.0 : f32
  spirv.SpecConstant @half spec_id(4) = 1.0 : f16
  // CHECK-LABEL: @tiny
  // CHECK-NEXT: spirv.Constant 7.03853069E-26 : f32
  spirv.func @tiny() -> f32 "None" {
    %0 = spirv.mlir.referenceof @single : f32
    spirv.ReturnValue %0 : f32
  }
  // CHECK-LABEL: @above_one
  // CHECK-NEXT: spirv.Constant 1.000980e+00 : f16
  spirv.func @above_one() -> f16 "None" {
    %0 = spirv.mlir.referenceof @half : f16
    spirv.ReturnValue %0 : f16
  }
}

spirv.module Logical GLSL450 {
  // BUILT-IN: error: @x becomes 0, which cannot be a workgroup size
  spirv.SpecConstant @x spec_id(5) = 8 : i32
  spirv.SpecConstant @open spec_id(6) = 8 : i32
  spirv.SpecConstantComposite @size (@x, @open, 1 : i32) {built_in = "WorkgroupSize"} : vector<3xi32>

  spirv.SpecConstant @n spec_id(7) = 8 : i32
  // MODE: error: @fewer becomes 0, which cannot be a workgroup size
  spirv.SpecConstantOp @fewer : i32 {
    %0 = spirv.mlir.referenceof @n : i32
    %1 = spirv.Constant 1 : i32
    %2 = spirv.ISub %0, %1 : i32
    spirv.mlir.yield %2 : i32
  }
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionModeId @main "LocalSizeId" @fewer, 2 : i32, 1 : i32
}
