package textir

import (
	"slices"
	"strings"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/spec"
)

// An argument is a parameter or a result in a function's signature.
type argument struct {
	name       string // as written, with its %; "" in a declaration and for a result
	offset     int
	typ        *ir.Type
	attrs, loc *ir.Attr // nil if not written
}

type signature struct {
	arguments, results []argument
	typ                *ir.Type
}

// moved returns a copy of s whose offsets are greater by distance.
func (s signature) moved(distance int) signature {
	s.arguments, s.results = slices.Clone(s.arguments), slices.Clone(s.results)
	for _, list := range [...][]argument{s.arguments, s.results} {
		for i := range list {
			list[i].offset += distance
		}
	}
	return s
}

// readSignature reads "(arguments)" and, after an arrow, the results.
func (p *phrases) readSignature() signature {
	start := p.Offset()
	if p.Peek() != '(' {
		p.failBefore(start, "expected '('")
	}
	spelling := skim(p.text, start, phraseReach)
	if known, found := p.signatures[spelling]; found {
		p.Seek(start + len(spelling))
		return known.moved(start)
	}
	s := parse(p, signatureForm, p.lowerSignature)
	if p.End() == start+len(spelling) {
		p.signatures[spelling] = s.moved(-start)
	}
	return s
}

func (p *phrases) lowerSignature(n *signatureNode) signature {
	s := signature{arguments: p.lowerArguments(&n.Arguments)}
	if n.Result != nil {
		s.results = []argument{{offset: n.Result.Pos.Offset, typ: p.lowerType(n.Result)}}
	} else if n.Results != nil {
		if s.results = p.lowerArguments(n.Results); len(s.results) > 0 && s.results[0].name != "" {
			p.lowerType(missingTerm(s.results[0].offset))
		}
	}
	s.typ = p.ctx.Function(typesOfArguments(s.arguments), typesOfArguments(s.results))
	return s
}

func typesOfArguments(arguments []argument) []*ir.Type {
	types := make([]*ir.Type, len(arguments))
	for i := range arguments {
		types[i] = arguments[i].typ
	}
	return types
}

func (p *phrases) lowerArguments(n *argumentsNode) []argument {
	arguments := make([]argument, len(n.Arguments))
	for i, node := range n.Arguments {
		switch named, firstNamed := node.Name.Value != "", n.Arguments[0].Name.Value != ""; {
		case named && !firstNamed:
			p.failAt(node.Name.Pos.Offset, "%sexpected type instead of SSA identifier", p.opPrefix())
		case firstNamed && !named:
			p.failAt(node.Type.Pos.Offset, "%sexpected SSA identifier", p.opPrefix())
		}
		arguments[i] = p.lowerArgument(node)
	}
	p.require(n.Closed, "expected ')'")
	return arguments
}

func (p *phrases) lowerArgument(n *argumentNode) argument {
	arg := argument{name: n.Name.Value, offset: n.Name.Pos.Offset}
	if i := strings.LastIndexAny(arg.name, `#"`); i >= 0 && arg.name[i] == '#' {
		p.failAt(arg.offset+i, "result number not allowed in argument list")
	}
	p.require(n.Type != nil, "expected ':'")
	if arg.typ = p.lowerType(n.Type); arg.name == "" {
		arg.offset = n.Type.Pos.Offset
	}
	if n.Attrs != nil {
		arg.attrs = p.lowerDict(n.Attrs)
	}
	if n.Location != nil {
		arg.loc = p.lowerEnclosed(n.Location, "location")
	}
	return arg
}

// readModuleHeader reads what follows "spirv.module", up to its attributes or its body.
func (p *phrases) readModuleHeader() []ir.NamedAttr { return parse(p, headerForm, p.lowerHeader) }

func (p *phrases) lowerHeader(n *headerNode) []ir.NamedAttr {
	const prefix = "custom op 'spirv.module' "
	model := func(word token, kind spec.Kind, name string) ir.NamedAttr {
		term := missingTerm(p.offsetOf(word))
		if term.Atom.Value = word.Value; !lexer.IsWord(word.Value) {
			p.failAt(term.Pos.Offset, prefix+"expected valid keyword")
		}
		value := p.enumWord(term, kind, prefix+"invalid "+name+" attribute specification: %s")
		return ir.NamedAttr{Name: name, Value: p.ctx.EnumAttr(kind, value)}
	}
	attrs := []ir.NamedAttr{
		model(n.Addressing, spec.KindAddressingModel, "addressing_model"), model(n.Memory, spec.KindMemoryModel, "memory_model"),
	}
	if n.Name.Type != 0 {
		attrs = append(attrs, ir.NamedAttr{Name: "sym_name", Value: p.ctx.StringAttr(p.symbolName(n.Name))})
	}
	if n.Requires != nil {
		triple := p.lowerAttrTerm(n.Requires)
		if !triple.IsRecord("vce") {
			p.failAt(n.Requires.Pos.Offset, prefix+wrongKind)
		}
		attrs = append(attrs, ir.NamedAttr{Name: "vce_triple", Value: triple})
	}
	p.require(!p.fault.found, "expected '{' to begin a region")
	return attrs
}
