// Only the modules are printed anew.
// RUN: spv-opt --spirv-modules-only --canonicalize --spirv-update-vce %s -o %t
// RUN: grep -v '^//' %t | FileCheck %s --strict-whitespace --match-full-lines
// RUN: spv-opt --spirv-modules-only %t | diff - %t

// A pipeline names the ops around a module.
// RUN: spv-opt --spirv-modules-only -p 'builtin.module(gpu.module(spirv.module(canonicalize)))' %s | grep -v '^//' | FileCheck %s --check-prefix=NESTED
// RUN: spv-opt --module=inner --canonicalize %s | grep -v '^//' | FileCheck %s --check-prefixes=NESTED,ONE
// NESTED: spirv.Constant 7 : i32
// NESTED: spirv.IMul
// ONE: spirv.module   @last

// RUN: spv-opt --spirv-modules-only --mlir-print-debuginfo %s | grep -v '^//' | FileCheck %s --check-prefix=PLACES
// PLACES: spirv.IAdd {{.*}} loc("sum"("kernel.py":3:4))
// PLACES: } loc("kernel.py":3:4)   // stays

// RUN: not spv-opt %s 2>&1 | FileCheck %s --check-prefix=FOREIGN
// FOREIGN: error: custom op 'acme.say' is unknown; --spirv-modules-only skips

#target = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int64, Linkage], []>, #spirv.resource_limits<>>
!word = i32
!wide = !spirv.struct<a.b, (!word, i64)>
acme.say "spirv.module @no { }"   {spirv.module, text = "}"} // spirv.module @no {
#unread = #acme.thing<a >= b; `c` & 'd'>
module attributes {spirv.target_env = #target} {
  gpu.module @kernels {
    spirv.module @inner Logical GLSL450 { spirv.func @f(%s: !wide) -> !word "None" {
      %a = spirv.Constant 3 : i32 %b = spirv.Constant 4 : i32
      %c = spirv.IAdd %a, %b : i32 loc(#sum)
      spirv.ReturnValue %c : !word } } loc(#place)   // stays
    %0 = acme.compare %a < %b
    // so does this
  }
  "acme.executable"() ({
    "spirv.module"() <{addressing_model = #spirv.addressing_model<Logical>, memory_model = #spirv.memory_model<GLSL450>, sym_name = "generic"}> ({
      spirv.func @g() -> i32 "None" attributes {acme.hint = #acme.hint<3>} {
        %a = spirv.Constant 5 : i32
        %c = spirv.IMul %a, %a : i32
        spirv.ReturnValue %c : i32
      }
    }) : () -> ()
  }) {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader, Matrix], []>, #spirv.resource_limits<>>, inner = {spirv.target_env = 1}} : () -> ()
  spirv.module   @last Logical GLSL450 {}
}
#place = loc("kernel.py":3:4)
#sum = loc("sum"(#place))
{-# external_resources: {acme: {key: "spirv.module @no {"}} #-}

// CHECK:!wide = !spirv.struct<a.b, (!word, i64)>
// CHECK-NEXT:acme.say "spirv.module @no { }"   {spirv.module, text = "}"} // spirv.module @no {
// CHECK-NEXT:#unread = #acme.thing<a >= b; `c` & 'd'>
// CHECK:  gpu.module @kernels {
// CHECK-NEXT:    spirv.module @inner Logical GLSL450 requires #spirv.vce<v1.0, [{{.*}}Int64{{.*}}], []> {
// CHECK-NEXT:      spirv.func @f(%arg0: !spirv.struct<a.b, (i32, i64)>) -> i32 "None" {
// CHECK-NEXT:        %cst7_i32 = spirv.Constant 7 : i32
// CHECK-NEXT:        spirv.ReturnValue %cst7_i32 : i32
// CHECK-NEXT:      }
// CHECK-NEXT:    }   // stays
// CHECK-NEXT:    %0 = acme.compare %a < %b
// CHECK-NEXT:    // so does this
// CHECK:    spirv.module @generic Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Matrix], []> {
// CHECK:        %cst25_i32 = spirv.Constant 25 : i32
// CHECK:  spirv.module @last Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage, Matrix], []> {
// CHECK-NEXT:  }
// CHECK-NEXT:}
// CHECK-NEXT:#place = loc("kernel.py":3:4)
// CHECK-NEXT:#sum = loc("sum"(#place))
// CHECK-NEXT:{-# external_resources: {acme: {key: "spirv.module @no {"}} #-}
