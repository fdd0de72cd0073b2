package textir

import (
	"cmp"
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
	s := parse(p, termParser(), func(n *termNode) signature { return p.lowerSignature(n.Function) })
	if p.End() == start+len(spelling) {
		p.signatures[spelling] = s.moved(-start)
	}
	return s
}

func (p *phrases) lowerSignature(n *functionNode) signature {
	s := signature{arguments: p.lowerArguments(&n.Inputs)}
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

func (p *phrases) lowerArguments(n *membersNode) []argument {
	arguments := make([]argument, len(n.Members))
	isNamed := func(n *memberNode) bool { return strings.HasPrefix(n.Value.Term.Atom.Value, "%") }
	for i, member := range n.Members {
		switch named, offset := isNamed(member), member.Value.Term.Pos.Offset; {
		case named == isNamed(n.Members[0]):
			arguments[i] = p.lowerArgument(member, named)
		case named:
			p.failAt(offset, "%sexpected type instead of SSA identifier", p.opPrefix())
		default:
			p.failAt(offset, "%sexpected SSA identifier", p.opPrefix())
		}
	}
	p.require(n.Close.Type != 0, "expected ')'")
	return arguments
}

func (p *phrases) lowerArgument(n *memberNode, named bool) argument {
	term, suffixes := &n.Value.Term, n.Value.Suffixes
	arg := argument{offset: term.Pos.Offset}
	if named {
		arg.name = term.Atom.Value
		if i := strings.LastIndexAny(arg.name, `#"`); i >= 0 && arg.name[i] == '#' {
			p.failAt(arg.offset+i, "result number not allowed in argument list")
		} else if len(suffixes) == 0 {
			p.failBefore(p.tokenAfter(term.Atom), "expected ':'")
		}
		term, suffixes = suffixes[0], suffixes[1:]
	}
	arg.typ = p.lowerType(term)
	if p.refuseSuffixes(suffixes); n.Attrs != nil {
		arg.attrs = p.lowerDict(n.Attrs)
	}
	if p.refuseNotes(n, inSignature); n.Location.Type != 0 {
		arg.loc = p.lowerLocationTerm(n.Location)
	}
	return arg
}

// readModuleHeader reads what follows "spirv.module", up to its attributes or its body.
func (p *phrases) readModuleHeader() []ir.NamedAttr { return parse(p, headerParser(), p.lowerHeader) }

func (p *phrases) lowerHeader(n *headerNode) []ir.NamedAttr {
	const prefix, noBody = "custom op 'spirv.module' ", "expected '{' to begin a region"
	model := func(index int, kind spec.Kind, name string) ir.NamedAttr {
		term := missingTerm(cmp.Or(p.fault.offset, p.Offset()))
		if index < len(n.Models) {
			term = &termNode{Pos: n.Models[index].Pos, Atom: n.Models[index]}
		}
		if !lexer.IsWord(term.Atom.Value) {
			p.failAt(term.Pos.Offset, prefix+"expected valid keyword")
		}
		value := p.enumWord(term, kind, prefix+"invalid "+name+" attribute specification: %s")
		return ir.NamedAttr{Name: name, Value: p.ctx.EnumAttr(kind, value)}
	}
	attrs := []ir.NamedAttr{model(0, spec.KindAddressingModel, "addressing_model"), model(1, spec.KindMemoryModel, "memory_model")}
	if len(n.Models) > len(attrs) {
		p.failBefore(n.Models[len(attrs)].Pos.Offset, noBody)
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
	p.require(!p.fault.found, noBody)
	return attrs
}
