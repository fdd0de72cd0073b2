package tensor

import (
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func registerGraphs(t *check.Table) {
	t.On(checkGraphType, spec.OpTypeGraphARM)
	t.On(shape.Signature(tensor), spec.OpGraphConstantARM)
	t.On(checkConstantID, spec.OpGraphConstantARM)
	t.On(checkEntryPoint, spec.OpGraphEntryPointARM)
	t.On(shape.Signature(shape.Of(spec.OpTypeGraphARM)), spec.OpGraphARM)
	t.On(checkBody, spec.OpGraphARM)
	t.On(shape.Signature(shape.Any, shape.I32.Repeated()), spec.OpGraphInputARM)
	t.On(shape.Signature(shape.Any, shape.Any, shape.I32.Repeated()), spec.OpGraphSetOutputARM)
	t.ExemptCore("it is checked with the graph that it ends", spec.OpGraphEndARM)
	t.OnModule(checkHasEntryPoint)
}

// ports returns the types of the inputs and of the outputs in a graph's type.
func ports(graph stream.Type) (inputs, outputs []uint32) {
	all := graph.From(1)
	count := min(uint64(graph.Arg(0)), uint64(len(all)))
	return all[:count], all[count:]
}

func checkGraphType(c *check.Context, in *stream.Inst) {
	if inputs, outputs := ports(c.Type(in.Result)); len(outputs) == 0 {
		c.Errorf(in, "a graph's type lists its inputs and at least one output, but this has %d inputs and %d types", in.Arg(0), len(inputs))
	}
	for _, id := range in.From(1) {
		t := c.Type(stream.ID(id))
		if t.IsArray() {
			t = t.Element()
		}
		if t.Opcode != spec.OpTypeTensorARM {
			c.Errorf(in, "a graph's inputs and outputs must be tensors or arrays of them, but %v is neither", stream.ID(id))
		}
	}
}

var (
	constantsByID     = check.Memo[map[uint32]*stream.Inst]{}
	entryPointsByName = check.Memo[map[string]*stream.Inst]{}
)

// claim records an instruction under a key, and returns the one that had it before, or nil.
func claim[Key comparable](taken *map[Key]*stream.Inst, key Key, in *stream.Inst) *stream.Inst {
	if *taken == nil {
		*taken = map[Key]*stream.Inst{}
	}
	other := (*taken)[key]
	(*taken)[key] = in
	return other
}

func checkConstantID(c *check.Context, in *stream.Inst) {
	if other := claim(constantsByID.Of(c), in.Arg(0), in); other != nil {
		c.Errorf(in, "two graph constants have the id %d", in.Arg(0)).Notef(other, "the other one")
	}
}

func checkEntryPoint(c *check.Context, in *stream.Inst) {
	graph := c.Def(in.ID(0))
	name, variables := in.String(1)
	types := c.Type(graph.Type).From(1)
	switch other := claim(entryPointsByName.Of(c), name, in); {
	case other != nil:
		c.Errorf(in, "two graph entry points have the name %.80q", name).Notef(other, "the other one")
	case graph.Opcode != spec.OpGraphARM:
		c.Errorf(in, "a graph entry point must name an OpGraphARM, but %v is an %v", graph, graph.Opcode)
	case c.Type(graph.Type).Opcode != spec.OpTypeGraphARM:
	case len(variables) != len(types):
		c.Errorf(in, "the graph %v has %d inputs and outputs, but its interface lists %d", graph, len(types), len(variables))
	default:
		for i, id := range variables {
			variable, want := c.Def(stream.ID(id)), c.Type(stream.ID(types[i]))
			if variable.Opcode != spec.OpVariable || spec.StorageClass(variable.Arg(0)) != spec.StorageClassUniformConstant {
				c.Errorf(in, "a graph's interface lists variables in UniformConstant, but %v is none", variable)
			} else if got := c.DataType(variable); got != want {
				c.Errorf(in, "%v, at place %d of the interface, holds %v, which is not the type that the graph has there, %v", variable, i, got, want).
					Notef(want.Inst, "the graph's type for it")
			}
		}
	}
}

func checkHasEntryPoint(c *check.Context) {
	if c.Can(spec.CapabilityGraphARM) && !slices.ContainsFunc(c.Insts, func(in stream.Inst) bool { return in.Opcode == spec.OpGraphEntryPointARM }) {
		c.Errorf(c.Def(0), "a module with the capability GraphARM needs an OpGraphEntryPointARM")
	}
}
