package textir

import (
	"strings"

	"github.com/spvir/spvir/ir"
)

// scanRun makes one token of the literals that begin a list, which may be millions.
// They may stand in further lists, up to a depth.
func (p *phrases) scanRun(depth int) (run token, ok bool) {
	element := func() bool {
		if depth == 0 || !p.Accept('[') {
			return p.scanLiteral()
		}
		_, ok := p.scanRun(depth - 1)
		return ok && p.Accept(']')
	}
	start := p.Offset()
	if !p.extend(element) {
		return token{}, false
	}
	suffix := numberSuffix(p.text[start:p.End()])
	for p.extend(func() bool { return p.Accept(',') && (p.scanNumberWith(suffix) || element()) }) {
	}
	return p.taken(runToken, start), true
}

// numberSuffix returns the " : f32" of a literal that is a number with a type, or else "".
func numberSuffix(literal string) string {
	if i := strings.Index(literal, " : "); i >= 0 && isNumber(literal[:i]) {
		return literal[i:]
	}
	return ""
}

// scanNumberWith passes over a number, if suffix and then a comma come right after it.
func (p *phrases) scanNumberWith(suffix string) bool {
	ahead := p.Scanner
	n := scanNumber(&ahead)
	rest, found := strings.CutPrefix(p.text[ahead.End():], suffix)
	if suffix == "" || !n.isNumeric() || !found || !strings.HasPrefix(rest, ",") {
		return false
	}
	p.Seek(len(p.text) - len(rest))
	return true
}

// scanLiteral passes over a symbol, a bool, or a literal whose type is a scalar or a vector of one.
func (p *phrases) scanLiteral() bool {
	if strings.IndexByte("0123456789-@dtf", p.Peek()) < 0 {
		return false
	}
	switch literal := p.scanAtom().Value; {
	case strings.HasPrefix(literal, "@") || literal == "true" || literal == "false":
		return true
	case !takesType(literal) || !p.Accept(':'):
		return false
	}
	if !p.AcceptText("vector") {
		name := p.Word()
		return name != "" && !takesParameters(name)
	}
	if !p.Accept('<') {
		return false
	}
	_, sized := p.scanSize()
	return sized && p.Word() != "" && p.Accept('>')
}

// lowerRun lowers the literals that [phrases.scanRun] has passed over.
func (p *phrases) lowerRun(run token) (literals []*ir.Attr) {
	for p.Seek(run.Pos.Offset); p.End() < run.Pos.Offset+len(run.Value); p.Accept(',') {
		literals = append(literals, p.readAttr(nil))
	}
	return literals
}

// lowerNumberRun lowers a list whose elements all read "number : type", with one spelling of the
// type. It returns nil for any other, and for one with a fault, which is then reported as usual.
func (p *phrases) lowerNumberRun(run token) (list *ir.Attr) {
	const shortest = 512 // bytes
	first, _, _ := strings.Cut(run.Value, ",")
	suffix := numberSuffix(first)
	if suffix == "" || len(run.Value) < shortest {
		return nil
	}
	_ = catch(func() {
		p.Seek(run.Pos.Offset)
		if t := p.readTypeOf(p.scanAtom()); t != nil && isPackable(t) && !t.IsBool() {
			if numbers := p.newPacker(t).suffixed(run, suffix); numbers != nil {
				list = p.ctx.NumberList(t, numbers)
			}
		}
	})
	return list
}

// suffixed returns the numbers of a run, or nil unless suffix follows each.
func (k *packer) suffixed(run token, suffix string) []uint64 {
	numbers := make([]uint64, 0, strings.Count(run.Value, ",")+1)
	k.Seek(run.Pos.Offset)
	for {
		pattern, end, ok := k.plainFloat(k.Offset())
		if !ok {
			pattern, end = k.bits(), k.End()
		}
		if !strings.HasPrefix(k.text[end:], suffix) {
			return nil
		}
		numbers = append(numbers, pattern)
		if k.Seek(end + len(suffix)); k.End() == run.Pos.Offset+len(run.Value) {
			return numbers
		}
		if !k.Accept(',') {
			return nil
		}
	}
}
