// RUN: spv-opt %s --cse --spirv-rewrite-inserts --mlir-print-ir-before=spirv-rewrite-inserts --mlir-print-ir-after=cse -o %t 2>&1 \
// RUN:   | FileCheck %s --check-prefix=CHOSEN --implicit-check-not='IR Dump' --match-full-lines
// CHOSEN: // -----// IR Dump After CSE (cse) //----- //
// CHOSEN-NEXT: module {
// CHOSEN: %1 = spirv.IMul %0, %0 : i32
// CHOSEN: // -----// IR Dump Before SPIRVRewriteInsertsPass (spirv-rewrite-inserts) //----- //
// CHOSEN-NEXT: spirv.module @first Logical GLSL450 {
// CHOSEN: // -----// IR Dump Before SPIRVRewriteInsertsPass (spirv-rewrite-inserts) //----- //
// CHOSEN-NEXT: spirv.module @second Logical GLSL450 {

// RUN: spv-opt %s -p 'builtin.module(spirv.module(cse, cse))' --mlir-print-ir-after-all --mlir-print-ir-after-change \
// RUN:   --mlir-print-ir-module-scope -o %t 2>&1 | FileCheck %s --check-prefix=CHANGE --implicit-check-not='IR Dump'
// CHANGE: IR Dump After CSE (cse) ('spirv.module' operation: @first) //
// CHANGE-NEXT: {{^}}module {

// RUN: not spv-opt %s --cse --spirv-update-vce --mlir-print-ir-after-failure 2>&1 | FileCheck %s --check-prefix=FAILURE --implicit-check-not='IR Dump'
// FAILURE: IR Dump After SPIRVUpdateVCEPass Failed (spirv-update-vce)
// FAILURE-NEXT: spirv.module @first

// RUN: not spv-opt %s --mlir-print-ir-after=canonicalise 2>&1 | FileCheck %s --check-prefix=TYPO
// TYPO: which is no pass{{.*}}'canonicalize'

// RUN: spv-opt %s --verify-roundtrip --dump-pass-pipeline --print-op-stats --canonicalize=top-down=false --cse --spirv-rewrite-inserts \
// RUN:   --print-op-stats=json --print-ir=label=last --mlir-pass-statistics -o %t 2>&1 | FileCheck %s --strict-whitespace --match-full-lines
//      CHECK:Pass Manager with 6 passes:
// CHECK-NEXT:builtin.module(
// CHECK-NEXT:  print-op-stats,
// CHECK-NEXT:  canonicalize{top-down=false},
// CHECK-NEXT:  cse,
// CHECK-NEXT:  spirv.module(
// CHECK-NEXT:    spirv-rewrite-inserts
// CHECK-NEXT:  ),
//      CHECK:  builtin.module      , 1
// CHECK-NEXT:    spirv.IAdd        , 3
//      CHECK:  "spirv.IAdd" : 1,
//      CHECK:// -----// IR Dump last //----- //
//      CHECK:CSE
// CHECK-NEXT:  (S) 1 num-ops-removed {{.*}}
//      CHECK:SPIRVRewriteInsertsPass
// CHECK-NEXT:  (S) 0 num-ops-removed {{.*}}
// CHECK-NEXT:  (S) 2 num-runs {{.*}}

// RUN: spv-opt %s --cse --mlir-timing --mlir-output-format=json -o %t 2>&1 | FileCheck %s --check-prefix=TIMES
// TIMES: {"wall": {"duration": {{.*}}}, "name": "CSE"},

// RUN: spv-opt --list-passes no-such-file | FileCheck %s --check-prefix=LIST
// LIST: --canonicalize - fold constants
// LIST-NEXT: --max-iterations
// LIST: --print-op-stats

spirv.module @first Logical GLSL450 {
  spirv.func @f(%a: i32) -> i32 "None" {
    %0 = spirv.IAdd %a, %a : i32
    %1 = spirv.IAdd %a, %a : i32
    %2 = spirv.IMul %0, %1 : i32
    %unused = spirv.IAdd %a, %2 : i32
    spirv.ReturnValue %2 : i32
  }
}
spirv.module @second Logical GLSL450 {}
