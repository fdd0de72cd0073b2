package phrase

import (
	"slices"
	"strings"

	"github.com/spvir/spvir/internal/base/suggest"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/grammar"
	"github.com/spvir/spvir/textir/internal/scan"
)

// ReadModuleHeader reads what follows "spirv.module", up to its attributes or its body.
func (p *Reader) ReadModuleHeader() []ir.NamedAttr {
	return grammar.ParseHeader(&p.Parser, p.lowerHeader)
}

const headerPrefix = "custom op 'spirv.module' "

func (p *Reader) lowerHeader(n *grammar.Header) []ir.NamedAttr {
	model := func(word scan.Token, kind spec.Kind, name string) ir.NamedAttr {
		if word.Type == 0 {
			p.FailAt(p.Fault.Offset, headerPrefix+"expected valid keyword")
		}
		value := p.enumWord(grammar.AtomTerm(word), kind, headerPrefix+"invalid "+name+" attribute specification: %s")
		return ir.NamedAttr{Name: name, Value: p.Ctx.EnumAttr(kind, value)}
	}
	attrs := []ir.NamedAttr{
		model(n.Addressing, spec.KindAddressingModel, "addressing_model"),
		model(n.Memory, spec.KindMemoryModel, "memory_model"),
	}
	if n.Name.Type != 0 {
		attrs = append(attrs, ir.NamedAttr{Name: "sym_name", Value: p.Ctx.StringAttr(p.symbolName(n.Name))})
	}
	if n.Requires.Type != 0 {
		return append(attrs, ir.NamedAttr{Name: "vce_triple", Value: p.lowerRequirement(n)})
	}
	p.Require(!p.Fault.Found, "expected '{' to begin a region")
	return attrs
}

func (p *Reader) lowerRequirement(n *grammar.Header) *ir.Attr {
	if n.Triple != nil {
		return p.lowerVCE(n.Triple)
	}
	start := p.TokenAfter(n.Requires)
	p.Seek(start)
	triple := p.ReadAttr(nil) // an alias, the long form, or a mistake
	if !triple.IsRecord("vce") {
		p.FailAt(start, headerPrefix+wrongKind)
	}
	return triple
}

func (p *Reader) lowerVCEAtom(atom scan.Token) *ir.Attr {
	start := scan.VceBrackets(p.Text, atom.Pos.Offset)
	triple := grammar.ParseVCE(&p.Parser, start, p.lowerVCE)
	if end, rest := atom.Pos.Offset+len(atom.Value), lexer.New(p.Text, p.BalancedEnd(start)); rest.Offset() < end-1 {
		p.FailBefore(rest.Offset(), "expected '>'")
	}
	return triple
}

func (p *Reader) lowerVCE(n *grammar.VCE) *ir.Attr {
	minor := p.wordAmong(p.dueWord(n.Version), wordsOf("version"), "unknown version: %s")
	vce := ir.VCE{Version: spec.V1_0 + spec.Version(minor)*(spec.V1_1-spec.V1_0)}

	p.requirePart(n.Capabilities != nil, ",", "expected '['", "expected ','")
	for _, capability := range n.Capabilities.Names {
		value := p.enumWord(p.dueWord(capability.Name), spec.KindCapability, "unknown capability: %s")
		vce.Capabilities = append(vce.Capabilities, spec.Capability(value))
	}
	p.requirePart(n.Capabilities.Closed, "[,", noKeyword, "expected ']'")

	p.requirePart(n.Extensions != nil, ",", "expected '['", "expected ','")
	for _, extension := range n.Extensions.Names {
		vce.Extensions = append(vce.Extensions, p.extension(p.dueWord(extension.Name)))
	}
	p.requirePart(n.Extensions.Closed, "[,", noKeyword, "expected ']'")

	p.Require(!p.Fault.Found, "expected '>'")
	return p.Ctx.VCEAttr(vce)
}

// dueWord returns a word as a term, which is empty if the grammar has not found it.
func (p *Reader) dueWord(word scan.Token) *grammar.Term {
	if word.Type == 0 {
		return grammar.MissingTerm(p.Fault.Offset)
	}
	return grammar.AtomTerm(word)
}

// requirePart fails unless a part is present, with a message that depends on whether the
// grammar has stopped after one of the marks that lead to the part.
func (p *Reader) requirePart(present bool, marks, afterMark, otherwise string) {
	if present {
		return
	}
	end := p.EndBefore(p.Fault.Offset)
	switch {
	case strings.IndexByte(marks, p.Text[end-1]) < 0:
		p.FailBefore(p.Fault.Offset, "%s", otherwise)
	case afterMark == noKeyword:
		p.FailAt(p.Fault.Offset, noKeyword)
	}
	p.FailBefore(p.Fault.Offset, "%s", afterMark)
}

// extension takes any name in quotes, and otherwise only a known one.
func (p *Reader) extension(n *grammar.Term) string {
	if isString(n.Atom.Value) {
		return lexer.Unquote(n.Atom.Value)
	}
	name := p.keyword(n)
	if spec.FindExtension(name) == nil {
		p.FailAt(n.Pos.Offset, "unknown extension: %s%s", name, suggest.Hint(name, slices.Values(wordsOf("ext"))))
	}
	return name
}
