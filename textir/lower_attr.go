package textir

import (
	"strings"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/lexer"
)

// takesType reports whether ": type" after an atom belongs to it.
func takesType(text string) bool {
	switch {
	case text == "" || text[0] == '@':
		return false
	case text[0] == '#':
		return strings.ContainsAny(text, ".<")
	}
	return isNumber(text) || text[0] == '"' || strings.HasPrefix(text, "dense") || strings.HasPrefix(text, "sparse")
}

// isForeignAttrName reports whether word<...> is a builtin attribute that SPIR-V has no use for.
func isForeignAttrName(word string) bool {
	return word == "affine_map" || word == "affine_set" || word == "strided" || word == "sparse" || word == "dense_resource"
}

func (p *phrases) lowerAttr(n *attrNode) *ir.Attr {
	if len(n.Suffixes) == 0 || !takesType(n.Term.Atom.Value) {
		attr := p.lowerAttrTerm(&n.Term)
		p.refuseSuffixes(n.Suffixes)
		return attr
	}
	attr := p.lowerAtom(n.Term.Atom, p.lowerType(n.Suffixes[0]))
	p.refuseSuffixes(n.Suffixes[1:])
	return attr
}

const wrongKind = "invalid kind of attribute specified"

func (p *phrases) lowerAttrOf(n *attrNode, kind ir.AttrKind) *ir.Attr {
	attr := p.lowerAttr(n)
	if attr.Kind() != kind {
		p.failAt(n.Term.Pos.Offset, wrongKind)
	}
	return attr
}

func (p *phrases) lowerAttrTerm(n *termNode) *ir.Attr {
	switch {
	case n.Atom.Type != 0:
		return p.lowerAtom(n.Atom, nil)
	case n.isType():
		return p.ctx.TypeAttr(p.lowerType(n))
	case n.List != nil:
		return p.lowerList(n.List)
	case n.Dict != nil:
		return p.lowerDict(n.Dict)
	case n.Applied != nil && n.Applied.Head.Value != "":
		return p.parametersOf(n.Applied).dialectAttr()
	}
	return p.lowerAtom(missingTerm(n.Pos.Offset).Atom, nil)
}

// lowerAtom lowers an attribute that has no parts. t is its type, if it is given one.
func (p *phrases) lowerAtom(atom token, t *ir.Type) *ir.Attr {
	text := atom.Value
	name, _, _ := strings.Cut(text, "<")
	switch term := (&termNode{Pos: atom.Pos, Atom: atom}); {
	case text == "":
	case isNumber(text):
		return p.lowerNumber(atom, t)
	case text[0] == '@':
		return p.lowerSymbol(atom)
	case isString(text) && t == nil:
		return p.ctx.StringAttr(lexer.Unquote(text))
	case isString(text), isForeignAttrName(name) && name != text:
		return p.foreignAttr(atom, t)
	case text[0] == '#':
		return p.lowerHashAtom(atom, t)
	case text == "true" || text == "false":
		return p.ctx.BoolAttr(text == "true")
	case isLocation(text):
		return p.lowerLocationTerm(atom)
	case text == "unit":
		return p.ctx.UnitAttr()
	case strings.TrimSpace(name) == "dense":
		return p.lowerDense(atom, t)
	case strings.TrimSpace(name) == "array":
		return p.lowerDenseArray(atom)
	case term.isType():
		return p.ctx.TypeAttr(p.lowerType(term))
	}
	p.failBefore(atom.Pos.Offset, "expected attribute value")
	return nil
}

func (p *phrases) foreignAttr(atom token, t *ir.Type) *ir.Attr {
	if t == nil {
		return p.ctx.ForeignAttr(atom.Value)
	}
	return p.ctx.ForeignAttr(atom.Value + " : " + p.spellForeign(p.ctx.TypeAttr(t), atom.Pos.Offset))
}

func (p *phrases) lowerHashAtom(atom token, t *ir.Type) *ir.Attr {
	switch name, inDialect := strings.CutPrefix(atom.Value[1:], dialectPrefix); {
	case !takesType(atom.Value):
		value := p.attrAlias(atom, false)
		if value == nil {
			p.failUndefinedAlias(atom)
		}
		return value
	case !inDialect:
		p.checkDialect(atom, "attribute")
		return p.foreignAttr(atom, t)
	case name != "null" && name != "undef":
		return (&parameters{phrases: p, node: &appliedNode{Head: atom}}).dialectAttr()
	case t == nil:
		p.failBefore(p.tokenAfter(atom), "expected ':'")
	case name == "null":
		return p.ctx.NullAttr(t)
	}
	return p.ctx.UndefAttr(t)
}

func (p *phrases) lowerSymbol(atom token) *ir.Attr {
	var path []*ir.Attr
	for s := lexer.New(p.text[:atom.Pos.Offset+len(atom.Value)], atom.Pos.Offset); s.Peek() != 0; {
		if part := s.Scan(); part.Kind == lexer.Symbol {
			path = append(path, p.ctx.SymbolAttr(lexer.Unquote(part.Text)))
		}
	}
	if len(path) == 1 {
		return path[0]
	}
	return p.ctx.SymbolAttr(path[0].Text(), path[1:]...)
}

// symbolName returns the name in an atom that begins with "@".
func (p *phrases) symbolName(atom token) string {
	symbol := p.lowerSymbol(atom)
	if symbol.Text() == "" || len(symbol.Elems()) > 0 {
		p.failAt(atom.Pos.Offset, "expected the name of a symbol")
	}
	return symbol.Text()
}

func (p *phrases) lowerList(n *listNode) *ir.Attr {
	if n.Run.Type != 0 && n.Elements == nil && n.Closed {
		if packed := p.lowerNumberRun(n.Run); packed != nil {
			return packed
		}
	}
	return p.ctx.ArrayAttr(p.lowerElements(n, p.lowerAttr)...)
}

func (p *phrases) lowerElements(n *listNode, lower func(*attrNode) *ir.Attr) []*ir.Attr {
	var elements []*ir.Attr
	if n.Run.Type != 0 {
		elements = p.lowerRun(n.Run)
	}
	for _, element := range n.Elements {
		elements = append(elements, lower(p.unassigned(element)))
	}
	p.require(n.Closed, "expected ',' or ']'")
	return elements
}

func (p *phrases) lowerDict(n *dictNode) *ir.Attr {
	entries := make([]ir.NamedAttr, len(n.Entries))
	seen := map[string]bool{}
	for i, entry := range n.Entries {
		name, ok := nameOf(p.alone(&entry.Value).Atom.Value)
		switch offset := entry.offset(); {
		case !ok:
			p.failBefore(offset, "expected attribute name")
		case name == "":
			p.failAt(offset, "expected valid attribute name")
		case seen[name]:
			p.failAt(offset, "duplicate key '%s' in dictionary attribute", name)
		case entry.Assigned == nil:
			entries[i] = ir.NamedAttr{Name: name, Value: p.ctx.UnitAttr()}
		default:
			entries[i] = ir.NamedAttr{Name: name, Value: p.lowerAttr(entry.Assigned)}
		}
		seen[name] = true
	}
	p.require(n.Closed, "expected '}' in attribute dictionary")
	return p.ctx.DictAttr(entries...)
}
