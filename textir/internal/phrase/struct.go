package phrase

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/grammar"
	"github.com/spvir/spvir/textir/internal/scan"
)

func (a *parameters) structure() *ir.Type {
	first := a.term()
	t := a.identifiedStruct(first.Atom)
	if t == nil {
		members, decorations := a.structBody(first)
		return a.Ctx.Type(ir.TypeSpec{Kind: ir.TypeStruct, Members: members, Decorations: decorations})
	}
	if !a.more() && a.node.Close.Type != 0 {
		a.refer(t, a.nameOffset())
		return t
	}
	body := a.term()
	if a.enclosing[t] {
		a.FailAt(a.nameOffset(), "identifier already used for an enclosing struct")
	}
	a.enclosing[t] = true
	defer delete(a.enclosing, t)
	if t.SetBody(a.structBody(body)) != nil {
		a.FailAt(a.nameOffset(), "struct '%s' is already defined with other members, as '%s'", t.Name(), t)
	}
	return t
}

// identifiedStruct returns the struct that an atom such as Light, "a b"#1 or #2 names, or nil.
func (p *Reader) identifiedStruct(atom scan.Token) *ir.Type {
	text, distinct := atom.Value, 0
	if i := strings.LastIndexByte(text, '#'); i >= 0 && !isString(text) && isNumberSign(text[i:]) {
		text, distinct = text[:i], p.distinct(text[i+1:], atom.Pos.Offset)
	}
	name, ok := nameOf(text)
	if !ok && text != "" || name == "" && distinct == 0 {
		return nil
	}
	return p.Ctx.IdentifiedStruct(name, distinct)
}

func (p *Reader) distinct(digits string, offset int) int {
	n, err := strconv.ParseInt(digits, 10, 32)
	if err != nil {
		p.FailAt(offset, "integer value too large")
	}
	return int(n)
}

func (a *parameters) structBody(n *grammar.Term) (members []ir.Member, decorations []ir.Decoration) {
	add := func(node *grammar.Member) {
		member := a.lowerMember(node)
		if len(members) > 0 && member.HasOffset != members[0].HasOffset {
			offset := a.nameOffset()
			if member.HasOffset {
				offset = node.Layout.Elements[0].Offset()
			}
			a.FailAt(offset, "offset specification must be given for all members")
		}
		members = append(members, member)
	}
	for _, node := range a.parenthesized(n) {
		a.EachMember(node, add)
	}
	a.Require(n.Function.Inputs.Close.Type != 0, "expected ')'")
	for a.more() {
		decorations = append(decorations, a.lowerDecoration(a.take()))
	}
	a.finish("")
	return members, decorations
}

// parenthesized returns the members of a term that must be (...), with no arrow after it.
func (p *Reader) parenthesized(n *grammar.Term) []*grammar.Member {
	switch {
	case n.Function == nil:
		p.FailBefore(n.Pos.Offset, "expected '('")
	case n.Function.Result != nil || n.Function.Results != nil:
		p.FailBefore(p.TokenAfter(n.Function.Inputs.Close), "expected '>'")
	}
	return n.Function.Inputs.Members
}

func (p *Reader) lowerMember(n *grammar.Member) (member ir.Member) {
	term, suffixes := &n.Value.Term, n.Value.Suffixes
	if name, ok := nameOf(term.Atom.Value); ok && len(suffixes) > 0 {
		member.Name, term, suffixes = name, suffixes[0], suffixes[1:]
	}
	member.Type = p.lowerType(term)
	if p.refuseSuffixes(suffixes); n.Layout != nil {
		p.lowerLayout(n.Layout, &member)
	}
	p.refuseNotes(n, inStruct)
	return member
}

// lowerLayout lowers a member's offset and decorations: [16, MatrixStride=16].
func (p *Reader) lowerLayout(n *grammar.List, member *ir.Member) {
	if n.Run.Type != 0 {
		p.FailAt(n.Run.Pos.Offset, "an offset has no type")
	}
	entries := n.Elements
	if len(entries) > 0 && scan.IsInteger(entries[0].Value.Term.Atom.Value) {
		member.Offset, member.HasOffset = p.int32Of(p.alone(p.unassigned(entries[0]))), true
		entries = entries[1:]
		p.Require(n.Closed || len(entries) > 0, "expected ','")
	}
	for _, entry := range entries {
		member.Decorations = append(member.Decorations, p.lowerDecoration(entry))
	}
	p.Require(n.Closed, "expected ']'")
}

func (p *Reader) lowerDecoration(n *grammar.Parameter) ir.Decoration {
	kind := p.enumWord(p.alone(&n.Value), spec.KindDecoration, unknownAttribute)
	decoration := ir.Decoration{Kind: spec.Decoration(kind)}
	switch value := n.Assigned; {
	case value == nil:
	case value.Term.List == nil:
		decoration.Args = []*ir.Attr{p.lowerDecorationArg(value, kind)}
	default:
		decoration.Args = p.lowerElements(p.alone(value).List, func(n *grammar.Attr) *ir.Attr { return p.lowerDecorationArg(n, kind) })
	}
	return decoration
}

func takesID(decoration uint32) bool {
	return slices.ContainsFunc(spec.KindDecoration.Lookup(decoration).Parameters, func(parameter spec.Operand) bool {
		return parameter.Kind.Category() == spec.CategoryID
	})
}

// lowerDecorationArg gives a literal 32 bits, as it has in a binary.
func (p *Reader) lowerDecorationArg(n *grammar.Attr, decoration uint32) *ir.Attr {
	atom := n.Term.Atom
	switch {
	case !scan.IsNumber(atom.Value):
		return p.lowerAttr(n)
	case len(n.Suffixes) > 0:
		if typed := p.lowerAttr(n); takesID(decoration) || typed.Kind() != ir.AttrInt {
			return typed
		}
	case p.NumberAt(atom).Kind == lexer.Float:
		return p.lowerNumber(atom, p.Ctx.Float(32))
	}
	return p.Ctx.I32Attr(int64(p.int32Of(&n.Term)))
}

// structReferences notes the structs that are written without a body, and where first.
type structReferences struct {
	mu      sync.Mutex
	offsets map[*ir.Type]int
}

const strayReference = "recursive struct reference not nested in struct definition"

// refer allows a struct without its body inside itself, and in an alias.
func (p *Reader) refer(t *ir.Type, offset int) {
	if !p.enclosing[t] && p.defining == nil {
		p.FailAt(offset, strayReference)
	}
	p.referenced++
	r := &p.references
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.offsets == nil {
		r.offsets = map[*ir.Type]int{}
	}
	if first, found := r.offsets[t]; !found || offset < first {
		r.offsets[t] = offset
	}
}

// FinishAliases checks, at the end of a text, that every struct has a body and a finite size.
func (p *Reader) FinishAliases() {
	offsets := p.references.offsets
	byOffset := func(a, b *ir.Type) int { return offsets[a] - offsets[b] }
	finite := map[*ir.Type]bool{}
	for _, t := range slices.SortedFunc(maps.Keys(offsets), byOffset) {
		if !t.HasBody() {
			p.FailAt(offsets[t], strayReference)
		}
		if !isFinite(t, finite, 0) {
			p.FailAt(offsets[t], "struct '%s' holds itself other than through a pointer, or nests deeper than the limit of %d",
				t.Name(), limit.TypeNesting)
		}
	}
}

// isFinite reports whether what t holds by value comes to an end within the limit.
func isFinite(t *ir.Type, known map[*ir.Type]bool, depth int) bool {
	if known[t] || t.Kind() == ir.TypePointer {
		return true
	}
	for part := range t.Parts() {
		if depth > limit.TypeNesting || !isFinite(part, known, depth+1) {
			return false
		}
	}
	known[t] = true
	return true
}
