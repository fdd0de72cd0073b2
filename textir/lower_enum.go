package textir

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
)

// enumerantHint returns a "did you mean" for the first name in text that kind lacks, or "".
func enumerantHint(kind spec.Kind, text string) string {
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
func (p *phrases) enumWord(n *termNode, kind spec.Kind, unknown string) uint32 {
	word := p.keyword(n)
	enumerant := kind.Find(word)
	if enumerant == nil {
		p.failAt(n.Pos.Offset, "%s%s", fmt.Sprintf(unknown, word), enumerantHint(kind, word))
	}
	return enumerant.Value
}

// wordAmong is [phrases.enumWord] for an enumeration that only MLIR has.
func (p *phrases) wordAmong(n *termNode, words []string, unknown string) int {
	word := p.keyword(n)
	index := slices.Index(words, word)
	if index < 0 {
		p.failAt(n.Pos.Offset, "%s%s", fmt.Sprintf(unknown, word), suggest.Hint(word, slices.Values(words)))
	}
	return index
}

// lowerEnum lowers what stands between the brackets of an enum. prefix begins the messages.
func (p *phrases) lowerEnum(n *termNode, kind spec.Kind, prefix string) *ir.Attr {
	text := lexer.Unquote(n.Atom.Value)
	isName := text != "" && (isString(n.Atom.Value) || isAlphanumeric(n.Atom.Value[0]) && !isNumber(text))
	if value, ok := kind.Parse(text); ok && isName && kind.Known(value) {
		return p.ctx.EnumAttr(kind, value)
	}
	p.failIfInvalid(n.Pos.Offset)
	class, definition := kind.String(), kind.String()
	if strings.HasSuffix(spelling.Mnemonic(kind), "_khr") {
		class, definition = class+"KHR", "KHR_"+definition
	}
	cause, after := "expected valid keyword or string", n.Pos.Offset
	if isName {
		cause = fmt.Sprintf("expected ::mlir::spirv::%s to be one of: %s%s", class, choices(kind), enumerantHint(kind, text))
		after = p.tokenAfter(n.Atom)
	}
	fail(diag.List{
		p.errorAt(n.Pos.Offset, "%s%s", prefix, cause),
		p.errorAt(after, "%sfailed to parse SPIRV_%sAttr parameter 'value' which is to be a `::mlir::spirv::%s`", prefix, definition, class),
	})
	return nil
}

// readEnum reads <Name>, or the attribute written in full.
func (p *phrases) readEnum(kind spec.Kind) *ir.Attr {
	start := p.Offset()
	if p.Peek() == '#' {
		attr := p.readAttr(nil)
		if attr.EnumKind() != kind {
			p.failAt(start, "%s%s", p.opPrefix(), wrongKind)
		}
		return attr
	}
	p.expect('<', "")
	atom := p.scanAtom()
	key := keyOf(atom.Value).as(int(kind))
	attr := p.enumerants.find(key, 0)
	if attr == nil {
		attr = p.enumerants.add(key, p.lowerEnum(&termNode{Pos: atom.Pos, Atom: atom}, kind, p.opPrefix()))
	}
	p.expect('>', "")
	return *attr
}

// lowerEnumField is [phrases.readEnum] for the field of a record.
func (p *phrases) lowerEnumField(n *attrNode, kind spec.Kind) *ir.Attr {
	if applied := n.Term.Applied; applied != nil && applied.Head.Value == "" {
		p.alone(n)
		return p.parametersOf(applied).enum(kind)
	}
	if p.text[min(n.Term.Pos.Offset, len(p.text)-1)] != '#' {
		p.failBefore(n.Term.Pos.Offset, "expected '<'")
	}
	attr := p.lowerAttr(n)
	if attr.EnumKind() != kind {
		p.failAt(n.Term.Pos.Offset, wrongKind)
	}
	return attr
}

func (a *parameters) enum(kind spec.Kind) *ir.Attr {
	attr := a.lowerEnum(a.term(), kind, "")
	a.finish("")
	return attr
}
