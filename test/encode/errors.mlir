// RUN: spv-translate --serialize --strict --split-input-file --verify-diagnostics %s -o /dev/null

// What has no place in a binary, or could not be decoded again, is refused.

// expected-error @below {{module must have 'vce_triple' attribute}}
spirv.module Logical GLSL450 {
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage], []> {
  spirv.func @f() "None" {
    spirv.Return
  }
  // expected-error @below {{too few operands for ExecutionMode with LocalSize}}
  spirv.ExecutionMode @f "LocalSize", 8, 4
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage], []> {
  spirv.func @f() "None" {
    spirv.Return
  }
  // expected-error @below {{too many operands for ExecutionMode with OriginUpperLeft}}
  spirv.ExecutionMode @f "OriginUpperLeft", 1
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage], []> {
  spirv.func @f() "None" {
    spirv.Return
  }
  // expected-error @below {{execution mode LocalSizeId takes ids}}
  spirv.ExecutionMode @f "LocalSizeId", 1, 2, 3
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage], []> {
  // expected-error @below {{use of undefined symbol '@absent'}}
  spirv.ExecutionMode @absent "OriginUpperLeft"
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage], []> {
  spirv.func @f(%x: f32) "None" {
    // expected-error @below {{unhandled attribute with name : colour}}
    %0 = spirv.FNegate %x {colour = 3 : i32} : f32
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage], []> {
  spirv.func @f(%x: f32) "None" {
    // expected-error @below {{expected integer attribute for Location}}
    %0 = spirv.FNegate %x {location} : f32
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage], []> {
  spirv.func @f(%p: !spirv.ptr<f32, Function>, %x: f32) "None" {
    // expected-error @below {{has no result to carry a name or a decoration}}
    spirv.Store "Function" %p, %x : f32 {relaxed_precision}
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage], []> {
  spirv.func @f(%p: !spirv.ptr<f32, Workgroup>) "None" {
    // expected-error @below {{too few operands for Load with MakePointerVisible}}
    %0 = spirv.Load "Workgroup" %p ["MakePointerVisible"] : f32
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage], []> {
  spirv.func @f() "None" {
    // expected-error @below {{too few operands for LoopMerge with PeelCount}}
    spirv.mlir.loop control(PeelCount) {
      spirv.Branch ^head
    ^head:
      spirv.Branch ^next
    ^next:
      spirv.Branch ^head
    ^done:
      spirv.mlir.merge
    }
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage], []> {
  // expected-error @below {{cannot hold a NUL character}}
  spirv.SourceExtension "a\00b"
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage], []> {
  spirv.func @f() "None" {
    // expected-error @below {{past the limit of 67108864}}
    %0 = spirv.Constant dense<2.5> : tensor<70000000xf32> : !spirv.array<70000000 x f32>
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage], []> {
  spirv.SpecConstantOp @a : i32 {
    %0 = spirv.mlir.referenceof @b : i32
    %1 = spirv.Not %0 : i32
    spirv.mlir.yield %1 : i32
  }
  spirv.SpecConstantOp @b : i32 {
    // expected-error @below {{'@a' is defined in terms of itself}}
    %0 = spirv.mlir.referenceof @a : i32
    %1 = spirv.Not %0 : i32
    spirv.mlir.yield %1 : i32
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage], []> {
  // What MLIR's passes leave on a function is no fault, but a decoration that would be lost is.
  spirv.func @f() "None" attributes {workgroup_attributions = 0 : i64, sym_visibility = "private", my.note = 1} {
    // expected-error @below {{attribute 'relaxed_precision' has no place in a binary}}
    spirv.Branch ^end {relaxed_precision}
  ^end:
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage], []> {
  spirv.SpecConstant @flag = true
  // expected-error @below {{'@flag' is not a function}}
  spirv.ExecutionMode @flag "OriginUpperLeft"
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage], []> {
  spirv.func @f() "None" {
    // expected-error @below {{the set "Acme.math" is not a NonSemantic one}}
    spirv.ExtInst "Acme.math", 3
    spirv.Return
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage], []> {
  // expected-error @below {{'spirv.Nop' at module scope}}
  spirv.Nop
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader, Linkage], []> {
  // expected-error @below {{invalid BuiltIn decoration attribute Positon; did you mean 'Position'?}}
  spirv.GlobalVariable @at built_in("Positon") : !spirv.ptr<vector<4xf32>, Output>
}
