// RUN: spv-opt --compact %s -o %t && FileCheck %s < %t
// RUN: spv-opt --compact %t | FileCheck %s
// RUN: spv-translate --serialize %t | spv-translate --disassemble | FileCheck %s --check-prefix=BINARY

// A built-in without a name is called after what it is, and still has no name in the binary.

//      CHECK: EntryPoint "TessellationEvaluation" @main, @TessCoord, @Position, @Position_1
// CHECK-NEXT: ExecutionMode @main "Triangles"
// CHECK-NEXT: {{^ *}}GlobalVariable @TessCoord built_in("TessCoord") : !spirv.ptr
// CHECK-NEXT: {{^ *}}GlobalVariable @Position built_in("Position") : !spirv.ptr
// CHECK-NEXT: {{^ *}}GlobalVariable @Position_1 built_in("Position") {spirv.name = ""} : !spirv.ptr
// CHECK-NEXT: Function @main() {
// CHECK-NEXT: Store @Position_1, VectorTimesScalar(Load(@Position[2]), Load(@TessCoord.y))

// BINARY-NOT: OpName {{.*}}{{Position|TessCoord}}
// BINARY: OpDecorate
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Tessellation], []> {
  spirv.GlobalVariable @spirv_var_0 built_in("TessCoord") : !spirv.ptr<vector<3xf32>, Input>
  spirv.GlobalVariable @spirv_var_1 built_in("Position") : !spirv.ptr<!spirv.array<3 x vector<4xf32>>, Input>
  spirv.GlobalVariable @spirv_var_2 built_in("Position") : !spirv.ptr<vector<4xf32>, Output>
  spirv.func @main() "None" {
    Store @spirv_var_2, VectorTimesScalar(Load(@spirv_var_1[2]), Load(@spirv_var_0.y))
    spirv.Return
  }
  spirv.EntryPoint "TessellationEvaluation" @main, @spirv_var_0, @spirv_var_1, @spirv_var_2
  spirv.ExecutionMode @main "Triangles"
}
