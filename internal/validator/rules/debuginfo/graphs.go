package debuginfo

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// graphOf tells, for each result inside a graph, which graph that is.
var graphOf = check.Memo[map[stream.ID]stream.ID]{Compute: func(c *check.Context) map[stream.ID]stream.ID {
	graphs, open := map[stream.ID]stream.ID{}, stream.ID(0)
	for i := range c.Insts {
		switch in := &c.Insts[i]; {
		case in.Opcode == spec.OpGraphARM:
			open = in.Result
		case in.Opcode == spec.OpGraphEndARM:
			open = 0
		case open != 0:
			graphs[in.Result] = open
		}
	}
	return graphs
}}

func checkOperation(c *check.Context, in *stream.Inst) {
	graph, listed := c.Def(in.ID(firstOperand)).ID(firstOperand), in.From(firstOperand+2)
	if c.Def(graph).Opcode != spec.OpGraphARM {
		return // the DebugGraph is at fault
	}
	if len(listed) == 0 {
		c.Errorf(in, "DebugOperation must list at least one instruction")
	}
	for _, id := range listed {
		if (*graphOf.Of(c))[stream.ID(id)] != graph {
			c.Errorf(in, "DebugOperation lists %v, which is not in the graph %v", stream.ID(id), graph)
		}
	}
}

func checkTensor(c *check.Context, in *stream.Inst) {
	t, hasIndex := c.TypeOf(in.ID(firstOperand)), len(in.Args) > firstOperand+2
	switch isTensor := t.Opcode == spec.OpTypeTensorARM; {
	case !isTensor && !holdsOnlyTensors(t):
		c.Errorf(in, "DebugTensor describes a tensor, or an array or struct of them, not %v", t)
	case isTensor == hasIndex:
		c.Errorf(in, "DebugTensor has an index if, and only if, it describes a part of an array or struct; here it is given %v", t)
	}
}

func holdsOnlyTensors(t stream.Type) bool {
	if !t.IsStruct() {
		return t.IsArray() && t.Element().Opcode == spec.OpTypeTensorARM
	}
	for i := range t.Args {
		if t.Member(i).Opcode != spec.OpTypeTensorARM {
			return false
		}
	}
	return len(t.Args) > 0
}
