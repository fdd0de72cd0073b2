package phrase

import (
	"slices"
	"strings"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir/internal/grammar"
)

// An Argument is a parameter or a result in a function's signature.
type Argument struct {
	Name       string // as written, with its %; "" in a declaration and for a result
	Offset     int
	Typ        *ir.Type
	Attrs, Loc *ir.Attr // nil if not written
}

type Signature struct {
	Arguments, Results []Argument
	Typ                *ir.Type
}

// moved returns a copy of s whose offsets are greater by distance.
func (s Signature) moved(distance int) Signature {
	s.Arguments, s.Results = slices.Clone(s.Arguments), slices.Clone(s.Results)
	for _, list := range [...][]Argument{s.Arguments, s.Results} {
		for i := range list {
			list[i].Offset += distance
		}
	}
	return s
}

// ReadSignature reads "(arguments)" and, after an arrow, the results.
func (p *Reader) ReadSignature() Signature {
	start := p.Offset()
	if p.Peek() != '(' {
		p.FailBefore(start, "expected '('")
	}
	spelling := skim(p.Text, start, phraseReach)
	if known, found := p.signatures[spelling]; found {
		p.Seek(start + len(spelling))
		return known.moved(start)
	}
	s := parse(p, grammar.Terms(), func(n *grammar.Term) Signature { return p.lowerSignature(n.Function) })
	if p.End() == start+len(spelling) {
		p.signatures[spelling] = s.moved(-start)
	}
	return s
}

func (p *Reader) lowerSignature(n *grammar.Function) Signature {
	s := Signature{Arguments: p.lowerArguments(&n.Inputs)}
	if n.Result != nil {
		s.Results = []Argument{{Offset: n.Result.Pos.Offset, Typ: p.lowerType(n.Result)}}
	} else if n.Results != nil {
		if s.Results = p.lowerArguments(n.Results); len(s.Results) > 0 && s.Results[0].Name != "" {
			p.lowerType(grammar.MissingTerm(s.Results[0].Offset))
		}
	}
	s.Typ = p.Ctx.Function(typesOfArguments(s.Arguments), typesOfArguments(s.Results))
	return s
}

func typesOfArguments(arguments []Argument) []*ir.Type {
	types := make([]*ir.Type, len(arguments))
	for i := range arguments {
		types[i] = arguments[i].Typ
	}
	return types
}

func (p *Reader) lowerArguments(n *grammar.Members) []Argument {
	arguments := make([]Argument, len(n.Members))
	isNamed := func(n *grammar.Member) bool { return strings.HasPrefix(n.Value.Term.Atom.Value, "%") }
	for i, member := range n.Members {
		switch named, offset := isNamed(member), member.Value.Term.Pos.Offset; {
		case named == isNamed(n.Members[0]):
			arguments[i] = p.lowerArgument(member, named)
		case named:
			p.FailAt(offset, "%sexpected type instead of SSA identifier", p.OpPrefix())
		default:
			p.FailAt(offset, "%sexpected SSA identifier", p.OpPrefix())
		}
	}
	p.Require(n.Close.Type != 0, "expected ')'")
	return arguments
}

func (p *Reader) lowerArgument(n *grammar.Member, named bool) Argument {
	term, suffixes := &n.Value.Term, n.Value.Suffixes
	arg := Argument{Offset: term.Pos.Offset}
	if named {
		arg.Name = term.Atom.Value
		if i := strings.LastIndexAny(arg.Name, `#"`); i >= 0 && arg.Name[i] == '#' {
			p.FailAt(arg.Offset+i, "result number not allowed in argument list")
		} else if len(suffixes) == 0 {
			p.FailBefore(p.TokenAfter(term.Atom), "expected ':'")
		}
		term, suffixes = suffixes[0], suffixes[1:]
	}
	arg.Typ = p.lowerType(term)
	if p.refuseSuffixes(suffixes); n.Attrs != nil {
		arg.Attrs = p.lowerDict(n.Attrs)
	}
	if p.refuseNotes(n, inSignature); n.Location.Type != 0 {
		arg.Loc = p.lowerLocationTerm(n.Location)
	}
	return arg
}
