// Wrong atomics and barriers.
// RUN: spv-opt --split-input-file --verify-diagnostics %s

func.func @f(%p: !spirv.ptr<f32, Workgroup>, %x: f32) {
  // expected-error @+1 {{operand #1 must be 8/16/32/64-bit integer, but got 'f32'}}
  %0 = spirv.AtomicXor <Device> <None> %p, %x : !spirv.ptr<f32, Workgroup>
  return
}

// -----

func.func @f(%p: !spirv.ptr<i64, Workgroup>) {
  // expected-error @+1 {{`result` type matches pointee type of `pointer`}}
  %0 = "spirv.AtomicLoad"(%p) {memory_scope = #spirv.scope<Device>, semantics = #spirv.memory_semantics<None>} : (!spirv.ptr<i64, Workgroup>) -> i32
  return
}

// -----

func.func @f(%p: !spirv.ptr<i64, Workgroup>) {
  // expected-error @+1 {{points to a 32-bit integer}}
  spirv.AtomicFlagClear <Device> <None> %p : !spirv.ptr<i64, Workgroup>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expected at most one of these four memory constraints}}
  spirv.ControlBarrier <Workgroup>, <Workgroup>, <Release|SequentiallyConsistent>
  return
}
