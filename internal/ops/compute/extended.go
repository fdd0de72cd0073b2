package compute

import (
	"fmt"

	"github.com/spvir/spvir/internal/opdef"
	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// The shapes of row that GLSL.std.450 and OpenCL.std have in common.

// extended completes the row of an extended instruction that MLIR 22 has.
func extended(r Row, capability spec.Capability) Row {
	return r.Available(Needing(capability)).Refuse(usualLength)
}

// usualLength refuses the long vectors that extensions bring.
func usualLength(op *ir.Op, _ *opdef.Scope) error {
	if t := TypeAt(op, 0); t.Kind() == ir.TypeVector && !IsMLIRLength(t.Len()) {
		return fmt.Errorf("operand #0 must be %s, but got '%s'", opdef.Of(op).Fields[0].Type.Summary, t)
	}
	return nil
}

// componentwise is the family of ops that take one to three operands of the type of their result.
func componentwise(name string, class *opdef.TypeConstraint, arity int) Row {
	switch arity {
	case 1:
		return UnaryOp(name, class).AnySign()
	case 2:
		return UniformOp(name, class, "lhs", "rhs").AnySign()
	}
	return UniformOp(name, class, "x", "y", "z").AnySign()
}

var resultIsComponent = Agree(SameComponent, "failed to verify that result type must match operand element type", 0, TheResult)

func vectorLength(name string) Row {
	return SpelledOut(name, FloatType, Value("operand", FloatOrVector)).Verify(resultIsComponent)
}

func vectorDistance(name string) Row {
	return SpelledOut(name, FloatType, Value("p0", FloatOrVector), Value("p1", FloatOrVector)).
		Verify(Agree(Identical, SaySameType("p0, p1"), 0, 1), resultIsComponent)
}

// crossProduct is for vectors of three components, and in OpenCL also of four.
func crossProduct(name string, longest int64) Row {
	return componentwise(name, FloatOrVector, 2).Verify(func(op *ir.Op, _ *opdef.Scope) error {
		if n := op.Type().Len(); n < 3 || n > longest {
			return fmt.Errorf("is not defined for '%s'", op.Type())
		}
		return nil
	})
}

// scaledByExponent is the family of ops that take floats and as many integers.
func scaledByExponent(name string) Row {
	return MlirOp(name, ir.Pure, Value("x", FloatOrVector), Value("exp", IntOrVector)).Returns(Value("y", FloatOrVector)).
		Format("attr-dict $x : type($x), $exp : type($exp) -> type($y)").
		Verify(Agree(Identical, SaySameType("x, y"), 0, TheResult),
			Agree(func(a, b *ir.Type) bool { return a.IsScalar() == b.IsScalar() }, "operands must both be scalars or vectors", 0, 1),
			Agree(sameLength, "operands must have the same number of elements", 0, 1))
}
