// RUN: spv-opt --mlir-print-op-generic %s | spv-opt | FileCheck %s

spirv.func @f(%p: !spirv.ptr<f32, Function>) "None" {
  // CHECK: control(DontFlatten|4)
  spirv.mlir.selection control(DontFlatten|4) {}
  // CHECK: control(8)
  spirv.mlir.selection control(8) {}
  spirv.Return
}
