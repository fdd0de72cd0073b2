package substitute

import "github.com/spvir/spvir/ir"

// An identity tells a struct from all others of its context.
type identity struct {
	name     string
	distinct int
}

// identities hands out those that no struct will have once holder is rewritten.
type identities struct {
	module *ir.Module
	holder *ir.Op
	taken  map[identity]bool
	next   map[string]int // by name, a number below which all are taken
}

func (ids *identities) reserve(t *ir.Type) {
	if t.IsIdentified() {
		ids.take(identity{t.Name(), t.Spec().Distinct})
	}
}

func (ids *identities) take(id identity) {
	if ids.taken == nil {
		ids.taken = map[identity]bool{}
	}
	ids.taken[id] = true
}

// newStruct returns a struct without a body, with the number wished for if that is free.
func (ids *identities) newStruct(name string, wish int) *ir.Type {
	if ids.next == nil {
		ids.next = map[string]int{}
		ids.take(identity{})
		ids.reserveOutside(&Finder{Type: ids.reserve}, ids.module.Root)
	}
	id := identity{name, wish}
	for ids.taken[id] {
		id.distinct = ids.next[name]
		ids.next[name]++
	}
	ids.take(id)
	return ids.module.Context.RedefineStruct(id.name, id.distinct)
}

func (ids *identities) reserveOutside(finder *Finder, op *ir.Op) {
	if op == ids.holder {
		return
	}
	finder.Op(op)
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			for inner := range block.Ops() {
				ids.reserveOutside(finder, inner)
			}
		}
	}
}
