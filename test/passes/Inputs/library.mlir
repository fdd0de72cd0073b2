!View = !spirv.struct<View, (zoom: f32 [0]), Block>
!Out = !spirv.struct<(vector<4xf32> [BuiltIn=0]), Block>
spirv.module PhysicalStorageBuffer64 GLSL450 requires #spirv.vce<v1.5, [Shader, Linkage, PhysicalStorageBufferAddresses], []> {
  spirv.GlobalVariable @view bind(0, 0) : !spirv.ptr<!View, Uniform>
  spirv.GlobalVariable @light bind(0, 2) : !spirv.ptr<!spirv.struct<Light, (f32 [8]), Block>, Uniform>
  spirv.GlobalVariable @z {location = 0 : i32} : !spirv.ptr<f32, Input>
  spirv.GlobalVariable @vertex : !spirv.ptr<!Out, Output>
  spirv.func @place(%pair: !spirv.struct<(f32, i32)>) "None" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "place", linkage_type = <Export>>} {
    %zero = spirv.Constant 0 : i32
    %view = spirv.mlir.addressof @view : !spirv.ptr<!View, Uniform>
    %0 = spirv.AccessChain %view[%zero] : !spirv.ptr<!View, Uniform>, i32 -> !spirv.ptr<f32, Uniform>
    %1 = spirv.Load "Uniform" %0 : f32
    %z = spirv.mlir.addressof @z : !spirv.ptr<f32, Input>
    %2 = spirv.Load "Input" %z : f32
    %3 = spirv.CompositeConstruct %1, %1, %2, %2 : (f32, f32, f32, f32) -> vector<4xf32>
    %vertex = spirv.mlir.addressof @vertex : !spirv.ptr<!Out, Output>
    %4 = spirv.AccessChain %vertex[%zero] : !spirv.ptr<!Out, Output>, i32 -> !spirv.ptr<vector<4xf32>, Output>
    spirv.Store "Output" %4, %3 : vector<4xf32>
    spirv.Return
  }
}
