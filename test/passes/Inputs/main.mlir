spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.GlobalVariable @camera bind(0, 0) : !spirv.ptr<!spirv.struct<Camera, (f32 [0]), Block>, Uniform>
  spirv.GlobalVariable @light bind(0, 1) : !spirv.ptr<!spirv.struct<Light, (i32 [4]), BufferBlock>, Uniform>
  spirv.GlobalVariable @depth {location = 0 : i32} : !spirv.ptr<f32, Input>
  spirv.GlobalVariable @out : !spirv.ptr<!spirv.struct<(f32 [BuiltIn=1]), Block>, Output>
  spirv.func @wanted(!spirv.struct<Pair, (f32, i32)>) "None" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "place", linkage_type = <Import>>}
  spirv.func @main() "None" {
    %zero = spirv.Constant 0 : i32
    %light = spirv.mlir.addressof @light : !spirv.ptr<!spirv.struct<Light, (i32 [4]), BufferBlock>, Uniform>
    %0 = spirv.AccessChain %light[%zero] : !spirv.ptr<!spirv.struct<Light, (i32 [4]), BufferBlock>, Uniform>, i32 -> !spirv.ptr<i32, Uniform>
    %1 = spirv.Load "Uniform" %0 : i32
    spirv.Store "Uniform" %0, %1 : i32
    %2 = spirv.Undef : !spirv.struct<Pair, (f32, i32)>
    spirv.FunctionCall @wanted(%2) : (!spirv.struct<Pair, (f32, i32)>) -> ()
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main, @depth, @out
}
