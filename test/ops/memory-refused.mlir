// Wrong variables, loads, stores and access chains.
// RUN: spv-opt --split-input-file --verify-diagnostics %s

func.func @f(%p: !spirv.ptr<f32, Private>) {
  // expected-error @+1 {{mismatch in result type and pointer type}}
  %0 = "spirv.Load"(%p) : (!spirv.ptr<f32, Private>) -> f64
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Private>, %n: i32) {
  // expected-error @+1 {{mismatch in result type and pointer type}}
  "spirv.Store"(%p, %n) : (!spirv.ptr<f32, Private>, i32) -> ()
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Private>) {
  // expected-error @+1 {{invalid alignment specification without aligned memory access}}
  %0 = "spirv.Load"(%p) {alignment = 8 : i32} : (!spirv.ptr<f32, Private>) -> f32
  return
}

// -----

func.func @f(%p: !spirv.ptr<f32, Private>) {
  // expected-error @+1 {{is a power of two}}
  %0 = spirv.Load "Private" %p ["Aligned", 12] : f32
  return
}

// -----

func.func @f() {
  %n = spirv.Constant 3 : i32
  // expected-error @+1 {{initializer must have the pointee type 'f32', but has 'i32'}}
  %0 = "spirv.Variable"(%n) {storage_class = #spirv.storage_class<Function>} : (i32) -> !spirv.ptr<f32, Function>
  return
}

// -----

func.func @f() {
  %n = spirv.Undef : i32
  // expected-error @+1 {{initializer must be the result of a constant}}
  %0 = spirv.Variable init(%n) : !spirv.ptr<i32, Function>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{can only be used to model function-level variables}}
  %0 = spirv.Variable : !spirv.ptr<i32, Workgroup>
  return
}

// -----

func.func @f(%p: !spirv.ptr<!spirv.struct<(f32, i32)>, Private>) {
  %two = spirv.Constant 2 : i8
  // expected-error @+1 {{index 2 out of bounds}}
  %0 = spirv.InBoundsAccessChain %p[%two] : !spirv.ptr<!spirv.struct<(f32, i32)>, Private>, i8 -> !spirv.ptr<i32, Private>
  return
}

// -----

func.func @f(%p: !spirv.ptr<!spirv.struct<(f32, i32)>, Private>) {
  %one = spirv.Constant 1 : i32
  // expected-error @+1 {{invalid result type: expected '!spirv.ptr<i32, Private>', but provided '!spirv.ptr<f32, Private>'}}
  %0 = spirv.AccessChain %p[%one] : !spirv.ptr<!spirv.struct<(f32, i32)>, Private>, i32 -> !spirv.ptr<f32, Private>
  return
}

// -----

func.func @f(%p: !spirv.ptr<!spirv.struct<(f32, i32)>, Private>, %at: i32) {
  // expected-error @+1 {{index must be an integer spirv.Constant}}
  %0 = spirv.PtrAccessChain %p[%at %at] : !spirv.ptr<!spirv.struct<(f32, i32)>, Private>, i32, i32 -> !spirv.ptr<f32, Private>
  return
}

// -----

func.func @f(%p: !spirv.ptr<!spirv.struct<(f32, i32)>, Private>) {
  // expected-error @+1 {{that must be a runtime array}}
  %0 = spirv.ArrayLength %p[1] : !spirv.ptr<!spirv.struct<(f32, i32)>, Private> -> i32
  return
}
