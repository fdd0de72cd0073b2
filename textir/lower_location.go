package textir

import (
	"strconv"
	"strings"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/lexer"
)

const noLocation = "expected location instance"

// isLocation reports whether an atom is loc(...).
func isLocation(text string) bool {
	return strings.HasPrefix(text, "loc") && strings.Contains(text, "(")
}

func (p *phrases) lowerLocationTerm(atom token) *ir.Attr {
	if p.inMetadata { // each level would scan those inside it again
		p.failAt(atom.Pos.Offset, "the metadata of a location cannot hold a location")
	}
	defer p.Seek(p.End())
	p.Seek(atom.Pos.Offset)
	return p.readLocation()
}

// lowerEnclosed lowers a location in parentheses. The message for a missing one ends with context.
func (p *phrases) lowerEnclosed(n *enclosedNode, context string) *ir.Attr {
	location := p.lowerLocation(n.Location)
	p.require(n.Closed, "expected ')' "+context)
	return location
}

func (p *phrases) lowerLocation(n *locationNode) *ir.Attr {
	p.require(n != nil, noLocation)
	switch {
	case n.CallSite != nil:
		callee := p.lowerLocation(n.CallSite.Callee)
		p.require(n.CallSite.Caller != nil, "expected 'at' in callsite location")
		caller := p.lowerLocation(n.CallSite.Caller)
		p.require(n.CallSite.Closed, "expected ')' in callsite location")
		return p.ctx.Location(ir.LocationCallSite, "", callee, caller)
	case n.Fused != nil:
		return p.lowerFused(n.Fused)
	}
	p.require(n.Atom.Type != 0, noLocation)
	return p.lowerLocationAtom(n.Atom, n.Named)
}

// lowerLocationAtom lowers unknown, an alias, a place in a file, or a name with what it names.
func (p *phrases) lowerLocationAtom(atom token, named *enclosedNode) *ir.Attr {
	switch text := atom.Value; {
	case isString(text):
		var parts []*ir.Attr
		if named != nil {
			if child := p.lowerEnclosed(named, "after child location of NameLoc"); child.LocationKind() != ir.LocationUnknown {
				parts = append(parts, child)
			}
		}
		return p.ctx.Location(ir.LocationName, lexer.Unquote(text), parts...)
	case named != nil:
	case text == "unknown":
		return p.ctx.Location(ir.LocationUnknown, "")
	case strings.HasPrefix(text, `"`):
		return p.lowerFileLocation(atom)
	case strings.HasPrefix(text, "#"):
		return p.lowerLocationAlias(atom)
	}
	p.failBefore(atom.Pos.Offset, noLocation)
	return nil
}

func (p *phrases) lowerLocationAlias(name token) *ir.Attr {
	location := p.attrAlias(name, true)
	switch {
	case location == nil && p.defining != nil:
		p.failUndefinedAlias(name)
	case location == nil:
		p.failAt(name.Pos.Offset, "operation location alias was never defined")
	case location.Kind() != ir.AttrLocation:
		p.failAt(name.Pos.Offset, "expected location, but found '%s'", location)
	}
	return location
}

func (p *phrases) lowerFileLocation(atom token) *ir.Attr {
	s := lexer.New(p.text[:atom.Pos.Offset+len(atom.Value)], atom.Pos.Offset)
	integer := func(what string) uint32 {
		n := number{Token: s.Scan()}
		digits, base := n.digits()
		value, err := strconv.ParseUint(digits, base, 32)
		if err != nil {
			p.failAt(n.offset(), "expected integer %s number in FileLineColRange", what)
		}
		return uint32(value)
	}
	file := lexer.Unquote(s.Scan().Text)
	s.Accept(':')
	line, column := integer("line"), uint32(0)
	if s.Accept(':') {
		column = integer("column")
	}
	if !s.AcceptText("to") {
		return p.ctx.FileLocation(file, line, column)
	}
	endLine := line
	if s.Peek() != ':' {
		endLine = integer("line")
	}
	s.Accept(':')
	if endColumn := integer("column"); endLine != line || endColumn != column {
		return p.ctx.FileLocation(file, line, column, p.ctx.FileLocation(file, endLine, endColumn))
	}
	return p.ctx.FileLocation(file, line, column)
}

// lowerFused drops what says nothing, as MLIR does: unknown and repeated parts, and needless nesting.
func (p *phrases) lowerFused(n *fusedNode) *ir.Attr {
	var metadata string
	if n.Metadata != nil {
		p.inMetadata = true
		metadata = p.spellForeign(p.lowerAttr(n.Metadata), n.Metadata.Term.Pos.Offset)
		p.inMetadata = false
	}
	p.require(n.Opened, "expected '[' in fused location")
	var parts []*ir.Attr
	seen := map[*ir.Attr]bool{}
	for _, node := range n.Parts {
		location := p.lowerLocation(node)
		inner := []*ir.Attr{location}
		if location.LocationKind() == ir.LocationFused && location.Text() == metadata {
			inner = location.Elems()
		}
		for _, part := range inner {
			if !seen[part] && part.LocationKind() != ir.LocationUnknown {
				parts, seen[part] = append(parts, part), true
			}
		}
	}
	p.require(n.Closed, "expected ']' in fused location")
	if len(parts) == 0 {
		parts = append(parts, p.ctx.Location(ir.LocationUnknown, ""))
	}
	if len(parts) == 1 && metadata == "" {
		return parts[0]
	}
	return p.ctx.Location(ir.LocationFused, metadata, parts...)
}
