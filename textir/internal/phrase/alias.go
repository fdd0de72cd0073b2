package phrase

import (
	"strings"
	"sync"

	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/textir/internal/scan"
)

// aliases holds the definitions so far, by their names with the sigil.
// They are added only while one goroutine is reading.
type aliases struct {
	types map[string]*ir.Type
	attrs map[string]attrAlias

	indexOnce sync.Once
	offsets   map[string]int // of the value of every attribute alias in the text
}

// An attrAlias knows how large it is when written out, since aliases of aliases can double that.
type attrAlias struct {
	value       *ir.Attr
	start       int // of its definition
	size, depth int
	nesting     int // how many definitions are being read around this one
}

// ReadAlias reads "!name = type" or "#name = attribute". One may be repeated alike, as it is in joined texts.
func (p *Reader) ReadAlias() {
	start := p.Offset()
	name, what := p.Name(p.Peek()), "attribute"
	if name == "" {
		p.FailAt(start, "expected an alias")
	} else if name[0] == '!' {
		what = "type"
	}
	if strings.Contains(name, ".") {
		p.FailAt(start, "%s names with a '.' are reserved for dialect-defined names", what)
	}
	p.Expect('=', " in "+what+" alias definition")
	if p.aliases.types == nil {
		p.aliases.types, p.aliases.attrs = map[string]*ir.Type{}, map[string]attrAlias{}
	}
	attr, t := p.aliases.attrs[name].value, p.aliases.types[name]
	if name[0] == '#' {
		p.aliases.attrs[name] = p.readAttrAlias()
	} else {
		p.defining = &attrAlias{}
		p.aliases.types[name] = p.ReadType()
		p.defining = nil
	}
	if attr != nil && attr != p.aliases.attrs[name].value || t != nil && t != p.aliases.types[name] {
		p.FailAt(start, "redefinition of %s alias id '%s'", what, name[1:])
	}
}

func (p *Reader) readAttrAlias() attrAlias {
	start, outer, outerDepth := p.Offset(), p.defining, p.Deepest
	alias := &attrAlias{start: start}
	if outer != nil {
		alias.nesting = outer.nesting + 1
	}
	if alias.nesting > limit.AttrNesting {
		p.FailTooDeep(start)
	}
	p.defining, p.Deepest = alias, 0
	alias.value = p.ReadAttr(nil)
	alias.size, alias.depth = alias.size+p.End()-start, alias.depth+p.Deepest
	p.defining, p.Deepest = outer, outerDepth
	if alias.depth > limit.AttrNesting {
		p.FailTooDeep(start)
	}
	return *alias
}

// attrAlias returns what #name stands for, or nil. A location may look ahead for it.
func (p *Reader) attrAlias(name scan.Token, lookAhead bool) *ir.Attr {
	alias, found := p.aliases.attrs[name.Value]
	if !found && (lookAhead || p.defining != nil) {
		alias = p.aliasAhead(name)
	}
	if outer := p.defining; outer != nil {
		outer.size, outer.depth = outer.size+alias.size, max(outer.depth, alias.depth)
		if outer.size > limit.ConstantElements {
			p.FailAt(name.Pos.Offset, "an alias stands for more than %d characters, which is the limit", limit.ConstantElements)
		}
	}
	return alias.value
}

// aliasAhead reads a definition that the reader has not come to. One definition may only
// use those before it, so there are no cycles.
func (p *Reader) aliasAhead(name scan.Token) attrAlias {
	p.aliases.indexOnce.Do(p.indexAliases)
	offset, found := p.aliases.offsets[name.Value]
	if !found || p.defining != nil && offset >= p.defining.start {
		return attrAlias{}
	}
	alias, known := p.ahead[name.Value]
	if !known {
		resume := p.End()
		p.Seek(offset)
		alias = p.readAttrAlias()
		p.ahead[name.Value] = alias
		p.Seek(resume)
	}
	return alias
}

func (b *Book) indexAliases() {
	b.aliases.offsets = map[string]int{}
	for s := b.Origin.Scanner; s.Peek() != 0; {
		switch next := s.Scan(); {
		case next.Kind == lexer.Invalid:
			s.Seek(max(int(next.Offset), s.End()+1))
		case next.Kind == lexer.Hash && s.Accept('='):
			b.aliases.offsets[next.Text] = s.Offset()
		}
	}
}

func (p *Reader) failUndefinedAlias(name scan.Token) {
	scan.Fail(p.ErrorAt(name.Pos.Offset+len(name.Value), "undefined symbol alias id '%s'", name.Value[1:]))
}
