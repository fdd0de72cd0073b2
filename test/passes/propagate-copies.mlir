// RUN: spv-opt --spirv-propagate-copies %s | FileCheck %s

!A = !spirv.array<2 x i32, stride=16>
!U = !spirv.struct<U, (i32 [0], !A [16]), Block>
!a = !spirv.ptr<!A, Function>
!i = !spirv.ptr<i32, Function>
spirv.module Logical GLSL450 attributes {spirv.keep_names} {
  spirv.GlobalVariable @u bind(0, 0) : !spirv.ptr<!U, Uniform>

  // CHECK-LABEL: @equal_tables
  // CHECK-NEXT: %[[TABLE:.*]] = spirv.Constant [3 : i32, 5 : i32]
  // CHECK-NEXT: %a = spirv.Variable init(%[[TABLE]])
  // CHECK-NEXT: spirv.AccessChain %a[%i]
  spirv.func @equal_tables(%i: i32) -> i32 "None" {
    %a = spirv.Variable : !a
    %b = spirv.Variable : !a
    %0 = spirv.Constant [3 : i32, 5 : i32] : !A
    spirv.Store "Function" %a, %0 : !A
    spirv.Store "Function" %b, %0 : !A
    %1 = spirv.AccessChain %b[%i] : !a, i32 -> !i
    %2 = spirv.Load "Function" %1 : i32
    spirv.ReturnValue %2 : i32
  }

  // CHECK-LABEL: @fixed_entry
  // CHECK-NEXT: %[[TABLE:.*]] = spirv.Constant [3 : i32, 5 : i32]
  // CHECK:      %fixed = spirv.CompositeExtract %[[TABLE]][1 : i32]
  // CHECK:      %open = spirv.Load
  // CHECK:      %beyond = spirv.Load
  spirv.func @fixed_entry(%i: i32) "None" {
    %a = spirv.Variable : !a
    %0 = spirv.Constant [3 : i32, 5 : i32] : !A
    spirv.Store "Function" %a, %0 : !A
    %one = spirv.Constant 1 : i32
    %two = spirv.Constant 2 : i32
    %1 = spirv.AccessChain %a[%one] : !a, i32 -> !i
    %fixed = spirv.Load "Function" %1 : i32
    %2 = spirv.AccessChain %a[%i] : !a, i32 -> !i
    %open = spirv.Load "Function" %2 : i32
    %3 = spirv.AccessChain %a[%two] : !a, i32 -> !i
    %beyond = spirv.Load "Function" %3 : i32
    spirv.Return
  }

  // CHECK-LABEL: @lifetime
  // CHECK: spirv.Variable init(
  // CHECK-NEXT: spirv.Return
  spirv.func @lifetime() "None" {
    %a = spirv.Variable : !a
    spirv.LifetimeStart %a, 0 : !a
    %0 = spirv.Constant [3 : i32, 5 : i32] : !A
    spirv.Store "Function" %a, %0 : !A
    spirv.Return
  }

  // CHECK-LABEL: @uniform
  // CHECK-NEXT: %[[U:.*]] = spirv.mlir.addressof @u
  // CHECK-NEXT: %[[ONE:.*]] = spirv.Constant 1
  // CHECK-NOT: spirv.Store
  // CHECK: %element = spirv.AccessChain %[[U]][%[[ONE]], %i]
  // CHECK-NEXT: spirv.Load "Uniform" %element
  spirv.func @uniform(%i: i32) -> i32 "None" {
    %copy = spirv.Variable : !a
    %0 = spirv.mlir.addressof @u : !spirv.ptr<!U, Uniform>
    %1 = spirv.Constant 1 : i32
    %2 = spirv.AccessChain %0[%1] : !spirv.ptr<!U, Uniform>, i32 -> !spirv.ptr<!A, Uniform>
    spirv.CopyMemory "Function" %copy, "Uniform" %2 : !A
    %element = spirv.AccessChain %copy[%i] : !a, i32 -> !i
    %3 = spirv.Load "Function" %element : i32
    spirv.ReturnValue %3 : i32
  }

  // CHECK-LABEL: @volatile_source
  // CHECK: spirv.AccessChain %copy[%i]
  spirv.func @volatile_source(%whole: !A, %i: i32) -> i32 "None" {
    %source = spirv.Variable {volatile} : !a
    %copy = spirv.Variable : !a
    spirv.Store "Function" %source, %whole : !A
    spirv.CopyMemory "Function" %copy, "Function" %source : !A
    %0 = spirv.AccessChain %copy[%i] : !a, i32 -> !i
    %1 = spirv.Load "Function" %0 : i32
    spirv.ReturnValue %1 : i32
  }

  // CHECK-LABEL: @before_and_after_the_last_store
  // CHECK-NOT: %late = spirv.Variable
  // CHECK: spirv.AccessChain %source[%i]
  // CHECK: spirv.AccessChain %early[%i]
  // CHECK-NEXT: spirv.AccessChain %source[%i]
  spirv.func @before_and_after_the_last_store(%whole: !A, %i: i32) "None" {
    %source = spirv.Variable : !a
    %early = spirv.Variable : !a
    %late = spirv.Variable : !a
    spirv.Store "Function" %source, %whole : !A
    spirv.CopyMemory "Function" %early, "Function" %source : !A
    %0 = spirv.AccessChain %source[%i] : !a, i32 -> !i
    spirv.Store "Function" %0, %i : i32
    spirv.CopyMemory "Function" %late, "Function" %source : !A
    %1 = spirv.AccessChain %early[%i] : !a, i32 -> !i
    %2 = spirv.AccessChain %late[%i] : !a, i32 -> !i
    spirv.Return
  }
}
