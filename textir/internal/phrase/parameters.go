package phrase

import (
	"strconv"
	"strings"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/textir/internal/grammar"
	"github.com/spvir/spvir/textir/internal/scan"
)

// parameters hands out, in order, what stands between the brackets of name<...>.
type parameters struct {
	*Reader
	node *grammar.Applied
	rest []*grammar.Parameter
}

// parametersOf first checks, as MLIR does, that the brackets of a dialect's term balance.
func (p *Reader) parametersOf(node *grammar.Applied) *parameters {
	head := node.Head
	if p.Fault.Suspect && head.Pos.Offset >= p.Fault.BalancedTo && strings.Contains(head.Value, scan.DialectPrefix) {
		p.Fault.BalancedTo = p.BalancedEnd(head.Pos.Offset + strings.IndexByte(p.Text[head.Pos.Offset:], '<'))
	}
	return &parameters{p, node, node.Parameters}
}

func (a *parameters) more() bool { return len(a.rest) > 0 }

// peek returns the text of the next parameter's first atom, or "".
func (a *parameters) peek() string {
	if !a.more() {
		return ""
	}
	return a.rest[0].Value.Term.Atom.Value
}

// nameOffset returns where the name begins that follows "!spirv.".
func (a *parameters) nameOffset() int { return a.node.Head.Pos.Offset + 1 + len(scan.DialectPrefix) }

// take returns the next parameter, which must be there.
func (a *parameters) take() *grammar.Parameter {
	if !a.more() {
		if len(a.node.Parameters) > 0 {
			a.FailBefore(a.OffsetOf(a.node.Close), "expected ','")
		}
		return &grammar.Parameter{Value: grammar.Attr{Term: *grammar.MissingTerm(a.OffsetOf(a.node.Close))}}
	}
	next := a.rest[0]
	a.rest = a.rest[1:]
	return next
}

// term returns the next parameter, which must be a term alone.
func (a *parameters) term() *grammar.Term { return a.alone(a.unassigned(a.take())) }

// finish fails if a parameter is left, or the closing bracket is missing.
func (a *parameters) finish(context string) {
	if a.more() {
		offset := a.rest[0].Offset()
		if len(a.rest) < len(a.node.Parameters) {
			offset = a.markBefore(offset, ',')
		}
		a.FailBefore(offset, "expected '>'%s", context)
	}
	a.Require(a.node.Close.Type != 0, "expected '>'"+context)
}

// markBefore returns the offset of the punctuation that leads to the term at offset.
func (p *Reader) markBefore(offset int, mark byte) int {
	return strings.LastIndexByte(p.Text[:offset], mark)
}

// unassigned returns the value of a parameter that may have neither sizes nor "=".
func (p *Reader) unassigned(n *grammar.Parameter) *grammar.Attr {
	if len(n.Sizes) > 0 {
		return &grammar.Attr{Term: *grammar.MissingTerm(n.Offset())}
	}
	return p.unsized(n)
}

// unsized returns what follows the sizes of a parameter that may have no "=".
func (p *Reader) unsized(n *grammar.Parameter) *grammar.Attr {
	if n.Assigned != nil {
		p.FailBefore(p.markBefore(n.Assigned.Term.Pos.Offset, '='), "unexpected '='")
	}
	return &n.Value
}

// A memberPlace is what a list in parentheses is part of.
type memberPlace uint8

const (
	inTuple memberPlace = iota
	inStruct
	inSignature
)

// refuseNotes fails if a member has a layout, or attributes or a location, where they have no place.
func (p *Reader) refuseNotes(n *grammar.Member, place memberPlace) {
	switch {
	case n.Layout != nil && place != inStruct:
		p.FailBefore(n.Layout.Pos.Offset, "expected ')'")
	case n.Attrs != nil && place != inSignature:
		p.FailBefore(n.Attrs.Pos.Offset, "expected ')'")
	case n.Location.Type != 0 && (place != inSignature || !scan.IsLocation(n.Location.Value)):
		p.FailBefore(n.Location.Pos.Offset, "expected ')'")
	}
}

// assigned returns what follows the "=" that a parameter must have.
func (p *Reader) assigned(n *grammar.Parameter) *grammar.Attr {
	if p.alone(&n.Value); n.Assigned == nil {
		p.FailBefore(p.TokenAfter(n.Value.Term.Atom), "expected '='")
	}
	return n.Assigned
}

// alone returns a term after which no colon may follow.
func (p *Reader) alone(n *grammar.Attr) *grammar.Term {
	p.refuseSuffixes(n.Suffixes)
	return &n.Term
}

func (p *Reader) refuseSuffixes(suffixes []*grammar.Term) {
	if len(suffixes) > 0 {
		p.FailBefore(p.markBefore(suffixes[0].Pos.Offset, ':'), "unexpected ':'")
	}
}

const noKeyword = "expected valid keyword"

// keyword returns a term that must be a word.
func (p *Reader) keyword(n *grammar.Term) string {
	if !lexer.IsWord(n.Atom.Value) {
		p.FailAt(n.Pos.Offset, noKeyword)
	}
	return n.Atom.Value
}

// int32Of returns a term that must be a number of 32 bits, with or without a sign.
func (p *Reader) int32Of(n *grammar.Term) uint32 {
	if !scan.IsInteger(n.Atom.Value) {
		p.FailAt(n.Pos.Offset, "expected integer value")
	}
	bits, fits := integerBits(p.NumberAt(n.Atom), p.Ctx.I32())
	if !fits {
		p.FailAt(n.Pos.Offset, "integer value too large")
	}
	p.WarnIfNegative(n.Pos.Offset, bits)
	return uint32(bits)
}

// elementsOf calls each with the terms of what must be a list without types.
func (p *Reader) elementsOf(n *grammar.Term, each func(*grammar.Term)) {
	if n.List == nil {
		p.FailBefore(n.Pos.Offset, "expected '['")
	}
	if run := n.List.Run; run.Type != 0 {
		each(grammar.MissingTerm(run.Pos.Offset))
	}
	for _, element := range n.List.Elements {
		each(p.alone(p.unassigned(element)))
	}
	p.Require(n.List.Closed, "expected ']'")
}

// sized takes a parameter such as 4 x f32, and returns its dimensions and what they apply to.
func (a *parameters) sized() (sizes []scan.Token, element *grammar.Term) {
	n := a.take()
	element = a.alone(a.unsized(n))
	if text := element.Atom.Value; scan.IsInteger(text) && text[0] != '-' {
		a.FailBefore(a.TokenAfter(element.Atom), "expected 'x' in dimension list")
	}
	return n.Sizes, element
}

// size returns a dimension that must be a number or a symbol.
func (p *Reader) size(t scan.Token) ir.Size {
	switch {
	case t.Value[0] == '@':
		return ir.Size{Symbol: p.symbolName(t)}
	case !scan.IsDigit(t.Value[0]):
		p.FailAt(t.Pos.Offset, "expected static shape")
	}
	n, err := strconv.ParseInt(t.Value, 10, 64)
	if err != nil {
		p.FailAt(t.Pos.Offset, "invalid dimension")
	}
	return ir.Size{N: n}
}

// shape returns the dimensions of a vector or a tensor, or nil for "*".
func (p *Reader) shape(sizes []scan.Token) []int64 {
	if len(sizes) == 1 && sizes[0].Value == "*" {
		return nil
	}
	shape := make([]int64, len(sizes))
	for i, size := range sizes {
		switch {
		case size.Value == "?":
			shape[i] = ir.Dynamic
		case scan.IsDigit(size.Value[0]):
			shape[i] = p.size(size).N
		default:
			p.lowerType(grammar.MissingTerm(size.Pos.Offset))
		}
	}
	return shape
}
