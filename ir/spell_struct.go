package ir

import "github.com/spvir/spvir/internal/spelling"

func (w *pen) structure(t *Type) {
	switch {
	case !t.IsIdentified():
		w.put("!spirv.struct<")
	case w.enclosing[t] || !t.HasBody():
		w.reference(t)
		return
	default:
		if w.enclosing == nil {
			w.enclosing = map[*Type]bool{}
		}
		w.enclosing[t] = true
		defer delete(w.enclosing, t)
		w.identifier(t)
		w.put(", ")
	}
	members := t.Members()
	w.list("(", len(members), ")", func(i int) { w.member(&members[i]) })
	w.decorations(t.Decorations())
	w.put(">")
}

func (w *pen) reference(t *Type) {
	w.identifier(t)
	w.put(">")
}

func (w *pen) identifier(t *Type) {
	if w.put("!spirv.struct<"); t.Name() != "" {
		w.text = spelling.AppendName(w.text, t.Name())
	}
	if t.spec.Distinct != 0 {
		w.put("#")
		w.number(int64(t.spec.Distinct))
	}
}

func (w *pen) member(member *Member) {
	if member.Name != "" {
		w.text = append(spelling.AppendName(w.text, member.Name), ": "...)
	}
	w.typ(member.Type)
	switch decorations := member.Decorations; {
	case member.HasOffset:
		w.put(" [")
		w.natural(uint64(member.Offset))
		w.decorations(decorations)
		w.put("]")
	case len(decorations) > 0:
		w.list(" [", len(decorations), "]", func(i int) { w.decoration(decorations[i]) })
	}
}

// decorations writes each after a comma.
func (w *pen) decorations(decorations []Decoration) {
	for _, decoration := range decorations {
		w.put(", ")
		w.decoration(decoration)
	}
}

func (w *pen) decoration(decoration Decoration) {
	w.put(decoration.Kind.String())
	switch args := decoration.Args; {
	case len(args) == 1 && args[0].Kind() != AttrArray:
		w.put("=")
		w.decorationArg(args[0])
	case len(args) > 0:
		w.list("=[", len(args), "]", func(i int) { w.decorationArg(args[i]) })
	}
}

// decorationArg leaves out the type of a number if it is that of a literal.
func (w *pen) decorationArg(arg *Attr) {
	switch t := arg.Type(); {
	case arg.Kind() == AttrEnum:
		w.natural(arg.Bits())
	case (arg.Kind() == AttrInt || arg.Kind() == AttrFloat) && t.Width() == 32 && t.Sign() == Signless:
		w.value(arg)
	default:
		w.attr(arg)
	}
}
