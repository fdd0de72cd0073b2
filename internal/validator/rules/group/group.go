// Package group checks the instructions that invocations run together: those of subgroups,
// quads and workgroups, the clock, and a kernel's pipes and queues.
package group

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/access"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

// Register adds the family's rules.
func Register(t *check.Table) {
	registerNonUniform(t)
	registerUniform(t)
	registerVendors(t)
	registerPipes(t)
	registerQueues(t)
}

var (
	same    = shape.Same(shape.Result)
	values  = shape.Scalar.OrVector()
	numbers = shape.Number.OrVector()
	ints    = shape.Int.OrVector()
	floats  = shape.Float.OrVector()
	bools   = shape.Bool.OrVector()
	ballot  = shape.U32.Vector(4)
	size    = shape.Int.Bits(32, 64)
	event   = shape.Of(spec.OpTypeEvent)
)

// checkEncodings refuses floats that are not IEEE's, which are only for storing, converting and multiplying matrices.
func checkEncodings(c *check.Context, in *stream.Inst) {
	for _, at := range c.IDOperands(in) {
		if t := c.TypeOf(in.ID(int(at))); t.Component().IsFloat() && len(t.Component().Args) > 1 {
			c.Errorf(in, "%v cannot take %v; convert to an IEEE float first", in.Opcode, t)
		}
	}
}

func checkTypedPointers(c *check.Context, in *stream.Inst) {
	for _, id := range in.Args {
		if c.TypeOf(stream.ID(id)).Opcode == spec.OpTypeUntypedPointerKHR {
			c.Errorf(in, "%v cannot take %v, an untyped pointer", in.Opcode, stream.ID(id))
		}
	}
}

// scoped returns the rule for an instruction whose first operand is an execution scope, and whose others have these shapes.
func scoped(result shape.Shape, operands ...shape.Shape) check.Rule {
	signature := shape.Signature(result, append([]shape.Shape{shape.Skip}, operands...)...)
	return func(c *check.Context, in *stream.Inst) {
		access.ExecutionScope(c, in, in.ID(0))
		signature(c, in)
		checkEncodings(c, in)
	}
}
