// RUN: spv-opt --spirv-update-interface %s | FileCheck %s
// RUN: sed 's/v1.4/v1.3/' %s | spv-opt --spirv-update-interface | FileCheck %s --check-prefix=OLD

spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader], []> {
  spirv.GlobalVariable @in {location = 0 : i32} : !spirv.ptr<f32, Input>
  spirv.GlobalVariable @idle {location = 1 : i32} : !spirv.ptr<f32, Output>
  spirv.GlobalVariable @state : !spirv.ptr<f32, Private>
  spirv.GlobalVariable @stale : !spirv.ptr<f32, Private>
  spirv.func @ping() "None" {
    %0 = spirv.mlir.addressof @in : !spirv.ptr<f32, Input>
    spirv.FunctionCall @pong() : () -> ()
    spirv.Return
  }
  spirv.func @pong() "None" {
    %0 = spirv.mlir.addressof @state : !spirv.ptr<f32, Private>
    spirv.FunctionCall @ping() : () -> ()
    spirv.Return
  }
  spirv.func @main() "None" {
    spirv.FunctionCall @pong() : () -> ()
    spirv.Return
  }
  spirv.func @empty() "None" {
    spirv.Return
  }
  // CHECK: "Vertex" @main, @idle, @state, @in{{$}}
  // OLD: "Vertex" @main, @idle, @in{{$}}
  spirv.EntryPoint "Vertex" @main, @stale, @idle, @idle
  // CHECK: "Vertex" @empty{{$}}
  spirv.EntryPoint "Vertex" @empty, @state
}
