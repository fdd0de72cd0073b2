// Wrong mesh outputs.
// RUN: spv-opt --split-input-file --verify-diagnostics %s

func.func @f(%n: i32, %m: si32) {
  // expected-error @+1 {{operand #1 must be 32-bit signless/unsigned integer, but got 'si32'}}
  spirv.EXT.SetMeshOutputs %n, %m : i32, si32
  return
}

// -----

func.func @f(%n: i32, %p: !spirv.ptr<f32, Workgroup>) {
  // expected-error @+1 {{storage class of TaskPayloadWorkgroupEXT}}
  spirv.EXT.EmitMeshTasks %n, %n, %n, %p : i32, i32, i32, !spirv.ptr<f32, Workgroup>
}
