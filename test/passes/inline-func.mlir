// RUN: spv-opt --inline %s | FileCheck %s

// By default what is inlined is canonicalized, and private functions go once they are unused.
// CHECK-NOT:  @add
// CHECK:      func.func @sum() -> i32
// CHECK-NEXT:   %[[SUM:.*]] = spirv.Constant 12 : i32
// CHECK-NEXT:   return %[[SUM]]
func.func private @add(%a: i32, %b: i32) -> i32 {
  %0 = spirv.IAdd %a, %b : i32
  return %0 : i32
}
func.func @sum() -> i32 {
  %0 = spirv.Constant 5 : i32
  %1 = spirv.Constant 7 : i32
  %2 = call @add(%0, %1) : (i32, i32) -> i32
  return %2 : i32
}
