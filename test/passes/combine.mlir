// RUN: spv-opt --spirv-combine %s | FileCheck %s

!v2 = vector<2xf32>
!v3 = vector<3xf32>
!v4 = vector<4xf32>
!m = !spirv.matrix<2 x vector<2xf32>>
!pair = !spirv.struct<(f32, vector<2xf32>)>
!table = !spirv.ptr<!spirv.array<4 x !spirv.array<3 x f32>>, StorageBuffer>
!row = !spirv.ptr<!spirv.array<3 x f32>, StorageBuffer>
!cell = !spirv.ptr<f32, StorageBuffer>

// CHECK-LABEL: @extended
// CHECK: spirv.CompositeConstruct %arg0, %cst_f32 : (vector<3xf32>, f32)
spirv.func @extended(%v: !v3) -> !v4 "None" {
  %one = spirv.Constant 1.0 : f32
  %x = spirv.CompositeExtract %v[0 : i32] : !v3
  %y = spirv.CompositeExtract %v[1 : i32] : !v3
  %z = spirv.CompositeExtract %v[2 : i32] : !v3
  %0 = spirv.CompositeConstruct %x, %y, %z, %one : (f32, f32, f32, f32) -> !v4
  spirv.ReturnValue %0 : !v4
}

// CHECK-LABEL: @one_shuffle
// CHECK-NEXT: %[[V:.*]] = spirv.VectorShuffle {relaxed_precision} [2 : i32, 5 : i32, 0 : i32] %arg0, %arg1
// CHECK-NEXT: spirv.ReturnValue %[[V]]
spirv.func @one_shuffle(%a: !v4, %b: !v2) -> !v3 "None" {
  %one = spirv.Constant 1 : i32
  %0 = spirv.VectorShuffle [2 : i32, 1 : i32, 0 : i32] %a, %a : !v4, !v4 -> !v3
  %y = spirv.VectorExtractDynamic %b[%one] : !v2, i32
  %1 = spirv.CompositeInsert %y, %0[1 : i32] {relaxed_precision} : f32 into !v3
  spirv.ReturnValue %1 : !v3
}

// CHECK-LABEL: @unread_component
// CHECK-NOT: spirv.GL.Sin
// CHECK: spirv.ReturnValue
spirv.func @unread_component(%v: !v2, %x: f32, %again: i1) -> f32 "None" {
  %sine = spirv.GL.Sin %x : f32
  %0 = spirv.CompositeInsert %sine, %v[1 : i32] : f32 into !v2
  spirv.Branch ^loop(%0 : !v2)
^loop(%sum: !v2):
  %1 = spirv.FAdd %sum, %v : !v2
  spirv.BranchConditional %again, ^loop(%1 : !v2), ^done
^done:
  %2 = spirv.CompositeExtract %1[0 : i32] : !v2
  spirv.ReturnValue %2 : f32
}

// An unread component still divides.
// CHECK-LABEL: @divisor
// CHECK-NEXT: spirv.CompositeInsert %arg2, %arg1[1 : i32]
spirv.func @divisor(%a: vector<2xi32>, %b: vector<2xi32>, %n: i32) -> vector<2xi32> "None" {
  %0 = spirv.CompositeInsert %n, %b[1 : i32] : i32 into vector<2xi32>
  %1 = spirv.SDiv %a, %0 : vector<2xi32>
  %2 = spirv.VectorShuffle [0 : i32, 0 : i32] %1, %1 : vector<2xi32>, vector<2xi32> -> vector<2xi32>
  spirv.ReturnValue %2 : vector<2xi32>
}

// CHECK-LABEL: @inserts
// CHECK-NEXT: %[[V:.*]] = spirv.CompositeConstruct %arg1, %arg0 : (f32, f32) -> vector<2xf32>
// CHECK-NEXT: %[[PAIR:.*]] = spirv.CompositeConstruct %arg2, %[[V]]
// CHECK-NEXT: spirv.ReturnValue %[[PAIR]]
spirv.func @inserts(%x: f32, %y: f32, %z: f32) -> !pair "None" {
  %0 = spirv.Undef : !pair
  %1 = spirv.CompositeInsert %x, %0[1 : i32, 1 : i32] : f32 into !pair
  %2 = spirv.CompositeInsert %z, %1[0 : i32] : f32 into !pair
  %3 = spirv.CompositeInsert %y, %2[1 : i32, 0 : i32] : f32 into !pair
  spirv.ReturnValue %3 : !pair
}

// CHECK-LABEL: @transposed
// CHECK-NEXT: %[[M:.*]] = spirv.CompositeConstruct %arg0, %arg1
// CHECK-NEXT: spirv.MatrixTimesVector %[[M]], %arg2
spirv.func @transposed(%a: !v2, %b: !v2, %v: !v2) -> !v2 "None" {
  %ax = spirv.CompositeExtract %a[0 : i32] : !v2
  %ay = spirv.CompositeExtract %a[1 : i32] : !v2
  %bx = spirv.CompositeExtract %b[0 : i32] : !v2
  %by = spirv.CompositeExtract %b[1 : i32] : !v2
  %x = spirv.CompositeConstruct %ax, %bx : (f32, f32) -> !v2
  %y = spirv.CompositeConstruct %ay, %by : (f32, f32) -> !v2
  %m = spirv.CompositeConstruct %x, %y : (!v2, !v2) -> !m
  %0 = spirv.VectorTimesMatrix %v, %m : !v2, !m -> !v2
  spirv.ReturnValue %0 : !v2
}

// CHECK-LABEL: @unlike_precision
// CHECK-NEXT: spirv.FAdd %arg0, %arg1 {relaxed_precision} : f32
// CHECK-NEXT: spirv.FAdd %arg1, %arg2 : f32
spirv.func @unlike_precision(%x: f32, %y: f32, %z: f32) -> !v2 "None" {
  %0 = spirv.FAdd %x, %y {relaxed_precision} : f32
  %1 = spirv.FAdd %y, %z : f32
  %2 = spirv.CompositeConstruct %0, %1 : (f32, f32) -> !v2
  spirv.ReturnValue %2 : !v2
}

// CHECK-LABEL: @non_uniform
// CHECK-NEXT: %[[INDEX:.*]] = spirv.CopyObject %arg1 {non_uniform}
// CHECK-NEXT: %[[ROW:.*]] = spirv.AccessChain %arg0[%[[INDEX]]] {non_uniform}
// CHECK-NEXT: spirv.AccessChain %arg0[%[[INDEX]], %arg2] {non_uniform}
// CHECK-NEXT: spirv.AccessChain %[[ROW]][%arg1] :
spirv.func @non_uniform(%table: !table, %i: i32, %j: i32) "None" {
  %index = spirv.CopyObject %i {non_uniform} : i32
  %row = spirv.AccessChain %table[%index] {non_uniform} : !table, i32 -> !row
  %marked = spirv.AccessChain %row[%j] {non_uniform} : !row, i32 -> !cell
  %plain = spirv.AccessChain %row[%i] : !row, i32 -> !cell
  %x = spirv.Load "StorageBuffer" %marked : f32
  spirv.Store "StorageBuffer" %plain, %x : f32
  spirv.Return
}

// The promise not to overflow was made of other operands.
// CHECK-LABEL: @constants_join
// CHECK-NEXT: %[[K:.*]] = spirv.Constant -4 : i32
// CHECK-NEXT: spirv.IAdd %arg0, %[[K]] : i32
spirv.func @constants_join(%x: i32) -> i32 "None" {
  %seven = spirv.Constant 7 : i32
  %three = spirv.Constant 3 : i32
  %0 = spirv.ISub %x, %seven {no_signed_wrap} : i32
  %1 = spirv.IAdd %three, %0 {no_signed_wrap} : i32
  spirv.ReturnValue %1 : i32
}

// CHECK-LABEL: @shifted_out
// CHECK-COUNT-2: spirv.ShiftLeftLogical
spirv.func @shifted_out(%x: i32) -> i32 "None" {
  %by = spirv.Constant 16 : i32
  %0 = spirv.ShiftLeftLogical %x, %by : i32, i32
  %1 = spirv.ShiftLeftLogical %0, %by : i32, i32
  spirv.ReturnValue %1 : i32
}

// CHECK-LABEL: @truth_as_number
// CHECK-NEXT: %[[NOT_LESS:.*]] = spirv.FUnordGreaterThanEqual %arg0, %arg1
// CHECK-NEXT: spirv.ReturnValue %[[NOT_LESS]]
spirv.func @truth_as_number(%x: f32, %y: f32) -> i1 "None" {
  %zero = spirv.Constant 0 : i32
  %one = spirv.Constant 1 : i32
  %less = spirv.FOrdLessThan %x, %y : f32
  %number = spirv.Select %less, %one, %zero : i1, i32
  %0 = spirv.IEqual %number, %zero : i32
  spirv.ReturnValue %0 : i1
}

// CHECK-LABEL: @there_and_back
// CHECK-NEXT: %[[CUT:.*]] = spirv.UConvert %arg0 : i32 to i16
// CHECK-NEXT: %[[BACK:.*]] = spirv.UConvert %[[CUT]] : i16 to i32
// CHECK-NEXT: spirv.ReturnValue %[[BACK]]
spirv.func @there_and_back(%x: i32) -> i32 "None" {
  %0 = spirv.SConvert %x : i32 to i64
  %1 = spirv.UConvert %0 : i64 to i32
  %2 = spirv.UConvert %1 : i32 to i16
  %3 = spirv.UConvert %2 : i16 to i32
  spirv.ReturnValue %3 : i32
}
