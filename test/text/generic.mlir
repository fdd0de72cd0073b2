// RUN: spv-opt --allow-unregistered-dialect %s | FileCheck %s
// RUN: spv-opt --allow-unregistered-dialect --mlir-print-op-generic %s -o %t.generic
// RUN: FileCheck %s --check-prefix=GENERIC < %t.generic
// RUN: spv-opt --allow-unregistered-dialect %t.generic | FileCheck %s

// The generic form numbers the last function first.
// CHECK-LABEL: func.func @edges
//       CHECK:   spirv.Switch %arg0 : i32, [
//  CHECK-NEXT:     default: ^bb1(%arg1 : f32),
//  CHECK-NEXT:     4: ^bb2,
//  CHECK-NEXT:     4294967294: ^bb1(%arg2 : f32)
//  CHECK-NEXT:   ]
// GENERIC: "spirv.Switch"(%arg4, %arg5, %arg6)[^bb1, ^bb2, ^bb1]
// GENERIC-SAME: <{case_operand_segments = array<i32: 0, 1>, literals = dense<[4, -2]> : vector<2xi32>, operandSegmentSizes = array<i32: 1, 1, 1>}>
func.func @edges(%n: i32, %a: f32, %b: f32) {
  spirv.Switch %n : i32, [default: ^join(%a : f32), 4: ^out, -2: ^join(%b : f32)]
^join(%x: f32):
  spirv.Branch ^out
^out:
  spirv.Return
}

// What the custom form cannot spell stays generic.
// CHECK-LABEL: func.func @too_wide
//  CHECK-NEXT:   "spirv.IAdd"(%arg0, %arg1) : (si32, i32) -> si32
//  CHECK-NEXT:   "spirv.Load"(%arg2) : (!spirv.ptr<f32, StorageBuffer, stride=4>) -> f32
//  CHECK-NEXT:   spirv.IAdd %arg1, %arg1 {relaxed_precision} : i32
func.func @too_wide(%s: si32, %u: i32, %p: !spirv.ptr<f32, StorageBuffer, stride=4>) {
  %0 = "spirv.IAdd"(%s, %u) : (si32, i32) -> si32
  %1 = "spirv.Load"(%p) : (!spirv.ptr<f32, StorageBuffer, stride=4>) -> f32
  %2 = "spirv.IAdd"(%u, %u) {relaxed_precision} : (i32, i32) -> i32
  return
}

// CHECK-LABEL: func.func @foreign
//  CHECK-NEXT:   %0:2 = "acme.pair"(%arg0) <{width = 3 : i8}> ({
//  CHECK-NEXT:     "acme.end"(%arg0) : (f16) -> ()
//  CHECK-NEXT:   }, {
//  CHECK-NEXT:   }) {note = "n"} : (f16) -> (i1, i64)
//  CHECK-NEXT:   %1 = builtin.unrealized_conversion_cast %0#1 : i64 to f64
func.func @foreign(%h: f16) {
  %pair:2 = "acme.pair"(%h) <{width = 3 : i8}> ({ "acme.end"(%h) : (f16) -> () }, {}) {note = "n"} : (f16) -> (i1, i64)
  %cast = builtin.unrealized_conversion_cast %pair#1 : i64 to f64
  return
}
