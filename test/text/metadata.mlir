// RUN: spv-opt --split-input-file --verify-diagnostics --verify-roundtrip %s -o %t
// RUN: FileCheck %s < %t
// RUN: spv-opt --split-input-file %t | FileCheck %s

#label = "name"
#id = distinct[4]<#label>
// CHECK: attributes {a = distinct[4]<"name">, b = distinct[5]<>, c = #llvm.thing<of = distinct[4]<"name">>}
func.func @constants() attributes {a = #id, b = distinct[5]<>, c = #llvm.thing<of = #id>} {
  // CHECK-NEXT: arith.constant dense_resource<blob> : tensor<2xi32>
  // CHECK-NEXT: arith.constant dense<[1, 2]> : vector<2xi128>
  // CHECK-NEXT: arith.constant dense<(1.0,2.0)> : tensor<2xcomplex<f32>>
  // CHECK-NEXT: arith.constant 1.5 : f80
  %0 = arith.constant dense_resource<blob> : tensor<2xi32>
  %1 = arith.constant dense<[1, 2]> : vector<2xi128>
  %2 = arith.constant dense<(1.0,2.0)> : tensor<2xcomplex<f32>>
  %3 = arith.constant 1.5 : f80
  return
}
func.func private @declared()
{-# dialect_resources: {builtin: {blob: "0x040000000100000002000000", "a b": "0x04000000"}},
    external_resources: {one: {flag: true}, two: {text: "x\ny"}} #-}
// CHECK:      {-#
// CHECK-NEXT:   dialect_resources: {
// CHECK-NEXT:     builtin: {
// CHECK-NEXT:       blob: "0x040000000100000002000000",
// CHECK-NEXT:       "a b": "0x04000000"
// CHECK-NEXT:     }
// CHECK-NEXT:   },
// CHECK-NEXT:   external_resources: {
// CHECK-NEXT:     one: {
// CHECK-NEXT:       flag: true
// CHECK-NEXT:     },
// CHECK-NEXT:     two: {
// CHECK-NEXT:       text: "x\0Ay"
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT: #-}

// -----

// expected-error @+1 {{unknown key 'other' in file metadata dictionary}}
{-# other: {} #-}

// -----

// expected-error @+1 {{expected a string, 'true' or 'false' for key 'b'}}
{-# external_resources: {a: {b: 3}} #-}
