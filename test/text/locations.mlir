// RUN: spv-opt --mlir-print-debuginfo %s -o %t.once && FileCheck %s < %t.once
// RUN: spv-opt --mlir-print-debuginfo %t.once | FileCheck %s
// RUN: spv-opt --mlir-print-debuginfo --mlir-print-local-scope %s | FileCheck %s --check-prefix=LOCAL
// RUN: spv-opt %s | FileCheck %s --check-prefix=PLAIN --implicit-check-not="loc("

func.func @placed(%x: f32 loc("in.glsl":2:5)) {
  %y = spirv.FNegate %x : f32 loc("minus"("in.glsl":3:9))
  return
}

//      CHECK: #loc2 = loc("in.glsl":2:5)
//      CHECK: func.func @placed(%arg0: f32 loc("in.glsl":2:5)) {
// CHECK-NEXT:   spirv.FNegate %arg0 : f32 loc(#loc5)
// CHECK-NEXT:   return loc(#loc4)
//      CHECK: #loc3 = loc("in.glsl":3:9)
// CHECK-NEXT: #loc4 = loc("{{.*}}locations.mlir":8:3)
// CHECK-NEXT: #loc5 = loc("minus"(#loc3))

//      LOCAL: spirv.FNegate %arg0 : f32 loc("minus"("in.glsl":3:9))
// LOCAL-NEXT: return loc("{{.*}}locations.mlir":8:3)

// PLAIN: spirv.FNegate
