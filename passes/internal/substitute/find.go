package substitute

import "github.com/spvir/spvir/ir"

// A Finder visits the types and attributes that ops mention, however indirectly.
// It enters each type and attribute once in its life. Its hooks are optional.
type Finder struct {
	Type func(t *ir.Type)
	Attr func(a *ir.Attr)

	types map[*ir.Type]bool
	attrs map[*ir.Attr]bool
}

// Walk visits what op and the ops inside it mention.
func (f *Finder) Walk(op *ir.Op) {
	for inner := range op.Walk() {
		f.Op(inner)
	}
}

// Op visits what op mentions in its attributes, its results and the heads of its blocks.
func (f *Finder) Op(op *ir.Op) {
	if f.types == nil {
		f.types, f.attrs = map[*ir.Type]bool{}, map[*ir.Attr]bool{}
	}
	f.attr(op.Attrs())
	for i := range op.NumResults() {
		f.typ(op.ResultAt(i).Type())
	}
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			f.attr(block.Attrs)
			for _, arg := range block.Args() {
				f.typ(arg.Type())
				f.attr(arg.Attrs())
			}
		}
	}
}

func (f *Finder) attr(a *ir.Attr) {
	if a == nil || f.attrs[a] {
		return
	}
	f.attrs[a] = true
	if f.Attr != nil {
		f.Attr(a)
	}
	if a.Kind() == ir.AttrSymbol {
		return
	}
	f.typ(a.Type())
	for _, elem := range a.Elems() {
		f.attr(elem)
	}
	for _, entry := range a.Entries() {
		f.attr(entry.Value)
	}
}

func (f *Finder) typ(t *ir.Type) {
	if t == nil || f.types[t] {
		return
	}
	f.types[t] = true
	if f.Type != nil {
		f.Type(t)
	}
	f.inside(t)
}

// inside is apart from typ so that a type seen before costs no closures.
func (f *Finder) inside(t *ir.Type) {
	for part := range t.Parts() {
		f.typ(part)
	}
}
