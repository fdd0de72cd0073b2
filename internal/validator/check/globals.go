package check

import (
	"cmp"
	"slices"

	"github.com/spvir/spvir/internal/base/graph"
	"github.com/spvir/spvir/internal/stream"
)

// An address tells of an instruction at module scope whether it is a variable, or a constant made from one.
type address struct {
	held     bool
	lastUser int32 // one more than a function's number
}

// findAddresses returns a table by Inst.Index that ends at the last address.
func (c *Context) findAddresses() []address {
	if len(c.Functions) == 0 || len(c.Globals) == 0 {
		return nil
	}
	all, end := make([]address, c.Functions[0].Index), 0
	for i := int(c.Globals[0].Index); i < len(all); i++ {
		in := &c.Insts[i]
		all[i].held = in.IsVariable()
		if in.IsConstant() {
			for _, at := range c.IDOperands(in) {
				part := int(c.Def(stream.ID(in.Args[at])).Index)
				all[i].held = all[i].held || part < i && all[part].held
			}
		}
		if all[i].held {
			end = i + 1
		}
	}
	return all[:end]
}

// noteGlobals adds to a function's Globals those that one of its instructions leads to.
func (c *Context) noteGlobals(f *Function, in *stream.Inst, addresses []address) {
	var room [8]*stream.Inst
	for pending := append(room[:0], in); len(pending) > 0; {
		in, pending = pending[len(pending)-1], pending[:len(pending)-1]
		for _, at := range c.IDOperands(in) {
			def, user := c.Def(stream.ID(in.Args[at])), int32(f.Number+1)
			if int(def.Index) >= len(addresses) || !addresses[def.Index].held || addresses[def.Index].lastUser == user {
				continue
			}
			addresses[def.Index].lastUser, pending = user, append(pending, def)
			if def.IsVariable() {
				f.Globals = append(f.Globals, def)
			}
		}
	}
}

// Calls returns the graph of calls, by the functions' numbers.
func (c *Context) Calls() *graph.Graph {
	var calls graph.Graph
	for i := range c.Functions {
		calls.AddNode()
		for _, callee := range c.Functions[i].Callees {
			calls.AddEdge(int32(callee.Number))
		}
	}
	return &calls
}

// A summary lists the variables that a function names, in it or in what it calls, if they are few.
// It spares the entry points that share a library a walk each through all of it.
type summary struct {
	globals  []*stream.Inst
	complete bool
}

var summaries = Memo[[]summary]{func(c *Context) []summary {
	const few = 32
	all := make([]summary, len(c.Functions))
	if len(c.EntryPoints) < 2 {
		return all
	}
	component, calleesFirst := graph.Components(c.Calls()), slices.Clone(c.Functions)
	slices.SortFunc(calleesFirst, func(a, b Function) int { return cmp.Compare(component[a.Number], component[b.Number]) })
	for _, f := range calleesFirst {
		if len(f.Globals) <= few && !slices.ContainsFunc(f.Callees, func(callee *Function) bool { return !all[callee.Number].complete }) {
			globals := slices.Clone(f.Globals)
			for _, callee := range f.Callees {
				globals = append(globals, all[callee.Number].globals...)
			}
			globals = inOrder(globals)
			all[f.Number] = summary{globals, len(globals) <= few}
		}
	}
	return all
}}

func inOrder(globals []*stream.Inst) []*stream.Inst {
	slices.SortFunc(globals, func(a, b *stream.Inst) int { return cmp.Compare(a.Index, b.Index) })
	return slices.Compact(globals)
}

var usedGlobals = Memo[map[*Function][]*stream.Inst]{func(*Context) map[*Function][]*stream.Inst { return map[*Function][]*stream.Inst{} }}

// UsedGlobals returns the module's variables that an entry point names, in it or in what it calls, in the module's order.
func (c *Context) UsedGlobals(e *EntryPoint) []*stream.Inst {
	known := *usedGlobals.Of(c)
	if used, found := known[e.Function]; found || e.Function == nil {
		return used
	}
	var used []*stream.Inst
	all, seen := *summaries.Of(c), map[*Function]bool{}
	for pending := []*Function{e.Function}; len(pending) > 0; {
		f := pending[len(pending)-1]
		switch pending = pending[:len(pending)-1]; {
		case seen[f]:
		case all[f.Number].complete:
			used = append(used, all[f.Number].globals...)
		default:
			used, pending = append(used, f.Globals...), append(pending, f.Callees...)
		}
		seen[f] = true
	}
	known[e.Function] = inOrder(used)
	return known[e.Function]
}
