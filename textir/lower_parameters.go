package textir

import (
	"strconv"
	"strings"

	tokens "github.com/alecthomas/participle/v2/lexer"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/lexer"
)

// parameters hands out, in order, what stands between the brackets of name<...>.
type parameters struct {
	*phrases
	node *appliedNode
	rest []*parameterNode
}

// parametersOf first checks, as MLIR does, that the brackets of a dialect's term balance.
func (p *phrases) parametersOf(node *appliedNode) *parameters {
	head := node.Head
	if p.fault.suspect && head.Pos.Offset >= p.fault.balancedTo && strings.Contains(head.Value, dialectPrefix) {
		p.fault.balancedTo = p.balancedEnd(head.Pos.Offset + strings.IndexByte(p.text[head.Pos.Offset:], '<'))
	}
	return &parameters{p, node, node.Parameters}
}

// missingTerm stands where a term is due and the text has none.
func missingTerm(offset int) *termNode {
	pos := tokens.Position{Offset: offset}
	return &termNode{Pos: pos, Atom: token{Type: atomToken, Pos: pos}}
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
func (a *parameters) nameOffset() int { return a.node.Head.Pos.Offset + 1 + len(dialectPrefix) }

// take returns the next parameter, which must be there.
func (a *parameters) take() *parameterNode {
	if !a.more() {
		if len(a.node.Parameters) > 0 {
			a.failBefore(a.offsetOf(a.node.Close), "expected ','")
		}
		return &parameterNode{Value: attrNode{Term: *missingTerm(a.offsetOf(a.node.Close))}}
	}
	next := a.rest[0]
	a.rest = a.rest[1:]
	return next
}

// term returns the next parameter, which must be a term alone.
func (a *parameters) term() *termNode { return a.alone(a.unassigned(a.take())) }

// finish fails if a parameter is left, or the closing bracket is missing.
func (a *parameters) finish(context string) {
	if a.more() {
		offset := a.rest[0].offset()
		if len(a.rest) < len(a.node.Parameters) {
			offset = a.markBefore(offset, ',')
		}
		a.failBefore(offset, "expected '>'%s", context)
	}
	a.require(a.node.Close.Type != 0, "expected '>'"+context)
}

func (n *parameterNode) start() tokens.Position {
	if len(n.Sizes) > 0 {
		return n.Sizes[0].Pos
	}
	return n.Value.Term.Pos
}

func (n *parameterNode) offset() int { return n.start().Offset }

// markBefore returns the offset of the punctuation that leads to the term at offset.
func (p *phrases) markBefore(offset int, mark byte) int {
	return strings.LastIndexByte(p.text[:offset], mark)
}

// unassigned returns the value of a parameter that may have neither sizes nor "=".
func (p *phrases) unassigned(n *parameterNode) *attrNode {
	if len(n.Sizes) > 0 {
		return &attrNode{Term: *missingTerm(n.offset())}
	}
	return p.unsized(n)
}

// unsized returns what follows the sizes of a parameter that may have no "=".
func (p *phrases) unsized(n *parameterNode) *attrNode {
	if n.Assigned != nil {
		p.failBefore(p.markBefore(n.Assigned.Term.Pos.Offset, '='), "unexpected '='")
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
func (p *phrases) refuseNotes(n *memberNode, place memberPlace) {
	switch {
	case n.Layout != nil && place != inStruct:
		p.failBefore(n.Layout.Pos.Offset, "expected ')'")
	case n.Attrs != nil && place != inSignature:
		p.failBefore(n.Attrs.Pos.Offset, "expected ')'")
	case n.Location.Type != 0 && (place != inSignature || !isLocation(n.Location.Value)):
		p.failBefore(n.Location.Pos.Offset, "expected ')'")
	}
}

// assigned returns what follows the "=" that a parameter must have.
func (p *phrases) assigned(n *parameterNode) *attrNode {
	if p.alone(&n.Value); n.Assigned == nil {
		p.failBefore(p.tokenAfter(n.Value.Term.Atom), "expected '='")
	}
	return n.Assigned
}

// alone returns a term after which no colon may follow.
func (p *phrases) alone(n *attrNode) *termNode {
	p.refuseSuffixes(n.Suffixes)
	return &n.Term
}

func (p *phrases) refuseSuffixes(suffixes []*termNode) {
	if len(suffixes) > 0 {
		p.failBefore(p.markBefore(suffixes[0].Pos.Offset, ':'), "unexpected ':'")
	}
}

// keyword returns a term that must be a word.
func (p *phrases) keyword(n *termNode) string {
	if !lexer.IsWord(n.Atom.Value) {
		p.failAt(n.Pos.Offset, "expected valid keyword")
	}
	return n.Atom.Value
}

// int32Of returns a term that must be a number of 32 bits, with or without a sign.
func (p *phrases) int32Of(n *termNode) uint32 {
	if !isInteger(n.Atom.Value) {
		p.failAt(n.Pos.Offset, "expected integer value")
	}
	bits, fits := p.numberAt(n.Atom).integerBits(p.ctx.I32())
	if !fits {
		p.failAt(n.Pos.Offset, "integer value too large")
	}
	return uint32(bits)
}

// elementsOf calls each with the terms of what must be a list without types.
func (p *phrases) elementsOf(n *termNode, each func(*termNode)) {
	if n.List == nil {
		p.failBefore(n.Pos.Offset, "expected '['")
	}
	if run := n.List.Run; run.Type != 0 {
		each(missingTerm(run.Pos.Offset))
	}
	for _, element := range n.List.Elements {
		each(p.alone(p.unassigned(element)))
	}
	p.require(n.List.Closed, "expected ']'")
}

// sized takes a parameter such as 4 x f32, and returns its dimensions and what they apply to.
func (a *parameters) sized() (sizes []token, element *termNode) {
	n := a.take()
	element = a.alone(a.unsized(n))
	if text := element.Atom.Value; isInteger(text) && text[0] != '-' {
		a.failBefore(a.tokenAfter(element.Atom), "expected 'x' in dimension list")
	}
	return n.Sizes, element
}

// size returns a dimension that must be a number or a symbol.
func (p *phrases) size(t token) ir.Size {
	switch {
	case t.Value[0] == '@':
		return ir.Size{Symbol: p.symbolName(t)}
	case !isDigit(t.Value[0]):
		p.failAt(t.Pos.Offset, "expected static shape")
	}
	n, err := strconv.ParseInt(t.Value, 10, 64)
	if err != nil {
		p.failAt(t.Pos.Offset, "invalid dimension")
	}
	return ir.Size{N: n}
}

// shape returns the dimensions of a vector or a tensor, or nil for "*".
func (p *phrases) shape(sizes []token) []int64 {
	if len(sizes) == 1 && sizes[0].Value == "*" {
		return nil
	}
	shape := make([]int64, len(sizes))
	for i, size := range sizes {
		switch {
		case size.Value == "?":
			shape[i] = ir.Dynamic
		case isDigit(size.Value[0]):
			shape[i] = p.size(size).N
		default:
			p.lowerType(missingTerm(size.Pos.Offset))
		}
	}
	return shape
}
