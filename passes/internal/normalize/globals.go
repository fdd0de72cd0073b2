package normalize

import (
	"slices"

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

func (w *web) arrangeGlobals(module *ir.Op) {
	for _, n := range w.globals {
		w.describe(n)
	}
	w.addMembers()
	w.discoverAll()

	p := placement{body: module.Body(), followers: map[*node]*node{}, seen: map[*node]bool{}}
	globals := p.withoutFollowers(w.globals)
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
		w.sortInterface(n)
	}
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

func (w *web) sortInterface(n *node) {
	if len(n.listed) == 0 {
		return
	}
	variables := slices.Clone(n.op.Attr("interface").Elems())
	sortByKey(variables, func(variable *ir.Attr) sortKey { return sortKey{rank: uint64(w.attr(variable).place)} })
	n.op.SetAttr(w.ctx, "interface", w.ctx.ArrayAttr(variables...))
}
