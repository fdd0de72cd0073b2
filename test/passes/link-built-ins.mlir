// RUN: spv-opt --spirv-combine-modules %s | FileCheck %s

// The blocks of an array merge by built-in, and a size is taken from the module that has one.
// CHECK: spirv.GlobalVariable @first : !spirv.ptr<!spirv.array<3 x !spirv.struct<In#{{[0-9]+}}, (!spirv.array<2 x f32> [BuiltIn=3], f32 [BuiltIn=1]), Block>>, Input>
// CHECK-NOT: spirv.GlobalVariable
// CHECK: spirv.EntryPoint "Geometry" @main, @first{{$}}
!Library = !spirv.ptr<!spirv.array<3 x !spirv.struct<In, (!spirv.rtarray<f32> [BuiltIn=3], f32 [BuiltIn=1]), Block>>, Input>
!Main = !spirv.ptr<!spirv.array<3 x !spirv.struct<(f32 [BuiltIn=1], !spirv.array<2 x f32> [BuiltIn=3]), Block>>, Input>
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @first : !Library
  spirv.func @offered() "None" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "f", linkage_type = <Export>>} {
    %one = spirv.Constant 1 : i32
    %0 = spirv.mlir.addressof @first : !Library
    %1 = spirv.AccessChain %0[%one, %one] : !Library, i32, i32 -> !spirv.ptr<f32, Input>
    spirv.Return
  }
}
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @second : !Main
  spirv.func @wanted() "None" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "f", linkage_type = <Import>>}
  spirv.func @main() "None" {
    spirv.FunctionCall @wanted() : () -> ()
    spirv.Return
  }
  spirv.EntryPoint "Geometry" @main, @second
}
