package dialect

import (
	"fmt"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// The shapes of row that GLSL.std.450 and OpenCL.std have in common.

// extended completes the row of an extended instruction that MLIR 22 has.
func extended(r row, capability spec.Capability) row {
	return r.available(needing(capability)).refuse(usualLength)
}

// usualLength refuses the long vectors that extensions bring.
func usualLength(op *ir.Op, _ *opdef.Scope) error {
	if t := typeAt(op, 0); t.Kind() == ir.TypeVector && !isMLIRLength(t.Len()) {
		return fmt.Errorf("operand #0 must be %s, but got '%s'", opdef.Of(op).Fields[0].Type.Summary, t)
	}
	return nil
}

// componentwise is the family of ops that take one to three operands of the type of their result.
func componentwise(name string, class *opdef.TypeConstraint, arity int) row {
	switch arity {
	case 1:
		return unaryOp(name, class).anySign()
	case 2:
		return uniformOp(name, class, "lhs", "rhs").anySign()
	}
	return uniformOp(name, class, "x", "y", "z").anySign()
}

var resultIsComponent = agree(sameComponent, "failed to verify that result type must match operand element type", 0, theResult)

func vectorLength(name string) row {
	return spelledOut(name, floatType, value("operand", floatOrVector)).verify(resultIsComponent)
}

func vectorDistance(name string) row {
	return spelledOut(name, floatType, value("p0", floatOrVector), value("p1", floatOrVector)).
		verify(agree(identical, saySameType("p0, p1"), 0, 1), resultIsComponent)
}

// crossProduct is for vectors of three components, and in OpenCL also of four.
func crossProduct(name string, longest int64) row {
	return componentwise(name, floatOrVector, 2).verify(func(op *ir.Op, _ *opdef.Scope) error {
		if n := op.Type().Len(); n < 3 || n > longest {
			return fmt.Errorf("is not defined for '%s'", op.Type())
		}
		return nil
	})
}

// scaledByExponent is the family of ops that take floats and as many integers.
func scaledByExponent(name string) row {
	return mlirOp(name, ir.Pure, value("x", floatOrVector), value("exp", intOrVector)).returns(value("y", floatOrVector)).
		format("attr-dict $x : type($x), $exp : type($exp) -> type($y)").
		verify(agree(identical, saySameType("x, y"), 0, theResult),
			agree(func(a, b *ir.Type) bool { return a.IsScalar() == b.IsScalar() }, "operands must both be scalars or vectors", 0, 1),
			agree(sameLength, "operands must have the same number of elements", 0, 1))
}
