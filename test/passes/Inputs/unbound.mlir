spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.GlobalVariable @lost : !spirv.ptr<f32, Input>
  spirv.func @second() "None" {
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @second, @lost
}
