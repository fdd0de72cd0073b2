package phrase

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/suggest"
	"github.com/spvir/spvir/internal/spelling"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/grammar"
	"github.com/spvir/spvir/textir/internal/nametable"
	"github.com/spvir/spvir/textir/internal/scan"
)

// EnumerantHint returns a "did you mean" for the first name in text that kind lacks, or "".
func EnumerantHint(kind spec.Kind, text string) string {
	for name := range strings.SplitSeq(text, "|") {
		if name = strings.TrimSpace(name); kind.Find(name) == nil {
			return suggest.Hint(name, slices.Values(enumerantNames(kind, false)))
		}
	}
	return ""
}

func enumerantNames(kind spec.Kind, onlyMLIR bool) (names []string) {
	for _, enumerant := range kind.Enumerants() {
		if enumerant.InMLIR || !onlyMLIR {
			names = append(names, enumerant.Name)
		}
	}
	return names
}

// choices lists enumerants for a message: those that MLIR would, if it has the kind.
func choices(kind spec.Kind) string {
	const most = 24
	names := enumerantNames(kind, true)
	if names == nil {
		names = enumerantNames(kind, false)
	}
	if len(names) > most {
		names = append(names[:most], "...")
	}
	return strings.Join(names, ", ")
}

// enumWord returns the value that a word must name. unknown is the message, with a %s for the word.
func (p *Reader) enumWord(n *grammar.Term, kind spec.Kind, unknown string) uint32 {
	word := p.keyword(n)
	enumerant := kind.Find(word)
	if enumerant == nil {
		p.FailAt(n.Pos.Offset, "%s%s", fmt.Sprintf(unknown, word), EnumerantHint(kind, word))
	}
	return enumerant.Value
}

// wordAmong is [Reader.enumWord] for an enumeration that only MLIR has.
func (p *Reader) wordAmong(n *grammar.Term, words []string, unknown string) int {
	word := p.keyword(n)
	index := slices.Index(words, word)
	if index < 0 {
		p.FailAt(n.Pos.Offset, "%s%s", fmt.Sprintf(unknown, word), suggest.Hint(word, slices.Values(words)))
	}
	return index
}

// lowerEnum lowers what stands between the brackets of an enum. prefix begins the messages.
func (p *Reader) lowerEnum(n *grammar.Term, kind spec.Kind, prefix string) *ir.Attr {
	text := lexer.Unquote(n.Atom.Value)
	isName := text != "" && (isString(n.Atom.Value) || scan.IsAlphanumeric(n.Atom.Value[0]) && !scan.IsNumber(text))
	isMask := text != "" && kind.Category() == spec.CategoryBitEnum // whose unknown bits are printed as a number
	if value, ok := kind.Parse(text); ok && (isMask && !kind.Known(value) || isName && kind.Known(value)) {
		return p.Ctx.EnumAttr(kind, value)
	}
	p.FailIfInvalid(n.Pos.Offset)
	class, definition := kind.String(), kind.String()
	if strings.HasSuffix(spelling.Mnemonic(kind), "_khr") {
		class, definition = class+"KHR", "KHR_"+definition
	}
	cause, after := "expected valid keyword or string", n.Pos.Offset
	if isName {
		cause = fmt.Sprintf("expected ::mlir::spirv::%s to be one of: %s%s", class, choices(kind), EnumerantHint(kind, text))
		after = p.TokenAfter(n.Atom)
	}
	scan.Fail(diag.List{
		p.ErrorAt(n.Pos.Offset, "%s%s", prefix, cause),
		p.ErrorAt(after, "%sfailed to parse SPIRV_%sAttr parameter 'value' which is to be a `::mlir::spirv::%s`", prefix, definition, class),
	})
	return nil
}

// ReadEnum reads <Name>, or the attribute written in full.
func (p *Reader) ReadEnum(kind spec.Kind) *ir.Attr {
	start := p.Offset()
	if p.Peek() == '#' {
		attr := p.ReadAttr(nil)
		if attr.EnumKind() != kind {
			p.FailAt(start, "%s%s", p.OpPrefix(), wrongKind)
		}
		return attr
	}
	p.Expect('<', "")
	atom := p.ScanAtom()
	key := nametable.KeyOf(atom.Value).As(int(kind))
	attr := p.enumerants.Find(key, 0)
	if attr == nil {
		attr = p.enumerants.Add(key, p.lowerEnum(grammar.AtomTerm(atom), kind, p.OpPrefix()))
	}
	p.Expect('>', "")
	return *attr
}

// lowerEnumField is [Reader.ReadEnum] for the field of a record.
func (p *Reader) lowerEnumField(n *grammar.Attr, kind spec.Kind) *ir.Attr {
	if applied := n.Term.Applied; applied != nil && applied.Head.Value == "" {
		p.alone(n)
		return p.parametersOf(applied).enum(kind)
	}
	if p.Text[min(n.Term.Pos.Offset, len(p.Text)-1)] != '#' {
		p.FailBefore(n.Term.Pos.Offset, "expected '<'")
	}
	attr := p.lowerAttr(n)
	if attr.EnumKind() != kind {
		p.FailAt(n.Term.Pos.Offset, wrongKind)
	}
	return attr
}

func (a *parameters) enum(kind spec.Kind) *ir.Attr {
	attr := a.lowerEnum(a.term(), kind, "")
	a.finish("")
	return attr
}
