package cooperative

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

// A function is the type of one that an instruction calls for each element.
type function struct {
	stream.Type
	def *stream.Inst
}

// callback reports an error if an operand is no function; then its result does not exist.
func callback(c *check.Context, in *stream.Inst, id stream.ID) function {
	def := c.Def(id)
	if def.Opcode != spec.OpFunction {
		c.Errorf(in, "%v calls a function, but %v is an %v", in.Opcode, id, def.Opcode)
	} else if t := c.Type(def.ID(1)); t.Opcode == spec.OpTypeFunction {
		return function{t, def}
	}
	return function{c.Type(0), def}
}

func (f function) parameter(c *check.Context, i int) stream.Type { return c.Type(f.ID(1 + i)) }

func (f function) expect(c *check.Context, in *stream.Inst, returned stream.Type, parameters int) {
	if got := c.Type(f.ID(0)); got != returned {
		c.Errorf(in, "the function of %v must return %v, not %v", in.Opcode, returned, got).Notef(f.def, "the function")
	} else if len(f.Args)-1 != parameters {
		c.Errorf(in, "the function of %v must have %d parameters, not %d", in.Opcode, parameters, len(f.Args)-1).Notef(f.def, "the function")
	}
}

func (f function) expectParameter(c *check.Context, in *stream.Inst, i int, want stream.Type) {
	if f.parameter(c, i) != want {
		f.refuse(c, in, i, c.Sprintf("%v", want))
	}
}

func (f function) expectShape(c *check.Context, in *stream.Inst, i int, want shape.Shape) {
	if !want.Holds(f.parameter(c, i)) {
		f.refuse(c, in, i, want.String())
	}
}

func (f function) refuse(c *check.Context, in *stream.Inst, i int, want string) {
	c.Errorf(in, "parameter %d of the function of %v must be %s, not %v", i, in.Opcode, want, f.parameter(c, i)).Notef(f.def, "the function")
}
