// RUN: spv-opt %s | FileCheck %s

// A comparison is no bracket.
#set = affine_set<(d0)[s0] : (d0 - 1 >= 0, d0 <= s0)>

// CHECK: attributes {a = affine_set<(d0)[s0] : (d0 - 1 >= 0, d0 <= s0)>, b = 2 : i32}
func.func @f() attributes {a = #set, b = 2 : i32} {
  // CHECK-NEXT: %c18446744073709551621_i128 = arith.constant 18446744073709551621 : i128
  // CHECK-NEXT: %c-18446744073709551621_i128 = arith.constant -18446744073709551621 : i128
  %0 = arith.constant 18446744073709551621 : i128
  %1 = arith.constant -18446744073709551621 : i128
  return
}
