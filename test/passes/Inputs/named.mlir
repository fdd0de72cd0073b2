!Node = !spirv.struct<Node, (next: !spirv.ptr<!spirv.struct<Node>, PhysicalStorageBuffer> [0]), Block>
spirv.module PhysicalStorageBuffer64 GLSL450 {
  spirv.GlobalVariable @head bind(0, 0) : !spirv.ptr<!Node, StorageBuffer>
}
