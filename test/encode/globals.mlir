// RUN: spv-translate --serialize --strict %s -o %t.spv
// RUN: %if spirv-tools %{ spirv-val %t.spv %}
// RUN: spv-translate --disassemble --raw-id %t.spv | FileCheck %s

// Types and constants are written when first needed, and shared if their words are equal.

!Node = !spirv.struct<Node, (next: !spirv.ptr<!spirv.struct<Node>, PhysicalStorageBuffer> [0], weight: f32 [8])>

// CHECK:      OpCapability Linkage
// CHECK-NEXT: OpCapability Shader
// CHECK-NEXT: OpCapability Int16
// CHECK-NEXT: OpCapability PhysicalStorageBufferAddresses
// CHECK-NEXT: OpMemoryModel PhysicalStorageBuffer64 GLSL450
// CHECK-DAG:  OpName [[NODE:%[0-9]+]] "Node"
// CHECK-DAG:  OpMemberName [[NODE]] 1 "weight"
// CHECK-DAG:  OpName [[SAMPLER:%[0-9]+]] "type.sampler"
// CHECK-DAG:  OpMemberDecorate [[NODE]] 1 Offset 8
// CHECK-DAG:  OpDecorate [[COUNT:%[0-9]+]] SpecId 4
// CHECK-DAG:  OpDecorate [[SIZE:%[0-9]+]] BuiltIn WorkgroupSize
spirv.module PhysicalStorageBuffer64 GLSL450 requires #spirv.vce<v1.5, [Linkage, Shader, Int16, PhysicalStorageBufferAddresses], []> {
  // CHECK:      [[INT:%[0-9]+]] = OpTypeInt 32 0
  // CHECK-NEXT: [[INT_PTR:%[0-9]+]] = OpTypePointer Private [[INT]]
  // CHECK-NEXT: OpVariable [[INT_PTR]] Private
  // CHECK-NEXT: OpVariable [[INT_PTR]] Private
  spirv.GlobalVariable @signless : !spirv.ptr<i32, Private>
  spirv.GlobalVariable @unsigned : !spirv.ptr<ui32, Private>

  // A size that is defined later comes first.
  // CHECK-NEXT: [[COUNT]] = OpSpecConstant [[INT]] 7
  // CHECK-NEXT: [[CELLS:%[0-9]+]] = OpTypeArray [[INT]] [[COUNT]]
  // CHECK-NEXT: OpTypePointer Private [[CELLS]]
  // CHECK-NEXT: OpVariable
  // CHECK-NEXT: [[OTHERS:%[0-9]+]] = OpTypeArray [[INT]] [[COUNT]]
  // CHECK-NEXT: OpTypePointer Private [[OTHERS]]
  // CHECK-NEXT: OpVariable
  spirv.GlobalVariable @cells : !spirv.ptr<!spirv.array<@count x i32>, Private>
  spirv.GlobalVariable @others : !spirv.ptr<!spirv.array<@count x i32, #1>, Private>
  spirv.SpecConstant @count spec_id(4) = 7 : i32

  // CHECK-NEXT: OpTypeForwardPointer [[NEXT:%[0-9]+]] PhysicalStorageBuffer
  // CHECK-NEXT: [[FLOAT:%[0-9]+]] = OpTypeFloat 32
  // CHECK-NEXT: [[NODE]] = OpTypeStruct [[NEXT]] [[FLOAT]]
  // CHECK-DAG:  [[NEXT]] = OpTypePointer PhysicalStorageBuffer [[NODE]]
  // CHECK-DAG:  [[NULL:%[0-9]+]] = OpConstantNull [[INT]]
  spirv.GlobalVariable @list : !spirv.ptr<!Node, Private>
  spirv.GlobalConstant @nothing = #spirv.null : i32

  // CHECK:      [[EIGHT:%[0-9]+]] = OpConstant [[INT]] 8
  // CHECK-NEXT: [[SIZE]] = OpSpecConstantComposite {{%[0-9]+}} [[COUNT]] [[EIGHT]] [[NULL]]
  spirv.SpecConstantComposite @size (@count, 8 : i32, @nothing) {built_in = "WorkgroupSize"} : vector<3xi32>

  // CHECK-NEXT: OpSpecConstantOp [[INT]] ISub [[EIGHT]] [[COUNT]]
  spirv.SpecConstantOp @rest : i32 {
    %0 = spirv.mlir.referenceof @count : i32
    %1 = spirv.Constant 8 : i32
    %2 = spirv.ISub %1, %0 : i32
    spirv.mlir.yield %2 : i32
  }

  // CHECK-NEXT: [[SAMPLER]] = OpTypeSampler
  spirv.mlir.type {spirv.name = "type.sampler"} : !spirv.sampler

  // Only a signed number is padded with its sign.
  // CHECK: OpSpecConstant {{%[0-9]+}} -3
  // CHECK: OpSpecConstant {{%[0-9]+}} 65531
  spirv.SpecConstant @signed = -3 : si16
  spirv.SpecConstant @bits = -5 : i16
}
