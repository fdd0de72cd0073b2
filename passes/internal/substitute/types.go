package substitute

import (
	"reflect"
	"slices"

	"github.com/spvir/spvir/ir"
)

// A typePlan is what becomes of one type.
type typePlan struct {
	edited  ir.TypeSpec
	users   []*typePlan
	changes bool
	entered bool
	result  *ir.Type
}

// plan settles which types change before any is made, as structs can form cycles.
func (r *rewriter) plan(holder *ir.Op) {
	r.types, r.twins = map[*ir.Type]*typePlan{}, map[*ir.Type]int{}
	finder := Finder{Type: func(t *ir.Type) { r.types[t] = &typePlan{edited: t.Spec()} }}
	finder.Walk(holder)
	for t, plan := range r.types {
		for part := range t.Parts() {
			r.types[part].users = append(r.types[part].users, plan)
		}
	}
	for t, plan := range r.types {
		if r.edit(t, &plan.edited) || r.Renumber || r.Same[t] != nil {
			plan.change()
		}
	}
	changesStruct := false
	for t, plan := range r.types {
		if !plan.changes {
			plan.result = t
		}
		changesStruct = changesStruct || plan.changes && t.Kind() == ir.TypeStruct
	}
	if !changesStruct {
		return
	}
	r.scope.release(holder)
	for t, plan := range r.types {
		if !plan.changes {
			r.scope.reserve(holder, t)
		}
	}
}

func (p *typePlan) change() {
	if !p.changes {
		p.changes = true
		for _, user := range p.users {
			user.change()
		}
	}
}

// edit applies the rules to what t itself says, and reports whether they change that.
func (r *rewriter) edit(t *ir.Type, s *ir.TypeSpec) (changes bool) {
	if r.Type != nil {
		MapParts(s, func(t *ir.Type) *ir.Type { return t }, func(a *ir.Attr) *ir.Attr { return a })
		r.Type(s)
		changes = !reflect.DeepEqual(*s, t.Spec())
	}
	for name := range t.Symbols() {
		changes = changes || r.symbol(name) != name
	}
	return changes
}

// MapParts replaces the types and attributes in s, and leaves it with slices of its own.
func MapParts(s *ir.TypeSpec, typ func(*ir.Type) *ir.Type, attr func(*ir.Attr) *ir.Attr) {
	decoration := func(d ir.Decoration) ir.Decoration { return ir.Decoration{Kind: d.Kind, Args: mapped(d.Args, attr)} }
	s.Elem, s.Inputs, s.Results = typ(s.Elem), mapped(s.Inputs, typ), mapped(s.Results, typ)
	s.Shape, s.Params, s.Decorations = slices.Clone(s.Shape), mapped(s.Params, attr), mapped(s.Decorations, decoration)
	s.Members = mapped(s.Members, func(member ir.Member) ir.Member {
		member.Type, member.Decorations = typ(member.Type), mapped(member.Decorations, decoration)
		return member
	})
}

func (r *rewriter) typ(t *ir.Type) *ir.Type {
	plan := r.types[t]
	switch {
	case plan == nil:
		return t
	case plan.result != nil:
		return plan.result
	case r.Same[t] != nil:
		return r.typ(r.Same[t])
	}
	s := plan.edited
	if r.Renumber {
		s.Distinct = 0
	}
	if s.Kind == ir.TypeStruct && (plan.entered || s.Name != "" || s.Distinct != 0) {
		plan.result = r.scope.newStruct(r.holder, s.Name, s.Distinct)
		if plan.entered {
			return plan.result // it points to itself; the outer call gives it its body
		}
	}
	plan.entered = true
	MapParts(&s, r.typ, r.attr)
	for _, size := range Sizes(&s) {
		size.Symbol = r.symbol(size.Symbol)
	}
	if plan.result == nil {
		plan.result = r.intern(s)
	}
	if plan.result.IsIdentified() {
		_ = plan.result.SetBody(s.Members, s.Decorations) // it is new, so has none
	}
	return plan.result
}

// intern makes a type that has asked for no identity.
func (r *rewriter) intern(s ir.TypeSpec) *ir.Type {
	t := r.ctx.Type(s)
	if !r.Renumber {
		return t
	}
	s.Distinct = r.twins[t]
	r.twins[t]++
	if s.Distinct > 0 && s.Kind == ir.TypeStruct {
		return r.scope.newStruct(r.holder, "", 0)
	}
	return r.ctx.Type(s)
}

// Sizes returns the places in s where a symbol may stand for a number.
func Sizes(s *ir.TypeSpec) [5]*ir.Size {
	return [...]*ir.Size{&s.Len, &s.Coop.Rows, &s.Coop.Columns, &s.Coop.Scope, &s.Coop.Use}
}
