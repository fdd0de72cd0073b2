package symbols

import (
	"cmp"
	"slices"

	"github.com/spvir/spvir/internal/base/graph"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// IsCall reports whether op calls the function that it names.
func IsCall(op *ir.Op) bool {
	return op.Opcode() == spec.OpFunctionCall || op.Opcode() == opdef.OpFuncCall
}

// A CallGraph says which functions of a module run which. An instruction that is handed a
// function to run, such as OpEnqueueKernel, counts like a call, but is not one of the call sites.
type CallGraph struct {
	functions []*ir.Op
	nodes     map[*ir.Op]int32
	facts     []function
	bottomUp  []*ir.Op
	graph     graph.Graph
	search    graph.Search
}

type function struct {
	calls, callers []Use
	isEntry        bool
	escapes        bool
	recursive      bool
	// root is the one function that nothing calls and that leads here, unless there are several.
	root      *ir.Op
	manyRoots bool
}

// CallGraph returns the calls among the uses.
func (u *Uses) CallGraph() *CallGraph {
	g := &CallGraph{nodes: map[*ir.Op]int32{}}
	for _, op := range u.holders {
		if op.Has(ir.FunctionLike) {
			g.nodes[op], g.functions = int32(len(g.functions)), append(g.functions, op)
		}
	}
	g.facts = make([]function, len(g.functions))
	for _, holder := range u.holders {
		if holder.Has(ir.FunctionLike) {
			g.graph.AddNode()
		}
		for _, use := range u.In(holder) {
			if use.Symbol.Has(ir.FunctionLike) {
				g.add(use)
			}
		}
	}
	g.order()
	return g
}

func (g *CallGraph) add(use Use) {
	node, code := g.nodes[use.Symbol], use.Op.Opcode()
	callee, inFunction := &g.facts[node], use.Holder.Has(ir.FunctionLike)
	switch {
	case code == spec.OpEntryPoint || code == spec.OpGraphEntryPointARM:
		callee.isEntry = true
		return
	case code == spec.OpExecutionMode || code == spec.OpExecutionModeId || opdef.IsDebugInfo(use.Op):
		return
	case inFunction && IsCall(use.Op) && use.Op.Attr("callee").Text() == use.Symbol.SymbolName():
		caller := &g.facts[g.nodes[use.Holder]]
		caller.calls, callee.callers = append(caller.calls, use), append(callee.callers, use)
	default:
		callee.escapes = true
	}
	if inFunction {
		g.graph.AddEdge(node)
	}
}

// order sorts the functions, and hands each root down to those that it leads to.
func (g *CallGraph) order() {
	component := graph.Components(&g.graph)
	g.bottomUp = slices.Clone(g.functions)
	slices.SortStableFunc(g.bottomUp, func(a, b *ir.Op) int { return cmp.Compare(component[g.nodes[a]], component[g.nodes[b]]) })
	for _, op := range slices.Backward(g.bottomUp) {
		node := g.nodes[op]
		f, callees := &g.facts[node], g.graph.Edges(node)
		f.escapes = f.escapes || op.Attr("linkage_attributes") != nil
		f.recursive = slices.ContainsFunc(callees, func(to int32) bool { return component[to] == component[node] })
		if f.isEntry || len(f.callers) == 0 {
			f.manyRoots, f.root = f.root != nil || f.manyRoots, op
		}
		f.manyRoots = f.manyRoots || f.escapes || f.recursive
		for _, to := range callees {
			callee := &g.facts[to]
			callee.manyRoots = callee.manyRoots || f.manyRoots || callee.root != nil && callee.root != f.root
			callee.root = f.root
		}
	}
}

func (g *CallGraph) of(op *ir.Op) function { return entry(g.nodes, g.facts, op) }

// BottomUp returns all functions, declarations too, each after those that it calls, but for recursion.
func (g *CallGraph) BottomUp() []*ir.Op { return g.bottomUp }

// Calls returns the call sites in a function, in order. The Symbol of each is its callee.
func (g *CallGraph) Calls(function *ir.Op) []Use { return g.of(function).calls }

// Callers returns the call sites of a function. The Holder of each is its caller.
func (g *CallGraph) Callers(function *ir.Op) []Use { return g.of(function).callers }

// IsRecursive reports whether a function may run while it is running.
func (g *CallGraph) IsRecursive(function *ir.Op) bool { return g.of(function).recursive }

// IsEntry reports whether an entry point names a function.
func (g *CallGraph) IsEntry(function *ir.Op) bool { return g.of(function).isEntry }

// Escapes reports whether a function may be run other than by its call sites and entry points:
// it has linkage, or an op takes it as an operand.
func (g *CallGraph) Escapes(function *ir.Op) bool { return g.of(function).escapes }

// Entries returns the functions that entry points name, in the order of the text.
func (g *CallGraph) Entries() []*ir.Op {
	return slices.DeleteFunc(slices.Clone(g.functions), func(op *ir.Op) bool { return !g.IsEntry(op) })
}

// OnlyEntry returns the entry point's function that is function or leads to it. It is nil if none
// does, if anything else does too, or if recursion lies on the way.
func (g *CallGraph) OnlyEntry(function *ir.Op) *ir.Op {
	if f := g.of(function); !f.manyRoots && g.IsEntry(f.root) {
		return f.root
	}
	return nil
}

// Reached returns the functions that the roots call, at any depth, nearest first.
func (g *CallGraph) Reached(roots ...*ir.Op) []*ir.Op {
	return reached(&g.search, &g.graph, g.nodes, g.functions, roots)
}
