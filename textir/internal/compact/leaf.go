package compact

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// Defaults are the habits of a producer: above all the types of the integers and pointers that nothing else gives one.
type Defaults struct {
	Integer    *ir.Type // also of the index behind .member
	Component  *ir.Type // of the index behind .x
	ValueFirst bool     // the value of a Store is evaluated before its pointer

	strided map[*ir.Type]*ir.Type // by the same pointer without a stride
}

// AddPointer makes a pointer's stride that of every path to the same type in the same storage class.
func (d *Defaults) AddPointer(t *ir.Type) {
	if d.strided == nil {
		d.strided = map[*ir.Type]*ir.Type{}
	}
	d.strided[WithStride(t, 0)] = t
}

// Result returns the type of op, given the one that [Form.Result] infers.
func (d *Defaults) Result(op *ir.Op, inferred *ir.Type) *ir.Type {
	if op.Opcode() == spec.OpAccessChain && d.strided[inferred] != nil {
		return d.strided[inferred]
	}
	return inferred
}

// Swaps reports whether the first two operands of an op are evaluated in the reverse order.
func (d *Defaults) Swaps(code spec.Opcode) bool { return d.ValueFirst && code == spec.OpStore }

// The words of the line that changes a module's defaults.
const (
	DefaultsKeyword   = "defaults"
	DefaultInteger    = "integer"
	DefaultComponent  = "component"
	DefaultPointer    = "pointer"
	DefaultValueFirst = "value_first"
)

// StandardDefaults have the types of glslang.
func StandardDefaults(ctx *ir.Context) Defaults {
	return Defaults{Integer: ctx.Int(32, ir.Signed), Component: ctx.I32()}
}

// Siblings give the literals of an op their types: those of the first integer and the first
// float among its other operands, their components, or what they point to.
type Siblings struct{ Integer, Float *ir.Type }

// Add takes in the type of an operand that is no literal.
func (s *Siblings) Add(t *ir.Type) {
	if t.Kind() == ir.TypePointer {
		t = t.Elem()
	}
	switch scalar := t.Scalar(); {
	case s.Integer == nil && scalar.IsInt():
		s.Integer = scalar
	case s.Float == nil && scalar.IsFloat():
		s.Float = scalar
	}
}

// Reference returns the kind of op, and its attribute, for which the symbol of a declaration
// stands as an operand. The code is 0 if it stands for none.
func Reference(declaration *ir.Op) (code spec.Opcode, attr string) {
	switch {
	case opdef.SymbolType(declaration) == nil:
		return 0, ""
	case opdef.IsGlobalVariable(declaration):
		return opdef.OpAddressOf, "variable"
	}
	return opdef.OpReferenceOf, "spec_const"
}
