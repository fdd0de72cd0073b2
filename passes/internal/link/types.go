package link

import (
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/passes/internal/substitute"
	"github.com/spvir/spvir/spec"
)

// A unifier finds the types that differ in debug names alone, and makes one of those that linking brings together.
type unifier struct {
	scratch  *ir.Context
	outlines map[*ir.Type]*ir.Type
	same     map[*ir.Type]*ir.Type // leads to the one that stands for a class
}

func newUnifier() *unifier {
	return &unifier{scratch: ir.NewContext(), outlines: map[*ir.Type]*ir.Type{}, same: map[*ir.Type]*ir.Type{}}
}

// outline returns a key for all that t says but for names and pointees, which could lead in a circle.
func (u *unifier) outline(t *ir.Type) *ir.Type {
	if t == nil || u.outlines[t] != nil {
		return u.outlines[t]
	}
	s := t.Spec()
	if s.Kind == ir.TypePointer {
		s.Elem = nil
	}
	substitute.MapParts(&s, u.outline, func(a *ir.Attr) *ir.Attr { return a })
	if s.Distinct = 0; s.Kind == ir.TypeStruct {
		s.Name = ""
	}
	for i := range s.Members {
		s.Members[i].Name = ""
	}
	u.outlines[t] = u.scratch.Type(s)
	return u.outlines[t]
}

// unify reports whether two types differ in names alone, and if so notes that they and their parts are one.
func (u *unifier) unify(a, b *ir.Type) bool {
	pairs, seen := [][2]*ir.Type{{a, b}}, map[[2]*ir.Type]bool{}
	for i := 0; i < len(pairs); i++ {
		a, b := pairs[i][0], pairs[i][1]
		if u.find(a) == u.find(b) {
			continue
		}
		if u.outline(a) != u.outline(b) {
			return false
		}
		others := slices.Collect(b.Parts())
		for n, part := range slices.Collect(a.Parts()) {
			if pair := [2]*ir.Type{part, others[n]}; !seen[pair] {
				pairs, seen[pair] = append(pairs, pair), true
			}
		}
	}
	for _, pair := range pairs {
		kept, other := u.find(pair[0]), u.find(pair[1])
		if kept.Name() == "" && other.Name() != "" {
			kept, other = other, kept
		}
		if kept != other {
			u.same[other] = kept
		}
	}
	return true
}

func (u *unifier) find(t *ir.Type) *ir.Type {
	if u.same[t] == nil {
		return t
	}
	u.same[t] = u.find(u.same[t])
	return u.same[t]
}

// A merger collects the declarations that give way to others.
type merger struct {
	*unifier
	job      *frame.Job
	module   *ir.Op
	replaced map[*ir.Op]*ir.Op
}

func newMerger(job *frame.Job, module *ir.Op) *merger {
	return &merger{newUnifier(), job, module, map[*ir.Op]*ir.Op{}}
}

// merge lets op give way to kept, if their types allow.
func (m *merger) merge(op, kept *ir.Op) bool {
	if op.Opcode() != kept.Opcode() || !m.unify(declaredType(kept), declaredType(op)) {
		return false
	}
	m.replaced[op] = kept
	return true
}

func declaredType(op *ir.Op) *ir.Type {
	if t := op.Attr("function_type"); t != nil {
		return t.Type()
	}
	return op.Attr("type").Type()
}

// apply does what has been collected, and reports whether there was anything.
func (m *merger) apply() bool {
	if len(m.same) > 0 {
		for t := range m.same {
			m.find(t)
		}
		m.job.Substitute.Apply(m.module, substitute.Rules{Same: m.same})
		for op := range m.module.Walk() {
			if op.Opcode() == spec.OpCopyLogical && op.Type() == op.Operand(0).Type() { // it must change the type
				op.SetInfo(dialect.Info(spec.OpCopyObject))
			}
		}
	}
	symbols := map[string]string{}
	for op, kept := range m.replaced {
		for m.replaced[kept] != nil {
			kept = m.replaced[kept]
		}
		symbols[op.SymbolName()] = kept.SymbolName()
		op.Erase()
	}
	replaceSymbols(m.job, m.module, symbols)
	return len(symbols) > 0
}
