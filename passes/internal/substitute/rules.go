// Package substitute finds and replaces the types, attributes and symbols that ops mention.
package substitute

import (
	"slices"

	"github.com/spvir/spvir/ir"
)

// Rules say what to replace. Each is optional.
type Rules struct {
	// Symbol gives the new name of a symbol, for its definition and its references.
	Symbol func(name string) string
	// Type edits the description of each type, whose parts and symbols are still the old ones.
	// It may change the elements of the slices, and must bring in no type that needs rewriting.
	Type func(s *ir.TypeSpec)
	// Same gives the type that takes the place of another. The holder must mention it, and it must not be a key itself.
	Same map[*ir.Type]*ir.Type
	// Attr replaces an attribute, or an op's dictionary, whose parts are already rewritten.
	Attr func(a *ir.Attr) *ir.Attr
	// Renumber gives out every #N afresh, in the order of first use, so that types that
	// differed still differ. Without it, types that become alike become one, but for
	// identified structs.
	Renumber bool
}

// Apply rewrites all that the ops inside holder mention, holder being a spirv.module.
func (s *Scope) Apply(holder *ir.Op, rules Rules) {
	r := rewriter{Rules: rules, ctx: s.module.Context, attrs: map[*ir.Attr]*ir.Attr{}, scope: s, holder: holder}
	r.plan(holder)
	for op := range holder.Walk() {
		if op != holder {
			r.op(op)
		}
		for _, region := range op.Regions() {
			for block := range region.Blocks() {
				r.blockHead(block)
			}
		}
	}
}

type rewriter struct {
	Rules
	ctx    *ir.Context
	attrs  map[*ir.Attr]*ir.Attr
	types  map[*ir.Type]*typePlan
	twins  map[*ir.Type]int // under Renumber, how many types have asked to be this one
	scope  *Scope
	holder *ir.Op
}

func (r *rewriter) op(op *ir.Op) {
	op.SetAttrs(r.attr(op.Attrs()))
	if name := op.SymbolName(); r.symbol(name) != name {
		op.SetAttr(r.ctx, "sym_name", r.ctx.StringAttr(r.symbol(name)))
	}
	for i := range op.NumResults() {
		result := op.ResultAt(i)
		result.SetType(r.typ(result.Type()))
	}
}

func (r *rewriter) blockHead(block *ir.Block) {
	block.Attrs = r.attr(block.Attrs)
	for _, arg := range block.Args() {
		arg.SetType(r.typ(arg.Type()))
		arg.SetAttrs(r.attr(arg.Attrs()))
	}
}

func (r *rewriter) symbol(name string) string {
	if r.Symbol == nil || name == "" {
		return name
	}
	return r.Symbol(name)
}

func (r *rewriter) attr(old *ir.Attr) *ir.Attr {
	if old == nil {
		return nil
	}
	a := r.attrs[old]
	if a == nil {
		if a = r.withNewParts(old); r.Attr != nil {
			a = r.Attr(a)
		}
		r.attrs[old] = a
	}
	return a
}

func (r *rewriter) withNewParts(a *ir.Attr) *ir.Attr {
	if a.Kind() == ir.AttrSymbol {
		return r.ctx.SymbolAttr(r.symbol(a.Text()), a.Elems()...)
	}
	t, elems, entries := r.typ(a.Type()), mapped(a.Elems(), r.attr), slices.Clone(a.Entries())
	for i := range entries {
		entries[i].Value = r.attr(entries[i].Value)
	}
	if t == a.Type() && slices.Equal(elems, a.Elems()) && slices.Equal(entries, a.Entries()) {
		return a
	}
	return r.ctx.Remake(a, t, elems, entries)
}

func mapped[T any](list []T, change func(T) T) []T {
	list = slices.Clone(list)
	for i := range list {
		list[i] = change(list[i])
	}
	return list
}
