// RUN: spv-opt --canonicalize=test-convergence --split-input-file %s | FileCheck %s

// CHECK-LABEL: @gathers_constants
// CHECK-NEXT: %[[NINE:.*]] = spirv.Constant 9 : i32
// CHECK-NEXT: %[[TWELVE:.*]] = spirv.Constant 12 : i32
// CHECK-NEXT: %[[SUM:.*]] = spirv.IAdd %arg0, %[[TWELVE]]
// CHECK-NEXT: spirv.Branch
// CHECK: spirv.ISub %[[NINE]], %[[SUM]]
spirv.func @gathers_constants(%x: i32) -> i32 "None" {
  %three = spirv.Constant 3 : i32
  %four = spirv.Constant 4 : i32
  %twelve = spirv.IMul %three, %four : i32
  %sum = spirv.IAdd %twelve, %x : i32
  %unused = spirv.SNegate %sum : i32
  spirv.Branch ^next
^next:
  %nine = spirv.Constant 9 : i32
  %rest = spirv.ISub %nine, %sum : i32
  spirv.ReturnValue %rest : i32
}

// -----

// CHECK-LABEL: @keeps_signedness
// CHECK: "spirv.IAdd"(%arg0, %{{.*}}) : (i32, i32) -> si32
spirv.func @keeps_signedness(%x: i32) -> si32 "None" {
  %zero = spirv.Constant 0 : i32
  %cast = "spirv.IAdd"(%x, %zero) : (i32, i32) -> si32
  spirv.ReturnValue %cast : si32
}

// -----

// CHECK-LABEL: @keeps_decorations
// CHECK: %[[INDEX:.*]] = spirv.IAdd %arg0, %{{.*}} {non_uniform}
// CHECK-NEXT: %[[ONCE:.*]] = spirv.Not %[[INDEX]] : i32 {relaxed_precision}
// CHECK-NEXT: %[[TWICE:.*]] = spirv.Not %[[ONCE]]
// CHECK-NEXT: spirv.ReturnValue %[[TWICE]]
spirv.func @keeps_decorations(%x: i32) -> i32 "None" {
  %zero = spirv.Constant 0 : i32
  %index = spirv.IAdd %x, %zero {non_uniform} : i32
  %once = spirv.Not %index : i32 {relaxed_precision}
  %twice = spirv.Not %once : i32
  %same = spirv.IAdd %twice, %zero {no_signed_wrap} : i32
  spirv.ReturnValue %same : i32
}

// -----

// CHECK-LABEL: @no_carry_from_zero
// CHECK: %[[ZERO:.*]] = spirv.Constant 0
// CHECK: spirv.CompositeConstruct %arg0, %[[ZERO]]
spirv.func @no_carry_from_zero(%x: i32) -> !spirv.struct<(i32, i32)> "None" {
  %zero = spirv.Constant 0 : i32
  %pair = spirv.IAddCarry %zero, %x : !spirv.struct<(i32, i32)>
  spirv.ReturnValue %pair : !spirv.struct<(i32, i32)>
}

// -----

!grid = !spirv.array<2 x vector<2xf32>>

// CHECK-LABEL: @extracts
// CHECK: %[[ROW:.*]] = spirv.CompositeExtract %{{.*}}[0 : i32]
// CHECK: return %[[ROW]], %arg1, %arg2
func.func @extracts(%a: vector<2xf32>, %b: vector<2xf32>, %x: f32) -> (vector<2xf32>, vector<2xf32>, f32) {
  %built = spirv.CompositeConstruct %a, %b : (vector<2xf32>, vector<2xf32>) -> !grid
  %changed = spirv.CompositeInsert %x, %built[0 : i32, 1 : i32] : f32 into !grid
  %overlapping = spirv.CompositeExtract %changed[0 : i32] : !grid
  %apart = spirv.CompositeExtract %changed[1 : i32] : !grid
  %inserted = spirv.CompositeExtract %changed[0 : i32, 1 : i32] : !grid
  return %overlapping, %apart, %inserted : vector<2xf32>, vector<2xf32>, f32
}

// -----

!table = !spirv.array<2 x !spirv.array<3 x i32>>
!record = !spirv.struct<(f32, vector<2xi32>)>

// CHECK-LABEL: @parts_of_constants
// CHECK-DAG: %[[CELL:.*]] = spirv.Constant 40 : i32
// CHECK-DAG: %[[LANE:.*]] = spirv.Constant 8 : i32
// CHECK-DAG: %[[NULL:.*]] = spirv.Constant 0.000000e+00 : f32
// CHECK-DAG: %[[CHOSEN:.*]] = spirv.Constant dense<[3, 2]>
// CHECK: return %[[CELL]], %[[LANE]], %[[NULL]], %[[CHOSEN]]
func.func @parts_of_constants() -> (i32, i32, f32, vector<2xi32>) {
  %table = spirv.Constant dense<[[10, 20, 30], [40, 50, 60]]> : tensor<2x3xi32> : !table
  %cell = spirv.CompositeExtract %table[1 : i32, 0 : i32] : !table
  %record = spirv.Constant [1.5 : f32, dense<[7, 8]> : vector<2xi32>] : !record
  %lane = spirv.CompositeExtract %record[1 : i32, 1 : i32] : !record
  %null = spirv.Constant #spirv.null : !record
  %zero = spirv.CompositeExtract %null[0 : i32] : !record
  %which = spirv.Constant dense<[false, true]> : vector<2xi1>
  %low = spirv.Constant dense<[1, 2]> : vector<2xi32>
  %high = spirv.Constant dense<[3, 4]> : vector<2xi32>
  %chosen = spirv.Select %which, %low, %high : vector<2xi1>, vector<2xi32>
  return %cell, %lane, %zero, %chosen : i32, i32, f32, vector<2xi32>
}

// -----

// CHECK-LABEL: @casts
// CHECK-NEXT: %[[DIRECT:.*]] = spirv.Bitcast %arg0 : f64 to vector<2xf32>
// CHECK-NEXT: %[[ADDRESS:.*]] = spirv.Bitcast %arg1 {spirv.spec_rules}
// CHECK-NEXT: %[[REAL:.*]] = spirv.Bitcast %[[ADDRESS]] : i64 to f64
// CHECK-NEXT: return %[[DIRECT]], %[[REAL]]
func.func @casts(%x: f64, %p: !spirv.ptr<i8, CrossWorkgroup>) -> (vector<2xf32>, f64) {
  %bits = spirv.Bitcast %x : f64 to i64
  %pair = spirv.Bitcast %bits : i64 to vector<2xf32>
  %address = spirv.Bitcast %p {spirv.spec_rules} : !spirv.ptr<i8, CrossWorkgroup> to i64
  %real = spirv.Bitcast %address : i64 to f64
  return %pair, %real : vector<2xf32>, f64
}

// -----

// CHECK-LABEL: @specialization_stays_wrapped
// CHECK: spirv.SpecConstantOperation wraps "spirv.IMul"
spirv.func @specialization_stays_wrapped() -> i32 "None" {
  %six = spirv.Constant 6 : i32
  %square = spirv.SpecConstantOperation wraps "spirv.IMul"(%six, %six) : (i32, i32) -> i32
  spirv.ReturnValue %square : i32
}

// -----

// CHECK-LABEL: @circle_that_never_runs
// CHECK-NEXT: spirv.Return
// CHECK-NEXT: }
spirv.func @circle_that_never_runs() "None" {
  spirv.Return
^never:
  %a = spirv.Not %b : i32
  %b = spirv.Not %a : i32
  spirv.Branch ^never
}
