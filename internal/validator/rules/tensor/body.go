package tensor

import (
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

// checkBody follows a graph's instructions: its inputs, then its operations, then its outputs.
func checkBody(c *check.Context, graph *stream.Inst) {
	inputTypes, outputTypes := ports(c.Type(graph.Type))
	inputs := side{name: "input", types: inputTypes, vuid: "StandaloneSpirv-OpGraphInputARM-09931"}
	outputs := side{name: "output", types: outputTypes, vuid: "StandaloneSpirv-OpGraphSetOutputARM-09932"}
	previous, hasOutput := graph, false
	for i := int(graph.Index) + 1; c.Insts[i].Opcode != spec.OpGraphEndARM; i++ {
		in := &c.Insts[i]
		switch {
		case c.IsNonSemantic(in):
			continue
		case in.Opcode == spec.OpGraphSetOutputARM:
			outputs.check(c, in, c.TypeOf(in.ID(0)), in.From(1))
			hasOutput = true
		case previous.Opcode == spec.OpGraphSetOutputARM:
			c.Errorf(in, "a graph sets its outputs last, but %s follows one", c.InstructionName(in))
		case in.Opcode != spec.OpGraphInputARM:
		case previous != graph && previous.Opcode != spec.OpGraphInputARM:
			c.Errorf(in, "a graph takes its inputs first, but this one follows %s", c.InstructionName(previous))
		default:
			inputs.check(c, in, c.Type(in.Type), in.Args)
		}
		checkLocality(c, graph, in)
		previous = in
	}
	if !hasOutput {
		c.Errorf(graph, "the graph %v sets no output", graph)
	}
}

var firstGraph = check.Memo[uint32]{Compute: func(c *check.Context) uint32 {
	return uint32(slices.IndexFunc(c.Insts, func(in stream.Inst) bool { return in.Opcode == spec.OpGraphARM }))
}}

func checkLocality(c *check.Context, graph, in *stream.Inst) {
	for _, at := range c.IDOperands(in) {
		if def := c.Def(in.ID(int(at))); def.Index > *firstGraph.Of(c) && def.Index < graph.Index {
			c.Errorf(in, "%v is a value of another graph", def).Notef(def, "defined here")
		}
	}
}

// A side is the inputs or the outputs of a graph.
type side struct {
	name, vuid string
	types      []uint32
	taken      map[port]*stream.Inst
	touched    map[uint64]*stream.Inst // by index
}

// A port is an input or output, or one element of it.
type port struct {
	index, element uint64
	isElement      bool
}

func (s *side) check(c *check.Context, in *stream.Inst, got stream.Type, indexes []uint32) {
	for _, id := range indexes {
		if !shape.I32.Holds(c.TypeOf(stream.ID(id))) {
			return // its signature says so
		}
		if c.Vulkan() && !c.Def(stream.ID(id)).IsConstant() {
			c.Errorf(in, "in Vulkan the indexes of %v must be constants, but %v is not", in.Opcode, stream.ID(id)).VUID(s.vuid)
		}
	}
	index, known := c.Integer(stream.ID(indexes[0]))
	if !known {
		return
	}
	if index >= uint64(len(s.types)) {
		c.Errorf(in, "the graph has %d %ss, numbered from 0, so it has no %s %d", len(s.types), s.name, s.name, int64(index))
		return
	}
	want, p := c.Type(stream.ID(s.types[index])), port{index: index, isElement: len(indexes) > 1}
	if p.isElement {
		p.element, known = c.Integer(stream.ID(indexes[1]))
		if length, sized := want.Count(); !want.IsArray() {
			c.Errorf(in, "%s %d of the graph is no array, so it takes no index of an element", s.name, index)
		} else if known && sized && p.element >= length {
			c.Errorf(in, "%s %d of the graph is %v, so it has no element %d", s.name, index, want, int64(p.element))
		}
		want = want.Element()
	}
	if got != want {
		c.Errorf(in, "%v has %v, which is not the type of %s %d of the graph, %v", in.Opcode, got, s.name, index, want).Notef(want.Inst, "the graph's type for it")
	}
	if known {
		s.take(c, in, p)
	}
}

// take reports a port that overlaps an earlier one.
func (s *side) take(c *check.Context, in *stream.Inst, p port) {
	other := claim(&s.taken, p, in)
	if sibling := claim(&s.touched, p.index, in); other == nil && p.isElement {
		other = s.taken[port{index: p.index}]
	} else if other == nil {
		other = sibling
	}
	if other != nil {
		c.Errorf(in, "two instructions of the graph name %s %d, and not different elements of it", s.name, p.index).Notef(other, "the other one")
	}
}
