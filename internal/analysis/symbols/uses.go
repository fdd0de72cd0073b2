// Package symbols says which ops name which symbols of a module, and which functions call which.
package symbols

import (
	"github.com/spvir/spvir/internal/base/graph"
	"github.com/spvir/spvir/ir"
)

// A Use is an op that names a symbol in an attribute: its own, or that of one of its blocks.
type Use struct {
	Op     *ir.Op
	Holder *ir.Op // the op of the module that is Op or lies around it
	Symbol *ir.Op // the definition
}

// Uses holds who names whom in one symbol table, as of when it was made. Names that the table
// does not define are left out, and so is what lies inside a nested table.
type Uses struct {
	holders []*ir.Op // the ops of the table, which are the first nodes; types follow
	nodes   map[*ir.Op]int32
	named   map[string]int32
	by, of  [][]Use // by the node of the holder, and of the symbol
	inType  []bool
	graph   graph.Graph
	search  graph.Search
}

// Find reads a symbol table, such as a spirv.module, once.
func Find(ctx *ir.Context, table *ir.Op) *Uses {
	u := &Uses{nodes: map[*ir.Op]int32{}, named: map[string]int32{}}
	for op := range table.Body().Ops() {
		node := int32(len(u.holders))
		u.holders, u.nodes[op] = append(u.holders, op), node
		if name := op.SymbolName(); name != "" && u.Lookup(name) == nil {
			u.named[name] = node
		}
	}
	count := len(u.holders)
	u.by, u.of, u.inType = make([][]Use, count), make([][]Use, count), make([]bool, count)
	f := finder{Uses: u, latest: make([]int32, count)}
	if ctx.TypesUseSymbols() {
		f.typeNodes, f.attrsSeen = map[*ir.Type]int32{}, map[*ir.Attr]int32{}
	}
	for _, holder := range u.holders {
		u.graph.AddNode()
		f.op(holder)
	}
	for i := 0; i < len(f.types); i++ {
		u.graph.AddNode()
		f.insideType(f.types[i])
	}
	return u
}

// Lookup returns the definition of a name, or nil.
func (u *Uses) Lookup(name string) *ir.Op {
	if node, found := u.named[name]; found {
		return u.holders[node]
	}
	return nil
}

// entry returns the zero value for an op that the table did not hold.
func entry[T any](nodes map[*ir.Op]int32, list []T, op *ir.Op) (entry T) {
	if node, found := nodes[op]; found {
		return list[node]
	}
	return entry
}

// Of returns the uses of a symbol, in the order of the text. An op that names it twice counts once.
func (u *Uses) Of(symbol *ir.Op) []Use { return entry(u.nodes, u.of, symbol) }

// In returns the uses that one op of the table holds, in the order of the text.
func (u *Uses) In(holder *ir.Op) []Use { return entry(u.nodes, u.by, holder) }

// InType reports whether a type in use names a symbol, as the length of an array may.
func (u *Uses) InType(symbol *ir.Op) bool { return entry(u.nodes, u.inType, symbol) }

// Reached returns the symbols that some ops of the table name, through types too, and those that
// these name in turn, nearest first. Its time depends on what it finds, not on the module.
func (u *Uses) Reached(roots ...*ir.Op) []*ir.Op {
	return reached(&u.search, &u.graph, u.nodes, u.holders, roots)
}

func reached(search *graph.Search, g *graph.Graph, nodes map[*ir.Op]int32, ops, roots []*ir.Op) (found []*ir.Op) {
	starts := make([]int32, 0, len(roots))
	for _, root := range roots {
		if node, known := nodes[root]; known {
			starts = append(starts, node)
		}
	}
	for _, node := range search.Beyond(g, starts...) {
		if int(node) < len(ops) {
			found = append(found, ops[node])
		}
	}
	return found
}

// A finder adds what the latest node of the graph mentions.
type finder struct {
	*Uses
	latest []int32 // by node: how many nodes there were when it last got an edge

	types     []*ir.Type
	typeNodes map[*ir.Type]int32 // nil if no type names a symbol
	attrsSeen map[*ir.Attr]int32 // like latest
}

func (f *finder) op(op *ir.Op) {
	f.attr(op, op.Attrs())
	f.typ(op.Type())
	for i := 1; i < op.NumResults(); i++ {
		f.typ(op.ResultAt(i).Type())
	}
	if op.Has(ir.SymbolTable) {
		return
	}
	for _, region := range op.Regions() {
		for block := region.First(); block != nil; block = block.Next() {
			f.attr(op, block.Attrs)
			for _, arg := range block.Args() {
				f.attr(op, arg.Attrs())
				f.typ(arg.Type())
			}
			for inner := block.First(); inner != nil; inner = inner.Next() {
				f.op(inner)
			}
		}
	}
}

func (f *finder) attr(user *ir.Op, a *ir.Attr) {
	if a == nil {
		return
	}
	for name := range a.Symbols() {
		node, found := f.named[name]
		if !found || len(f.of[node]) > 0 && f.of[node][len(f.of[node])-1].Op == user {
			continue
		}
		holder := f.graph.Len() - 1
		use := Use{user, f.holders[holder], f.holders[node]}
		f.by[holder], f.of[node] = append(f.by[holder], use), append(f.of[node], use)
		f.edge(node)
	}
	if f.typeNodes != nil {
		f.typesIn(a)
	}
}

func (f *finder) edge(to int32) {
	if f.latest[to] != f.graph.Len() {
		f.latest[to] = f.graph.Len()
		f.graph.AddEdge(to)
	}
}

func (f *finder) typesIn(a *ir.Attr) {
	if a == nil || f.attrsSeen[a] == f.graph.Len() {
		return
	}
	f.attrsSeen[a] = f.graph.Len()
	f.typ(a.Type())
	for _, elem := range a.Elems() {
		f.typesIn(elem)
	}
	for _, entry := range a.Entries() {
		f.typesIn(entry.Value)
	}
}

func (f *finder) typ(t *ir.Type) {
	if f.typeNodes == nil || t == nil {
		return
	}
	node, found := f.typeNodes[t]
	if !found {
		node = int32(len(f.latest))
		f.typeNodes[t], f.types, f.latest = node, append(f.types, t), append(f.latest, 0)
	}
	f.edge(node)
}

func (f *finder) insideType(t *ir.Type) {
	for name := range t.Symbols() {
		if node, found := f.named[name]; found {
			f.inType[node] = true
			f.edge(node)
		}
	}
	for part := range t.Parts() {
		f.typ(part)
	}
}
