// Typical slips in a hand edit are reported on the line to change.
// RUN: spv-val --target-env vulkan1.2 %s
// RUN: sed 's/"LocalSize", 8/"LocalSize", 16/' %s | spv-val - 2>&1 | FileCheck %s --check-prefix=SIZE
// RUN: sed 's/"LocalSize", 8/"LocalSize", 16/' %s | spv-translate --serialize --no-validate - -o %t.spv
// RUN: spv-val %t.spv 2>&1 | FileCheck %s --check-prefix=BINARY --allow-empty
// RUN: sed 's/ bind(0, 1)//' %s | not spv-val --target-env vulkan1.2 - 2>&1 | FileCheck %s --check-prefix=BINDING
// RUN: sed 's/@main, @lights/@main/' %s | not spv-val - 2>&1 | FileCheck %s --check-prefix=LIST
// RUN: sed 's/f32 .12./f32 [8]/' %s | not spv-val --target-env vulkan1.2 - 2>&1 | FileCheck %s --check-prefix=OFFSET
// RUN: sed 's/stride=16/stride=12/' %s | not spv-val --target-env vulkan1.2 - 2>&1 | FileCheck %s --check-prefix=STRIDE

// BINARY-NOT: warning
// OFFSET: :[[# @LINE + 2]]:{{[0-9]+}}: error: member 1 "radius" of Light at offset 8 overlaps member 0; offset 12 would fit
// OFFSET: note: member 0 "place" of Light takes the bytes from 0 to 11
!Light = !spirv.struct<Light, (place: vector<3xf32> [0], radius: f32 [12])>
// STRIDE: :[[# @LINE + 2]]:{{[0-9]+}}: error: the stride of {{.*}} is 12, but an element takes 16 bytes
// STRIDE-NOT: error
!Lights = !spirv.struct<Lights, (all: !spirv.array<2 x !Light, stride=16> [0]), Block>
spirv.module Logical GLSL450 requires #spirv.vce<v1.5, [Shader], []> {
  // BINDING: :[[# @LINE + 1]]:3: error: the Uniform variable @lights needs a DescriptorSet and a Binding{{.*}}UniformConstant-06677]
  spirv.GlobalVariable @lights bind(0, 1) : !spirv.ptr<!Lights, Uniform>
  spirv.GlobalConstant @size {built_in = "WorkgroupSize"} = dense<[8, 4, 1]> : vector<3xi32>
  spirv.func @main() "None" {
    %0 = spirv.mlir.addressof @lights : !spirv.ptr<!Lights, Uniform>
    %1 = spirv.Load "Uniform" %0 : !Lights
    spirv.Return
  }
  // LIST: :[[# @LINE + 1]]:3: error: the entry point "main" uses @lights, but does not list it; spv-opt --spirv-update-interface mends it
  spirv.EntryPoint "GLCompute" @main, @lights
  // SIZE: :[[# @LINE + 1]]:3: warning: the LocalSize [16 4 1] has no effect: the WorkgroupSize constant overrides it with [8 4 1]
  spirv.ExecutionMode @main "LocalSize", 8, 4, 1
}
