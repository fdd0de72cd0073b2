// RUN: spv-opt --spirv-modules-only --split-input-file --verify-diagnostics %s -o %t

acme.outer {
  spirv.module Logical GLSL450 {
    spirv.func @f(%a: f32) "None" {
      // expected-error @+1 {{'spirv.IAdd' op operand #0 must be}}
      %0 = spirv.IAdd %a, %a : f32
      spirv.Return
    }
  }
}

// -----

// expected-error @+1 {{unknown SPIR-V type: pointer_to}}
!used = !spirv.pointer_to<f32>
spirv.module Logical GLSL450 { spirv.GlobalVariable @v : !used }

// -----

// expected-error @+1 {{this '{' is never closed}}
acme.outer {
  spirv.module Logical GLSL450 {}

// -----

// expected-error @+1 {{expected ')'}}
acme.outer { acme.call(%a }

// -----

// expected-error @+1 {{this '}' closes nothing}}
spirv.module Logical GLSL450 {} }

// -----

// expected-error @+1 {{'spirv.target_env' must be a spirv::TargetEnvAttr}}
acme.outer attributes {spirv.target_env = 3} {
  spirv.module Logical GLSL450 {}
}

// -----

func.func @host(%outside: i32) {
  spirv.module Logical GLSL450 {
    spirv.func @f() -> i32 "None" {
      // expected-error @+1 {{use of undeclared SSA value name}}
      spirv.ReturnValue %outside : i32
    }
  }
}

// -----

!same = f32
!same = f32
!other = f32
// expected-error @+1 {{redefinition of type alias id 'other'}}
!other = i32
spirv.module Logical GLSL450 { spirv.func @f(!same, !other) "None" }
