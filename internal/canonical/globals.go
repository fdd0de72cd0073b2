package canonical

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A section is a part of the module's text. They stand in this order.
type section uint8

const (
	sectionSources section = iota // keeps its order
	sectionStrings
	sectionTypeNotes
	sectionConstants
	sectionVariables
	sectionDebugInfo
	sectionImports
	sectionFunctions
	sectionEntryPoints
	sectionModes
	sectionUnknown // keeps its order
)

func (s section) keepsOrder() bool { return s == sectionSources || s == sectionUnknown }

func sectionOf(op *ir.Op) section {
	switch op.Opcode() {
	case spec.OpSource, spec.OpModuleProcessed:
		return sectionSources
	case spec.OpString, spec.OpSourceExtension:
		return sectionStrings
	case dialect.OpTypeNote:
		return sectionTypeNotes
	case dialect.OpGlobalVariable, spec.OpUntypedVariableKHR:
		return sectionVariables
	case spec.OpEntryPoint, spec.OpGraphEntryPointARM:
		return sectionEntryPoints
	case spec.OpExecutionMode, spec.OpExecutionModeId:
		return sectionModes
	}
	switch {
	case op.Has(ir.FunctionLike) && op.Body() == nil:
		return sectionImports
	case op.Has(ir.FunctionLike):
		return sectionFunctions
	case opdef.IsDebugInfo(op):
		return sectionDebugInfo
	case op.SymbolName() != "" && op.Opcode() != spec.OpExtInst:
		return sectionConstants
	}
	return sectionUnknown
}

func (g *graph) arrangeGlobals(module *ir.Op) {
	for _, n := range g.globals {
		g.describe(n)
	}
	g.addMembers()
	g.refine()
	g.discoverAll()

	p := placement{body: module.Body(), followers: map[*node]*node{}, seen: map[*node]bool{}}
	globals := p.withoutFollowers(g.globals)
	sortByKey(globals, func(n *node) sortKey {
		key := sortKey{section: sectionOf(n.op)}
		if !key.section.keepsOrder() {
			key.name, key.rank = opdef.DebugName(n.op), uint64(n.number)
		}
		return key
	})
	for _, n := range globals {
		p.place(n)
	}
	for _, n := range globals {
		g.sortInterface(n)
	}
}

type sortKey struct {
	isUsed  bool
	section section
	name    string
	rank    uint64
}

func (a sortKey) compare(b sortKey) int {
	switch {
	case a.isUsed && !b.isUsed:
		return 1
	case b.isUsed && !a.isUsed:
		return -1
	}
	return cmp.Or(cmp.Compare(a.section, b.section), strings.Compare(a.name, b.name), cmp.Compare(a.rank, b.rank))
}

// sortByKey is stable, and asks for each key once.
func sortByKey[T any](list []T, keyOf func(T) sortKey) {
	type keyed struct {
		key   sortKey
		index int
		item  T
	}
	sorted := make([]keyed, len(list))
	for i, item := range list {
		sorted[i] = keyed{keyOf(item), i, item}
	}
	slices.SortFunc(sorted, func(a, b keyed) int { return cmp.Or(a.key.compare(b.key), cmp.Compare(a.index, b.index)) })
	for i := range sorted {
		list[i] = sorted[i].item
	}
}

// refine mixes into each hash those of the nodes that it refers to and that refer to it, until
// that tells no more of them apart.
func (g *graph) refine() {
	const mostRounds = 32
	fromUsers := make(map[*node]hash, len(g.nodes))
	next, sorted := make([]hash, len(g.nodes)), make([]hash, len(g.nodes))
	for round, classes := 0, 0; round < mostRounds; round++ {
		clear(fromUsers)
		for i, n := range g.nodes {
			next[i] = n.hash
			for at, ref := range n.refs {
				next[i] = next[i].with(ref.hash)
				fromUsers[ref] += n.hash.with(hash(at + 1))
				ref.isUsed = true
			}
			for _, variable := range n.listed {
				fromUsers[variable] += n.hash.with(0)
			}
		}
		for i, n := range g.nodes {
			n.hash = next[i].with(fromUsers[n])
			sorted[i] = n.hash
		}
		slices.Sort(sorted)
		before := classes
		if classes = len(slices.Compact(sorted)); classes == before {
			return
		}
	}
}

// discoverAll numbers the nodes: first what the entry points reach, then the rest.
func (g *graph) discoverAll() {
	entryPoints := slices.DeleteFunc(slices.Clone(g.globals), func(n *node) bool { return sectionOf(n.op) != sectionEntryPoints })
	sortByKey(entryPoints, func(n *node) sortKey {
		return sortKey{name: n.op.Attr("name").Text(), rank: n.op.Attr("execution_model").Bits()}
	})
	count := 0
	var discover func(n *node)
	discover = func(n *node) {
		if n.number == 0 {
			count++
			n.number = count
			for _, ref := range n.refs {
				discover(ref)
			}
		}
	}
	for _, n := range entryPoints {
		discover(n)
	}
	rest := slices.Clone(g.globals)
	sortByKey(rest, g.seedKey)
	for _, n := range rest {
		discover(n)
	}
}

// seedKey says which of the nodes that no entry point reaches to start from. Where it can, it
// goes by something that stays the same when the module is edited elsewhere.
func (g *graph) seedKey(n *node) sortKey {
	key := sortKey{isUsed: n.isUsed, section: sectionOf(n.op), name: opdef.DebugName(n.op), rank: uint64(n.hash)}
	switch key.section {
	case sectionSources, sectionUnknown:
		return sortKey{isUsed: key.isUsed, section: key.section}
	case sectionStrings:
		key.name = n.op.Attr(opdef.Arguments).String()
	case sectionModes:
		key.name = orderedText(uint64(g.attr(n.op.Attr("fn")).number), n.op.Attr("execution_mode").Bits())
	case sectionVariables, sectionConstants:
		for _, decoration := range [...]string{"descriptor_set", "binding", "location", "spec_id"} {
			key.name += orderedText(n.op.Attr(decoration).Bits())
		}
		key.name += n.op.Attr("built_in").Text()
	}
	key.name += orderedText(uint64(n.content))
	return key
}

// orderedText returns a text that sorts as the numbers do.
func orderedText(numbers ...uint64) string {
	var text []byte
	for _, number := range numbers {
		text = binary.BigEndian.AppendUint64(text, number)
	}
	return string(text)
}

// A placement moves the ops of a module to its end, one after another.
type placement struct {
	body      *ir.Block
	followers map[*node]*node // the op that continues another's text
	seen      map[*node]bool
	count     int
}

func (p *placement) withoutFollowers(globals []*node) []*node {
	var leaders []*node
	for i, n := range globals {
		if i > 0 && opdef.IsDebugInfo(n.op) && opdef.Of(n.op).Inst.Name == "DebugSourceContinued" {
			p.followers[globals[i-1]] = n
		} else {
			leaders = append(leaders, n)
		}
	}
	return leaders
}

// place puts n next, after what it needs: MLIR's serializer wants definitions first.
func (p *placement) place(n *node) {
	if p.seen[n] {
		return
	}
	p.seen[n] = true
	for _, ref := range n.refs {
		if ref.op == nil || sectionOf(ref.op) <= sectionDebugInfo && !sectionOf(ref.op).keepsOrder() {
			p.place(ref)
		}
	}
	for ; n != nil && n.op != nil; n = p.followers[n] {
		p.count++
		n.place = p.count
		p.body.Insert(n.op, nil)
	}
}

func (g *graph) sortInterface(n *node) {
	if len(n.listed) == 0 {
		return
	}
	variables := slices.Clone(n.op.Attr("interface").Elems())
	sortByKey(variables, func(variable *ir.Attr) sortKey { return sortKey{rank: uint64(g.attr(variable).place)} })
	n.op.SetAttr(g.ctx, "interface", g.ctx.ArrayAttr(variables...))
}
