// RUN: spv-opt --canonicalize %s | FileCheck %s --check-prefixes=CHECK,FOLD
// RUN: spv-opt --reconcile-unrealized-casts %s | FileCheck %s --check-prefixes=CHECK,CHAIN

// CHECK-LABEL: @pair
// CHECK-NEXT: return %arg0, %arg1 : i32, f32
func.func @pair(%a: i32, %b: f32) -> (i32, f32) {
  %0 = builtin.unrealized_conversion_cast %a, %b : i32, f32 to i64
  %1:2 = builtin.unrealized_conversion_cast %0 : i64 to i32, f32
  %2 = builtin.unrealized_conversion_cast %1#0 : i32 to i32
  return %2, %1#1 : i32, f32
}

// CHECK-LABEL: @chain
// FOLD-COUNT-3: unrealized_conversion_cast
// CHAIN-NEXT: %0 = builtin.unrealized_conversion_cast %arg0 : i32 to i64
// CHAIN-NEXT: return %arg0, %0 : i32, i64
func.func @chain(%a: i32) -> (i32, i64) {
  %0 = builtin.unrealized_conversion_cast %a : i32 to i64
  %1 = builtin.unrealized_conversion_cast %0 : i64 to index
  %2 = builtin.unrealized_conversion_cast %1 : index to i32
  return %2, %0 : i32, i64
}

// CHECK-LABEL: @swapped
// CHECK-COUNT-2: unrealized_conversion_cast
func.func @swapped(%a: i64) -> i64 {
  %0:2 = builtin.unrealized_conversion_cast %a : i64 to i32, i32
  %1 = builtin.unrealized_conversion_cast %0#1, %0#0 : i32, i32 to i64
  return %1 : i64
}
