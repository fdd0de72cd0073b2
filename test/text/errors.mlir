// RUN: spv-opt --split-input-file --verify-diagnostics %s

func.func @f(%x: f32) {
  // expected-error @+1 {{custom op 'spirv.FMull' is unknown; did you mean 'spirv.FMul'?}}
  %0 = spirv.FMull %x, %x : f32
}

// -----

// expected-error @+1 {{does not allow unknown operations; did you mean 'spirv.GL.Sqrt'?}}
"spirv.GL.Sqr"() : () -> ()

// -----

// expected-error @+1 {{operation being parsed with an unregistered dialect}}
"acme.thing"() : () -> ()

// -----

// expected-note @+1 {{prior use here}}
func.func @f(%x: f16) {
  // expected-error @+1 {{use of value '%x' expects different type than prior uses: 'f64' vs 'f16'}}
  %0 = spirv.FNegate %x : f64
}

// -----

func.func @f() {
  // expected-note @+1 {{previously used here with type 'i8'}}
  %0 = spirv.Not %late : i8
  // expected-error @+1 {{definition of SSA value '%late#0' has type 'i16'}}
  %late = spirv.Undef : i16
}

// -----

// expected-note @+1 {{previously defined here}}
func.func @f(%x: i8) {
  spirv.mlir.loop {
    // expected-error @+1 {{redefinition of SSA value '%x'}}
    %x = spirv.Undef : i8
  }
}

// -----

func.func @f() {
  spirv.mlir.selection {
    %inside = spirv.Undef : i8
    spirv.mlir.merge
  }
  // expected-error @+1 {{use of undeclared SSA value name}}
  %0 = spirv.Not %inside : i8
  return
}

// -----

func.func @f() {
  spirv.mlir.loop {
    // expected-error @+1 {{reference to an undefined block}}
    spirv.Branch ^outside
  }
^outside:
  return
}

// -----

func.func @f() {
  spirv.Branch ^twice
^twice:
  return
// expected-error @+1 {{redefinition of block '^twice'}}
^twice:
  return
}

// -----

func.func @f(%x: i8) {
// expected-error @+1 {{invalid block name in region with named arguments}}
^entry:
  return
}

// -----

// expected-error @+1 {{operation defines 1 results but was provided 3 to bind}}
%a, %b:2 = spirv.Undef : i8

// -----

// expected-error @+1 {{cannot name an operation with no results}}
%a = spirv.EmitVertex

// -----

%a = spirv.Undef : i8
// expected-error @+1 {{reference to invalid result number}}
%b = spirv.Not %a#1 : i8

// -----

%a = spirv.Undef : i8
// expected-error @+1 {{number of operands and types do not match: got 3 operands and 2 types}}
%b = spirv.IMul %a, %a, %a : i8

// -----

%a = spirv.Undef : i8
// expected-error @+1 {{expected 1 operand type but had 2}}
%b = "spirv.Not"(%a) : (i8, i8) -> i8

// -----

// expected-error @+1 {{'spirv.Not' op requires a single operand}}
%b = "spirv.Not"() : () -> i8

// -----

func.func @f(%c: i1) {
  // expected-error @+1 {{operand count (1) does not match with the total size (2)}}
  "spirv.BranchConditional"(%c)[^a, ^a] <{operandSegmentSizes = array<i32: 1, 1, 0>}> : (i1) -> ()
^a:
  return
}

// -----

func.func @f(%n: i8) {
  // expected-error @+1 {{integer value too large}}
  spirv.Switch %n : i8, [default: ^a, 256: ^a]
^a:
  return
}

// -----

// expected-error @+1 {{invalid loop_control attribute specification: Unrol; did you mean 'Unroll'?}}
spirv.mlir.loop control(Unrol) {}

// -----

// expected-error @+1 {{expected ',' and a further operand of kind LiteralInteger}}
spirv.Source <GLSL>
