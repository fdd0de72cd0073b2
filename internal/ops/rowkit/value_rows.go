package rowkit

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// The shapes of row that the families of ops on plain values share.

// Extra makes a row from one of MLIR's families that of an op which MLIR 22 lacks.
func (r Row) Extra() Row {
	r.InMLIR, r.Row.Portable = false, nil
	return r
}

func (r Row) Traits(traits ir.Traits) Row { r.Row.Traits = traits; return r }

func (r Row) Commutative() Row { r.Row.Traits |= ir.Commutative; return r }

// Needing is MLIR's availability for an op of every version that takes one of capabilities.
func Needing(capabilities ...spec.Capability) spec.Availability {
	a := spec.OpIAdd.Instruction().Availability
	a.Capabilities = capabilities
	return a
}

// UniformOp is a pure op whose operands have the type of its result, which alone is spelled.
func UniformOp(name string, class *opdef.TypeConstraint, operands ...string) Row {
	fields := make([]Field, len(operands))
	for i, operand := range operands {
		fields[i] = Like(operand, class, "result")
	}
	return MlirOp(name, ir.Pure, fields...).Returns(Value("result", class)).Format("operands attr-dict : type($result)")
}

// UnaryOp is like UniformOp, but has its attributes last.
func UnaryOp(name string, class *opdef.TypeConstraint) Row {
	return MlirOp(name, ir.Pure, Value("operand", class)).Returns(Like("result", class, "operand")).
		Format("$operand : type($operand) attr-dict")
}

// AnySign adds the rule that types are the same but for signedness, which MLIR counts too.
func (r Row) AnySign() Row { return r.Verify(oneLikeness).Portable(OneType) }

// SpelledOut is a pure op whose every type is spelled.
func SpelledOut(name string, result *opdef.TypeConstraint, operands ...Field) Row {
	return MlirOp(name, ir.Pure, operands...).Returns(Value("result", result)).
		Format("operands attr-dict : type(operands) -> type($result)")
}
