// RUN: spv-opt --spirv-combine-modules %s | FileCheck %s

// Both structs of the first module are the one of the second, so nothing is left to convert.
// CHECK: spirv.func @caller(%[[A:.*]]: !spirv.struct<C, (f32)>)
// CHECK-NEXT: %[[B:.*]] = spirv.CopyObject %[[A]]
// CHECK-NEXT: spirv.FunctionCall @both(%[[A]], %[[B]]) : (!spirv.struct<C, (f32)>, !spirv.struct<C, (f32)>)
!A = !spirv.struct<A, (f32)>
!B = !spirv.struct<B, (f32)>
!C = !spirv.struct<C, (f32)>
spirv.module Logical GLSL450 {
  spirv.func @wanted(!A, !B) "None" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "both", linkage_type = <Import>>}
  spirv.func @caller(%a: !A) "None" {
    %b = "spirv.CopyLogical"(%a) : (!A) -> !B
    spirv.FunctionCall @wanted(%a, %b) : (!A, !B) -> ()
    spirv.Return
  }
}
spirv.module Logical GLSL450 {
  spirv.func @both(%x: !C, %y: !C) "None" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "both", linkage_type = <Export>>} {
    spirv.Return
  }
}
