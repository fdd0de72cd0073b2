package pointers

import (
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

var holdsMatrix = check.Holds(func(_ *check.Context, t stream.Type) bool { return t.IsMatrix() })

// checkVariablePointers checks what a pointer that is chosen at run time may point to.
func checkVariablePointers(c *check.Context) {
	flow := newFlow(c)
	isVariable := func(id stream.ID) bool { return flow.facts[node{id: id}].variable }
	reported := map[stream.ID]bool{} // with the pointers that come from them
	for i := range c.Insts {
		in := &c.Insts[i]
		var finding *check.Finding
		switch {
		case slices.ContainsFunc(c.IDOperands(in), func(at uint32) bool { return reported[in.ID(int(at))] }) || c.Faulty(in):
			reported[in.Result] = c.Type(in.Type).IsPointer()
			continue
		case in.Opcode == spec.OpArrayLength && isVariable(in.ID(0)), in.Opcode == spec.OpUntypedArrayLengthKHR && isVariable(in.ID(1)):
			c.Errorf(in, "%v cannot take a variable pointer", in.Opcode)
		case in.Opcode == spec.OpLoad && isVariable(in.ID(0)) && holdsMatrix(c, c.Type(in.Type)),
			in.Opcode == spec.OpStore && isVariable(in.ID(0)) && holdsMatrix(c, c.TypeOf(in.ID(1))):
			c.Errorf(in, "%v cannot move a matrix through %v, a variable pointer", in.Opcode, in.ID(0))
		case in.Opcode != spec.OpFunction && isVariable(in.Result):
			finding = checkTarget(c, in, flow.facts[node{id: in.Result}])
		}
		if finding != nil {
			reported[in.Result] = true
		}
	}
}

func checkTarget(c *check.Context, in *stream.Inst, known facts) *check.Finding {
	t := c.Type(in.Type).Pointee()
	switch {
	case t.IsArray() && (c.Has(t.Element().Result, spec.DecorationBlock) || c.Has(t.Element().Result, spec.DecorationBufferBlock)):
		return c.Errorf(in, "%v is a variable pointer, so it cannot point to an array of blocks", in)
	case holdsMatrix(c, t):
		return c.Errorf(in, "%v is a variable pointer, so it cannot point to %v, which is or holds a matrix", in, t)
	case known.inMatrix:
		return c.Errorf(in, "%v is a variable pointer, so it cannot point to or into a matrix", in)
	case known.several && (in.Opcode == spec.OpSelect || in.Opcode == spec.OpPhi) && !c.Can(spec.CapabilityVariablePointers):
		return c.Errorf(in, "%v chooses between pointers into different buffers, which needs the capability VariablePointers", in.Opcode)
	}
	return nil
}
