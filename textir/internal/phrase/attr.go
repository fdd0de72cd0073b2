package phrase

import (
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/textir/internal/grammar"
	"github.com/spvir/spvir/textir/internal/scan"
)

func (p *Reader) lowerAttr(n *grammar.Attr) *ir.Attr {
	if len(n.Suffixes) == 0 || !scan.TakesType(n.Term.Atom.Value) {
		attr := p.lowerAttrTerm(&n.Term)
		p.refuseSuffixes(n.Suffixes)
		return attr
	}
	attr := p.lowerAtom(n.Term.Atom, p.lowerType(n.Suffixes[0]))
	p.refuseSuffixes(n.Suffixes[1:])
	return attr
}

const wrongKind = "invalid kind of attribute specified"

func (p *Reader) lowerAttrOf(n *grammar.Attr, kind ir.AttrKind) *ir.Attr {
	attr := p.lowerAttr(n)
	if attr.Kind() != kind {
		p.FailAt(n.Term.Pos.Offset, wrongKind)
	}
	return attr
}

func (p *Reader) lowerAttrTerm(n *grammar.Term) *ir.Attr {
	switch {
	case n.Atom.Type != 0:
		return p.lowerAtom(n.Atom, nil)
	case isType(n):
		return p.Ctx.TypeAttr(p.lowerType(n))
	case n.List != nil:
		return p.lowerList(n.List)
	case n.Dict != nil:
		return p.lowerDict(n.Dict)
	case n.Applied != nil && n.Applied.Head.Value != "":
		return p.parametersOf(n.Applied).dialectAttr()
	}
	return p.lowerAtom(grammar.MissingTerm(n.Pos.Offset).Atom, nil)
}

// lowerAtom lowers an attribute that has no parts. t is its type, if it is given one.
func (p *Reader) lowerAtom(atom scan.Token, t *ir.Type) *ir.Attr {
	text := atom.Value
	name, _, _ := strings.Cut(text, "<")
	switch term := grammar.AtomTerm(atom); {
	case text == "":
	case scan.IsNumber(text):
		return p.lowerNumber(atom, t)
	case text[0] == '@':
		return p.lowerSymbol(atom)
	case isString(text) && t == nil:
		return p.Ctx.StringAttr(lexer.Unquote(text))
	case isString(text), scan.IsForeignAttrName(name) && name != text, strings.HasPrefix(name, "distinct") && name != text:
		return p.foreignAttr(atom, t)
	case text[0] == '#':
		return p.lowerHashAtom(atom, t)
	case text == "true" || text == "false":
		return p.Ctx.BoolAttr(text == "true")
	case scan.IsLocation(text):
		return p.lowerLocationTerm(atom)
	case text == "unit":
		return p.Ctx.UnitAttr()
	case strings.TrimSpace(name) == "dense":
		return p.lowerDense(atom, t)
	case strings.TrimSpace(name) == "array":
		return p.lowerDenseArray(atom)
	case isType(term):
		return p.Ctx.TypeAttr(p.lowerType(term))
	}
	p.FailBefore(atom.Pos.Offset, "expected attribute value")
	return nil
}

func (p *Reader) foreignAttr(atom scan.Token, t *ir.Type) *ir.Attr {
	text := p.withoutAliases(atom)
	if t == nil {
		return p.Ctx.ForeignAttr(text)
	}
	return p.Ctx.Remake(p.Ctx.ForeignAttr(text+" : "+p.spellForeign(p.Ctx.TypeAttr(t), atom.Pos.Offset)), t, nil, nil)
}

// withoutAliases spells out the aliases inside something foreign, since their definitions are not
// printed. One that is too long for that stays.
func (p *Reader) withoutAliases(atom scan.Token) string {
	text, end := atom.Value, atom.Pos.Offset+len(atom.Value)
	if !strings.ContainsAny(text[1:], "#!") {
		return text
	}
	var spelled strings.Builder
	copied := atom.Pos.Offset
	for s := lexer.New(p.Text[:end], copied); s.Peek() != 0; {
		start, token := s.Offset(), s.Scan()
		var value *ir.Attr
		switch {
		case token.Kind == lexer.Invalid:
			s.Seek(max(int(token.Offset), start+1))
		case token.Kind == lexer.Hash:
			value = p.aliases.attrs[token.Text].value
		case token.Kind == lexer.Bang && p.aliases.types[token.Text] != nil:
			value = p.Ctx.TypeAttr(p.aliases.types[token.Text])
		}
		if value == nil || s.Peek() == '<' {
			continue
		}
		if long := value.String(); !strings.HasSuffix(long, "...") {
			spelled.WriteString(p.Text[copied:start] + long)
			copied = start + len(token.Text)
		}
	}
	return spelled.String() + p.Text[copied:end]
}

func (p *Reader) lowerHashAtom(atom scan.Token, t *ir.Type) *ir.Attr {
	switch name, inDialect := strings.CutPrefix(atom.Value[1:], scan.DialectPrefix); {
	case scan.VceBrackets(atom.Value, 0) > 0:
		return p.lowerVCEAtom(atom)
	case !scan.TakesType(atom.Value):
		value := p.attrAlias(atom, false)
		if value == nil {
			p.failUndefinedAlias(atom)
		}
		return value
	case !inDialect:
		p.checkDialect(atom, "attribute")
		return p.foreignAttr(atom, t)
	case name != "null" && name != "undef":
		return (&parameters{Reader: p, node: &grammar.Applied{Head: atom}}).dialectAttr()
	case t == nil:
		p.FailBefore(p.TokenAfter(atom), "expected ':'")
	case name == "null":
		return p.Ctx.NullAttr(t)
	}
	return p.Ctx.UndefAttr(t)
}

func (p *Reader) lowerSymbol(atom scan.Token) *ir.Attr {
	var path []*ir.Attr
	for s := lexer.New(p.Text[:atom.Pos.Offset+len(atom.Value)], atom.Pos.Offset); s.Peek() != 0; {
		if part := s.Scan(); part.Kind == lexer.Symbol {
			path = append(path, p.Ctx.SymbolAttr(lexer.Unquote(part.Text)))
		}
	}
	if len(path) == 1 {
		return path[0]
	}
	return p.Ctx.SymbolAttr(path[0].Text(), path[1:]...)
}

// symbolName returns the name in an atom that begins with "@".
func (p *Reader) symbolName(atom scan.Token) string {
	symbol := p.lowerSymbol(atom)
	if symbol.Text() == "" || len(symbol.Elems()) > 0 {
		p.FailAt(atom.Pos.Offset, "expected the name of a symbol")
	}
	return symbol.Text()
}

func (p *Reader) lowerList(n *grammar.List) *ir.Attr {
	if n.Run.Type != 0 && n.Elements == nil && n.Closed {
		if packed := p.lowerNumberRun(n.Run); packed != nil {
			return packed
		}
	}
	return p.Ctx.ArrayAttr(p.lowerElements(n, p.lowerAttr)...)
}

func (p *Reader) lowerElements(n *grammar.List, lower func(*grammar.Attr) *ir.Attr) []*ir.Attr {
	var elements []*ir.Attr
	if n.Run.Type != 0 {
		elements = p.lowerRun(n.Run)
	}
	for _, element := range n.Elements {
		elements = append(elements, lower(p.unassigned(element)))
	}
	p.Require(n.Closed, "expected ',' or ']'")
	return elements
}

func (p *Reader) lowerDict(n *grammar.Dict) *ir.Attr {
	entries := make([]ir.NamedAttr, len(n.Entries))
	seen := map[string]bool{}
	for i, entry := range n.Entries {
		name, ok := nameOf(p.alone(&entry.Value).Atom.Value)
		switch offset := entry.Offset(); {
		case !ok:
			p.FailBefore(offset, "expected attribute name")
		case name == "":
			p.FailAt(offset, "expected valid attribute name")
		case seen[name]:
			p.FailAt(offset, "duplicate key '%s' in dictionary attribute", name)
		case entry.Assigned == nil:
			entries[i] = ir.NamedAttr{Name: name, Value: p.Ctx.UnitAttr()}
		default:
			entries[i] = ir.NamedAttr{Name: name, Value: p.lowerAttr(entry.Assigned)}
			p.checkDecoration(entries[i], entry.Assigned.Term.Pos.Offset)
		}
		seen[name] = true
	}
	p.Require(n.Closed, "expected '}' in attribute dictionary")
	return p.Ctx.DictAttr(entries...)
}

// checkDecoration warns of a negative number that a decoration takes as a literal.
func (p *Reader) checkDecoration(entry ir.NamedAttr, offset int) {
	if entry.Value.Kind() != ir.AttrInt || entry.Value.Int() >= 0 {
		return
	}
	if kind, found := opdef.DecorationNamed(entry.Name); found && !takesID(uint32(kind)) {
		p.WarnIfNegative(offset, uint64(uint32(entry.Value.Int())))
	}
}
