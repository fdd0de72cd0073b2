// RUN: spv-translate --serialize --strict %s -o %t.spv
// RUN: %if spirv-tools %{ spirv-val %t.spv %}
// RUN: spv-translate --disassemble --raw-id %t.spv | FileCheck %s

// Names, lines and non-semantic instructions.

// CHECK-DAG: [[SET:%[0-9]+]] = OpExtInstImport "NonSemantic.Notes"
// CHECK:     OpEntryPoint GLCompute [[MAIN:%[0-9]+]] "run"
// CHECK-NEXT: OpExecutionModeId [[MAIN]] LocalSizeId [[WIDTH:%[0-9]+]] [[TWO:%[0-9]+]] [[THREE:%[0-9]+]]
// CHECK-NEXT: [[FILE:%[0-9]+]] = OpString "a.comp"
// CHECK-NEXT: OpSource GLSL 450 [[FILE]] "void main() {}"
// CHECK-NOT: spirv_
// CHECK:     OpName [[SUM:%[0-9]+]] "sum"
// CHECK-NEXT: OpName [[SUM]] "total"
// CHECK-NEXT: OpModuleProcessed "by hand"
// CHECK-NEXT: OpDecorateString [[CELL:%[0-9]+]] UserSemantic "CELL"
spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader], [SPV_KHR_relaxed_extended_instruction]> attributes {spirv.keep_names} {
  spirv.ModuleProcessed "by hand"
  spirv.Source <GLSL>, 450, "a.comp", "void main() {}"

  // CHECK:      OpLine [[FILE]] 2 5
  // CHECK-NEXT: [[CELL]] = OpVariable
  // CHECK-NEXT: OpNoLine
  spirv.GlobalVariable @spirv_var_1 {user_semantic = "CELL"} : !spirv.ptr<i32, Private> loc("a.comp":2:5)

  // CHECK:      OpExtInstWithForwardRefsKHR {{%[0-9]+}} [[SET]] 1 [[LATE:%[0-9]+]]
  // CHECK-NEXT: [[LATE]] = OpExtInst {{%[0-9]+}} [[SET]] 2 [[CELL]]
  spirv.ExtInst @spirv_id_2("NonSemantic.Notes", 1, @spirv_id_3) {spirv.forward_refs}
  spirv.ExtInst @spirv_id_3("NonSemantic.Notes", 2, @spirv_var_1)

  // These two wait for the function.
  spirv.ExtInst @spirv_id_4("NonSemantic.Notes", 3, @main)
  spirv.ExtInst @spirv_id_5("NonSemantic.Notes", 4, @spirv_id_4)

  // CHECK-DAG:  [[WIDTH]] = OpSpecConstant {{%[0-9]+}} 16
  // CHECK-DAG:  [[TWO]] = OpConstant {{%[0-9]+}} 2
  // CHECK-DAG:  [[THREE]] = OpConstant {{%[0-9]+}} 3
  spirv.SpecConstant @width = 16 : i32

  // CHECK:      [[MAIN]] = OpFunction
  // CHECK-NEXT: OpLabel
  // CHECK-NEXT: OpLine [[FILE]] 7 3
  // CHECK-NEXT: [[SUM]] = OpIAdd
  // CHECK-NEXT: OpIMul
  // CHECK-NEXT: OpNoLine
  // CHECK-NEXT: OpReturn
  // CHECK-NEXT: OpFunctionEnd
  // CHECK-NEXT: [[KERNEL:%[0-9]+]] = OpExtInst {{%[0-9]+}} [[SET]] 3 [[MAIN]]
  // CHECK-NEXT: OpExtInst {{%[0-9]+}} [[SET]] 4 [[KERNEL]]
  spirv.func @main() "None" {
    %0 = spirv.mlir.referenceof @width : i32
    %"sum\00total" = spirv.IAdd %0, %0 : i32 loc("a.comp":7:3)
    %1 = spirv.IMul %"sum\00total", %0 : i32 loc("a.comp":7:3)
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main as "run"
  spirv.ExecutionModeId @main "LocalSizeId" @width, 2 : i32, 3 : i32
}
