// RUN: spv-opt --split-input-file --allow-unregistered-dialect --symbol-dce %s | FileCheck %s --implicit-check-not=@dead

// CHECK: spirv.SpecConstant @with_id
// CHECK: spirv.SpecConstant @length
// CHECK: spirv.GlobalConstant @size
// CHECK: spirv.GlobalConstant @start
// CHECK: spirv.GlobalVariable @listed
// CHECK: spirv.GlobalVariable @cells
// CHECK: spirv.GlobalVariable @counter
// CHECK: spirv.func @helper
// CHECK: spirv.func @exported
// CHECK: spirv.func @main
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.SpecConstant @with_id spec_id(1) = 2 : i32
  spirv.SpecConstant @length = 4 : i32
  spirv.SpecConstant @dead_length = 5 : i32
  spirv.GlobalConstant @size {built_in = "WorkgroupSize"} = dense<[8, 4, 1]> : vector<3xi32>
  spirv.GlobalConstant @start = 6 : i32
  spirv.GlobalVariable @listed built_in("LocalInvocationIndex") : !spirv.ptr<i32, Input>
  spirv.GlobalVariable @cells {counter_buffer = @counter} : !spirv.ptr<!spirv.array<@length x f32>, Private>
  spirv.GlobalVariable @counter initializer(@start) : !spirv.ptr<i32, Private>
  spirv.GlobalVariable @dead_cells : !spirv.ptr<!spirv.array<@dead_length x f32>, Private>
  spirv.func @helper() "None" {
    %0 = spirv.mlir.addressof @cells : !spirv.ptr<!spirv.array<@length x f32>, Private>
    spirv.Return
  }
  spirv.func @dead_cycle() "None" {
    %0 = spirv.mlir.addressof @dead_cells : !spirv.ptr<!spirv.array<@dead_length x f32>, Private>
    spirv.FunctionCall @dead_cycle() : () -> ()
    spirv.Return
  }
  spirv.func @exported() "None" attributes {
    linkage_attributes = #spirv.linkage_attributes<linkage_name = "exported", linkage_type = <Export>>} {
    spirv.Return
  }
  spirv.func @main() "None" {
    spirv.FunctionCall @helper() : () -> ()
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @listed
}

// -----

// Without entry points or exports, only what is private goes.
// CHECK: spirv.func @public
spirv.module Logical GLSL450 {
  spirv.func @public() "None" {
    spirv.Return
  }
  spirv.func @dead() "None" attributes {sym_visibility = "private"} {
    spirv.Return
  }
}

// -----

// CHECK:      module @inner
// CHECK-NEXT:   func.func nested @named_from_outside
module @inner attributes {sym_visibility = "private"} {
  func.func nested @named_from_outside()
  func.func nested @dead()
}
module @dead attributes {sym_visibility = "private"} {
  func.func @dead_too() {
    return
  }
}
"other.use"() {of = @inner::@named_from_outside} : () -> ()
