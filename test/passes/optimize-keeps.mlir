// RUN: spv-opt --split-input-file --strict -O %s | FileCheck %s

// A value with a rounding mode may only be stored: it is neither forwarded, nor joined to its neighbour.
// CHECK:      %[[ROUNDED:.*]] = spirv.FConvert
// CHECK:      spirv.Store "Output" %[[FIRST:.*]], %[[ROUNDED]]
// CHECK-NEXT: %[[AGAIN:.*]] = spirv.Load "Output" %[[FIRST]]
// CHECK-NEXT: %[[SUM:.*]] = spirv.FAdd %[[AGAIN]], %[[AGAIN]]
// CHECK:      spirv.Store "Output" %{{.*}}, %[[SUM]]
!pair = !spirv.ptr<vector<2xf16>, Output>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Float16, StorageInputOutput16], []> {
  spirv.GlobalVariable @in {location = 0 : i32} : !spirv.ptr<f32, Input>
  spirv.GlobalVariable @out {location = 0 : i32} : !pair
  spirv.func @main() "None" {
    %0 = spirv.Constant 0 : i32
    %1 = spirv.Constant 1 : i32
    %in = spirv.mlir.addressof @in : !spirv.ptr<f32, Input>
    %out = spirv.mlir.addressof @out : !pair
    %x = spirv.Load "Input" %in : f32
    %rounded = spirv.FConvert %x {fp_rounding_mode = #spirv.fp_rounding_mode<RTZ>} : f32 to f16
    %first = spirv.AccessChain %out[%0] : !pair, i32 -> !spirv.ptr<f16, Output>
    spirv.Store "Output" %first, %rounded : f16
    %again = spirv.Load "Output" %first : f16
    %sum = spirv.FAdd %again, %again : f16
    %second = spirv.AccessChain %out[%1] : !pair, i32 -> !spirv.ptr<f16, Output>
    spirv.Store "Output" %second, %sum : f16
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main, @in, @out
}

// -----

// The unused read of a volatile image stays, and that of another goes.
// CHECK-NOT:  @plain
// CHECK:      spirv.mlir.addressof @watched
// CHECK:      spirv.ImageRead
// CHECK-NEXT: spirv.Return
!image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, R32f>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.GlobalVariable @watched bind(0, 0) {volatile} : !spirv.ptr<!image, UniformConstant>
  spirv.GlobalVariable @plain bind(0, 1) : !spirv.ptr<!image, UniformConstant>
  spirv.func @main() "None" {
    %at = spirv.Constant dense<[1, 2]> : vector<2xi32>
    %0 = spirv.mlir.addressof @watched : !spirv.ptr<!image, UniformConstant>
    %1 = spirv.Load "UniformConstant" %0 : !image
    %2 = spirv.ImageRead %1, %at : !image, vector<2xi32> -> vector<4xf32>
    %3 = spirv.mlir.addressof @plain : !spirv.ptr<!image, UniformConstant>
    %4 = spirv.Load "UniformConstant" %3 : !image
    %5 = spirv.ImageRead %4, %at : !image, vector<2xi32> -> vector<4xf32>
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----

// A coherent image is still one behind a copy, or as a parameter.
// CHECK-LABEL: spirv.func @peek
// CHECK:       spirv.ImageRead %arg0
// CHECK-LABEL: spirv.func @main
// CHECK:       %[[COPY:.*]] = spirv.CopyObject
// CHECK-NEXT:  spirv.ImageRead %[[COPY]]
!image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, R32f>
spirv.module Logical GLSL450 requires #spirv.vce<v1.5, [Shader, ShaderNonUniform], []> {
  spirv.GlobalVariable @watched bind(0, 0) {coherent} : !spirv.ptr<!image, UniformConstant>
  spirv.func @peek(%image: !image) "DontInline" {
    %at = spirv.Constant dense<[3, 4]> : vector<2xi32>
    %0 = spirv.ImageRead %image, %at : !image, vector<2xi32> -> vector<4xf32>
    spirv.Return
  }
  spirv.func @main() "None" {
    %at = spirv.Constant dense<[1, 2]> : vector<2xi32>
    %0 = spirv.mlir.addressof @watched : !spirv.ptr<!image, UniformConstant>
    %1 = spirv.Load "UniformConstant" %0 : !image
    %2 = spirv.CopyObject %1 {non_uniform} : !image
    %3 = spirv.ImageRead %2, %at : !image, vector<2xi32> -> vector<4xf32>
    spirv.FunctionCall @peek(%1) : (!image) -> ()
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @watched
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----

// An input that is passed through reaches the next stage with no instruction.
// CHECK: spirv.EntryPoint "Geometry" @main, @passed{{$}}
!inputs = !spirv.ptr<!spirv.array<3 x f32>, Input>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Geometry, GeometryShaderPassthroughNV], [SPV_NV_geometry_shader_passthrough]> {
  spirv.GlobalVariable @passed {location = 0 : i32, passthrough_nv} : !inputs
  spirv.GlobalVariable @ignored {location = 1 : i32} : !inputs
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "Geometry" @main, @passed, @ignored
  spirv.ExecutionMode @main "Triangles"
  spirv.ExecutionMode @main "OutputTriangleStrip"
}

// -----

// A uniform buffer that is said to be aliased may change.
// CHECK: spirv.Load "Uniform"
// CHECK: spirv.Store "StorageBuffer"
// CHECK: spirv.Load "Uniform"
!Word = !spirv.struct<Word, (i32 [0]), Block>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.GlobalVariable @read bind(0, 0) {aliased} : !spirv.ptr<!Word, Uniform>
  spirv.GlobalVariable @written bind(0, 1) {aliased} : !spirv.ptr<!Word, StorageBuffer>
  spirv.func @main() "None" {
    %0 = spirv.Constant 0 : i32
    %read = spirv.mlir.addressof @read : !spirv.ptr<!Word, Uniform>
    %written = spirv.mlir.addressof @written : !spirv.ptr<!Word, StorageBuffer>
    %from = spirv.AccessChain %read[%0] : !spirv.ptr<!Word, Uniform>, i32 -> !spirv.ptr<i32, Uniform>
    %to = spirv.AccessChain %written[%0] : !spirv.ptr<!Word, StorageBuffer>, i32 -> !spirv.ptr<i32, StorageBuffer>
    %before = spirv.Load "Uniform" %from : i32
    spirv.Store "StorageBuffer" %to, %0 : i32
    %after = spirv.Load "Uniform" %from : i32
    %lost = spirv.ISub %before, %after : i32
    spirv.Store "StorageBuffer" %to, %lost : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----

// An index that folds to a negative constant stays valid, and keeps its bits.
// CHECK: %[[INDEX:.*]] = spirv.Constant -3 : i32
// CHECK: spirv.AccessChain %{{.*}}[%[[INDEX]]]
!row = !spirv.ptr<!spirv.array<2 x f32>, Output>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.SpecConstant @wanted spec_id(0) = false
  spirv.GlobalVariable @out {location = 0 : i32} : !row
  spirv.func @main() "None" {
    %wanted = spirv.mlir.referenceof @wanted : i1
    spirv.SelectionMerge ^end
    spirv.BranchConditional %wanted, ^store, ^end
  ^store:
    %three = spirv.Constant 3 : si32
    %half = spirv.Constant 0.5 : f32
    %i = spirv.SNegate %three : si32
    %out = spirv.mlir.addressof @out : !row
    %p = spirv.AccessChain %out[%i] : !row, si32 -> !spirv.ptr<f32, Output>
    spirv.Store "Output" %p, %half : f32
    spirv.Branch ^end
  ^end:
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main, @out
}
