package substitute

import (
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/walk"
)

// An identity tells a struct from all others of its context.
type identity struct {
	name     string
	distinct int
}

// A Scope applies rules to the modules of one text, and keeps their structs apart. It surveys
// the text once, so between its calls nothing else may bring in a struct with a name or a number.
type Scope struct {
	module *ir.Module
	users  map[identity]int      // how many holders mention each; nil before the survey
	held   map[*ir.Op][]identity // by spirv.module, or nil for all outside these
	next   map[string]int        // by name, a number below which all are taken or freed
	freed  map[string][]int      // ascending
}

// NewScope returns the scope of the ops in m.
func NewScope(m *ir.Module) *Scope { return &Scope{module: m} }

// Reset must be called after ops have moved from one module to another.
func (s *Scope) Reset() { *s = Scope{module: s.module} }

// release frees the identities that only holder has, as it is about to be rewritten.
func (s *Scope) release(holder *ir.Op) {
	if s.users == nil {
		s.users, s.held = map[identity]int{{}: 1}, map[*ir.Op][]identity{}
		s.next, s.freed = map[string]int{}, map[string][]int{}
		s.survey(s.module.Root, holder, s.finderFor(nil))
	}
	for _, id := range s.held[holder] {
		if s.users[id]--; s.users[id] == 0 && id.distinct < s.next[id.name] {
			at, _ := slices.BinarySearch(s.freed[id.name], id.distinct)
			s.freed[id.name] = slices.Insert(s.freed[id.name], at, id.distinct)
		}
	}
	delete(s.held, holder)
}

func (s *Scope) survey(op, except *ir.Op, finder *Finder) {
	if op == except {
		return
	}
	if op.Opcode() == dialect.OpModule {
		finder = s.finderFor(op)
	}
	finder.Op(op)
	for block := range walk.Blocks(op) {
		for inner := range block.Ops() {
			s.survey(inner, except, finder)
		}
	}
}

func (s *Scope) finderFor(holder *ir.Op) *Finder {
	return &Finder{Type: func(t *ir.Type) { s.reserve(holder, t) }}
}

func (s *Scope) reserve(holder *ir.Op, t *ir.Type) {
	if t.IsIdentified() {
		id := identity{t.Name(), t.Spec().Distinct}
		s.users[id]++
		s.held[holder] = append(s.held[holder], id)
	}
}

// newStruct returns a struct without a body, with the number wished for if that is free,
// and else the lowest that is.
func (s *Scope) newStruct(holder *ir.Op, name string, wish int) *ir.Type {
	id := identity{name, wish}
	for s.users[id] > 0 {
		if freed := s.freed[name]; len(freed) > 0 {
			id.distinct, s.freed[name] = freed[0], freed[1:]
		} else {
			id.distinct = s.next[name]
			s.next[name]++
		}
	}
	t := s.module.Context.RedefineStruct(id.name, id.distinct)
	s.reserve(holder, t)
	return t
}
