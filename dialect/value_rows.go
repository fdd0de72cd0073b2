package dialect

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// The shapes of row that the families of ops on plain values share.

// extra makes a row from one of MLIR's families that of an op which MLIR 22 lacks.
func (r row) extra() row {
	r.InMLIR, r.Portable = false, nil
	return r
}

func (r row) traits(traits ir.Traits) row { r.Traits = traits; return r }

func (r row) commutative() row { r.Traits |= ir.Commutative; return r }

// needing is MLIR's availability for an op of every version that takes one of capabilities.
func needing(capabilities ...spec.Capability) spec.Availability {
	a := spec.OpIAdd.Instruction().Availability
	a.Capabilities = capabilities
	return a
}

// uniformOp is a pure op whose operands have the type of its result, which alone is spelled.
func uniformOp(name string, class *opdef.TypeConstraint, operands ...string) row {
	fields := make([]field, len(operands))
	for i, operand := range operands {
		fields[i] = like(operand, class, "result")
	}
	return mlirOp(name, ir.Pure, fields...).returns(value("result", class)).format("operands attr-dict : type($result)")
}

// unaryOp is like uniformOp, but has its attributes last.
func unaryOp(name string, class *opdef.TypeConstraint) row {
	return mlirOp(name, ir.Pure, value("operand", class)).returns(like("result", class, "operand")).
		format("$operand : type($operand) attr-dict")
}

// anySign adds the rule that types are the same but for signedness, which MLIR counts too.
func (r row) anySign() row { return r.verify(oneLikeness).portable(oneType) }

// spelledOut is a pure op whose every type is spelled.
func spelledOut(name string, result *opdef.TypeConstraint, operands ...field) row {
	return mlirOp(name, ir.Pure, operands...).returns(value("result", result)).
		format("operands attr-dict : type(operands) -> type($result)")
}
