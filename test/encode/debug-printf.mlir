// Arguments that do not fit a format are valid, so only text gets a warning.
// RUN: spv-translate --serialize --strict %s -o %t.spv 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: spv-val %t.spv 2>&1 | not grep warning

spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage, Int64], []> {
  spirv.func @show(%x: f32, %n: i32, %wide: i64, %color: vector<3xf32>, %flag: i1) "None" {
    spirv.DebugPrintf.DebugPrintf "100%% of %1.2v3f: %08x %lu %ul %d", %color, %n, %wide, %wide, %flag : vector<3xf32>, i32, i64, i64, i1
    // CHECK: :[[# @LINE + 1]]:{{.*}} warning: the format "%f of %d" has 2 conversions, but is given 1 to print
    spirv.DebugPrintf.DebugPrintf "%f of %d", %x : f32
    // CHECK: :[[# @LINE + 1]]:{{.*}} warning: %f in the format prints a float, but argument 2 is 'i32'
    spirv.DebugPrintf.DebugPrintf "%d, %f", %n, %n : i32, i32
    // CHECK: :[[# @LINE + 1]]:{{.*}} warning: %v4f in the format prints a 4-component vector of floats, but argument 1 is 'vector<3xf32>'
    spirv.DebugPrintf.DebugPrintf "%v4f", %color : vector<3xf32>
    // CHECK: :[[# @LINE + 1]]:{{.*}} warning: %u in the format prints {{.*}}32-bit integer, or a Boolean, but argument 1 is 'i64'
    spirv.DebugPrintf.DebugPrintf "%u", %wide : i64
    spirv.Return
  }
}
