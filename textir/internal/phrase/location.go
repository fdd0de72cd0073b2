package phrase

import (
	"strconv"
	"strings"

	tokens "github.com/alecthomas/participle/v2/lexer"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/textir/internal/grammar"
	"github.com/spvir/spvir/textir/internal/scan"
)

const noLocation = "expected location instance"

func (p *Reader) lowerLocationTerm(atom scan.Token) *ir.Attr {
	if p.inMetadata { // each level would scan those inside it again
		p.FailAt(atom.Pos.Offset, "the metadata of a location cannot hold a location")
	}
	defer p.Seek(p.End())
	p.Seek(atom.Pos.Offset)
	return p.ReadLocation()
}

// lowerEnclosed lowers a location in parentheses. The message for a missing one ends with context.
func (p *Reader) lowerEnclosed(n *grammar.Enclosed, context string) *ir.Attr {
	location := p.lowerLocation(n.Location)
	p.Require(n.Closed, "expected ')' "+context)
	return location
}

func (p *Reader) lowerLocation(n *grammar.Location) *ir.Attr {
	p.Require(n != nil, noLocation)
	switch {
	case n.CallSite != nil:
		callee := p.lowerLocation(n.CallSite.Callee)
		p.Require(n.CallSite.Caller != nil, "expected 'at' in callsite location")
		caller := p.lowerLocation(n.CallSite.Caller)
		p.Require(n.CallSite.Closed, "expected ')' in callsite location")
		return p.Ctx.Location(ir.LocationCallSite, "", callee, caller)
	case n.Fused != nil:
		return p.lowerFused(n.Fused)
	}
	p.Require(n.Atom.Type != 0, noLocation)
	return p.lowerLocationAtom(n.Atom, n.Named)
}

// lowerLocationAtom lowers unknown, an alias, a place in a file, or a name with what it names.
func (p *Reader) lowerLocationAtom(atom scan.Token, named *grammar.Enclosed) *ir.Attr {
	switch text := atom.Value; {
	case isString(text):
		var parts []*ir.Attr
		if named != nil {
			if child := p.lowerEnclosed(named, "after child location of NameLoc"); child.LocationKind() != ir.LocationUnknown {
				parts = append(parts, child)
			}
		}
		return p.Ctx.Location(ir.LocationName, lexer.Unquote(text), parts...)
	case named != nil:
	case text == "unknown":
		return p.Ctx.Location(ir.LocationUnknown, "")
	case strings.HasPrefix(text, `"`), strings.HasPrefix(text, "#") && !scan.TakesType(text) && strings.Contains(text, ":"):
		return p.lowerFileLocation(atom)
	case strings.HasPrefix(text, "#"):
		return p.lowerLocationAlias(atom)
	}
	p.FailBefore(atom.Pos.Offset, noLocation)
	return nil
}

func (p *Reader) lowerLocationAlias(name scan.Token) *ir.Attr {
	location := p.attrAlias(name, true)
	switch {
	case location == nil && p.defining != nil:
		p.failUndefinedAlias(name)
	case location == nil:
		p.FailAt(name.Pos.Offset, "operation location alias was never defined")
	case location.Kind() != ir.AttrLocation:
		p.FailAt(name.Pos.Offset, "expected location, but found '%s'", location)
	}
	return location
}

func (p *Reader) lowerFileLocation(atom scan.Token) *ir.Attr {
	s := lexer.New(p.Text[:atom.Pos.Offset+len(atom.Value)], atom.Pos.Offset)
	integer := func(what string) uint32 {
		n := scan.Number{Token: s.Scan()}
		digits, base := n.Digits()
		value, err := strconv.ParseUint(digits, base, 32)
		if err != nil {
			p.FailAt(n.Start(), "expected integer %s number in FileLineColRange", what)
		}
		return uint32(value)
	}
	file := p.fileName(s.Scan())
	s.Accept(':')
	line, column := integer("line"), uint32(0)
	if s.Accept(':') {
		column = integer("column")
	}
	if !s.AcceptText("to") {
		return p.Ctx.FileLocation(file, line, column)
	}
	endLine := line
	if s.Peek() != ':' {
		endLine = integer("line")
	}
	s.Accept(':')
	if endColumn := integer("column"); endLine != line || endColumn != column {
		return p.Ctx.FileLocation(file, line, column, p.Ctx.FileLocation(file, endLine, endColumn))
	}
	return p.Ctx.FileLocation(file, line, column)
}

// fileName returns what a string, or the alias of one, stands for.
func (p *Reader) fileName(written lexer.Token) string {
	if written.Kind == lexer.String {
		return lexer.Unquote(written.Text)
	}
	name := scan.Token{Value: written.Text, Pos: tokens.Position{Offset: int(written.Offset)}}
	file := p.attrAlias(name, false)
	if file == nil {
		p.failUndefinedAlias(name)
	} else if file.Kind() != ir.AttrString {
		p.FailAt(name.Pos.Offset, "expected the name of a file, but found '%s'", file)
	}
	return file.Text()
}

// lowerFused drops what says nothing, as MLIR does: unknown and repeated parts, and needless nesting.
func (p *Reader) lowerFused(n *grammar.Fused) *ir.Attr {
	var metadata string
	if n.Metadata != nil {
		p.inMetadata = true
		metadata = p.spellForeign(p.lowerAttr(n.Metadata), n.Metadata.Term.Pos.Offset)
		p.inMetadata = false
	}
	p.Require(n.Opened, "expected '[' in fused location")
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
	p.Require(n.Closed, "expected ']' in fused location")
	if len(parts) == 0 {
		parts = append(parts, p.Ctx.Location(ir.LocationUnknown, ""))
	}
	if len(parts) == 1 && metadata == "" {
		return parts[0]
	}
	return p.Ctx.Location(ir.LocationFused, metadata, parts...)
}
