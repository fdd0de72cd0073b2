package textir

import (
	"fmt"
	"strings"

	tokens "github.com/alecthomas/participle/v2/lexer"

	"github.com/spvir/spvir/lexer"
)

// taken returns the text from start to the scanner as a token.
func (p *phrases) taken(kind tokens.TokenType, start int) token {
	return token{Type: kind, Value: p.text[start:p.End()], Pos: tokens.Position{Offset: start}}
}

// scanAtom returns an atom, a head or a mark. The mark is empty where there is no token.
func (p *phrases) scanAtom() token {
	start := p.Offset()
	switch first := p.Scan(); first.Kind {
	case lexer.EOF, lexer.Invalid:
		return p.taken(markToken, start)
	case lexer.Mark:
		if first.Text != "-" {
			return p.taken(markToken, start)
		}
		p.extend(func() bool { return isDigit(p.Peek()) && p.Scan().Kind != lexer.Invalid })
	case lexer.Word:
		return p.scanAfterWord(first.Text, start)
	case lexer.Integer:
		if p.scanTimes(first) {
			p.scanMoreBits()
		}
	case lexer.Hash, lexer.Bang:
		return p.scanDialectName(first.Text, start)
	case lexer.Symbol:
		for p.extend(func() bool { return p.AcceptText("::") && p.Scan().Kind == lexer.Symbol }) {
		}
	case lexer.String:
		p.scanLineColumn()
		p.scanNumberSign()
	case lexer.Value:
		p.scanNumberSign()
	}
	return p.taken(atomToken, start)
}

// extend keeps what scan passes over only if that succeeds.
func (p *phrases) extend(scan func() bool) bool {
	end := p.End()
	if scan() {
		return true
	}
	p.Seek(end)
	return false
}

func (p *phrases) adjacent(c byte) bool { return p.End() < len(p.text) && p.text[p.End()] == c }

// scanNumberSign takes the #1 of Light#1.
func (p *phrases) scanNumberSign() {
	if p.adjacent('#') {
		p.Name('#')
	}
}

// scanTimes takes the rest of an enumerant such as 2x2.
func (p *phrases) scanTimes(first lexer.Token) bool {
	return first.Kind == lexer.Integer && first.Text[0] != '0' && p.adjacent('x') && p.Word() != ""
}

// scanMoreBits takes the rest of Volatile|Aligned.
func (p *phrases) scanMoreBits() {
	for p.extend(func() bool { return p.Accept('|') && (p.Word() != "" || p.scanTimes(p.Scan())) }) {
	}
}

// scanLineColumn takes the rest of "file":1:2 to 3:4.
func (p *phrases) scanLineColumn() {
	integer := func() bool { return p.Scan().Kind == lexer.Integer }
	part := func() bool { return p.Accept(':') && integer() }
	if hasLine := p.extend(part); hasLine && p.extend(part) && p.extend(func() bool { return p.AcceptText("to") }) {
		p.extend(integer)
		p.extend(part)
	}
}

func (p *phrases) scanAfterWord(word string, start int) token {
	before := func(mark byte) bool {
		ahead := p.Scanner
		return ahead.Peek() == mark
	}
	switch {
	case takesParameters(word) && before('<'):
		return p.scanHead(word, start)
	case word == "dense" && before('<') && p.scanNumbers():
	case word == "loc" && before('('), (word == "dense" || word == "array") && before('<'):
		end, problem := bodyEnd(p.text, p.Offset())
		if problem != "" {
			end = p.End() + 1 // lowering reads it again, and finds the fault
		}
		p.Seek(end)
	case isForeignAttrName(word) && before('<'):
		p.Seek(p.balancedEnd(p.Offset()))
	default:
		p.scanNumberSign()
		p.scanMoreBits()
	}
	return p.taken(atomToken, start)
}

// scanNumbers passes over the brackets of a dense literal, if nothing in them could hide their end.
// It searches in steps, so that a literal that is not closed costs no more than [bodyEnd] does.
func (p *phrases) scanNumbers() bool {
	const step = 4 << 10
	for i := p.Offset() + 1; i < len(p.text); i += step {
		part, _, closed := strings.Cut(p.text[i:min(i+step, len(p.text))], ">")
		if strings.Contains(part, "<") || strings.Contains(part, `"`) || strings.Contains(part, "/") {
			return false
		}
		if closed {
			p.Seek(i + len(part) + 1)
			return true
		}
	}
	return false
}

func (p *phrases) scanDialectName(name string, start int) token {
	switch {
	case !p.adjacent('<'):
	case strings.HasPrefix(name[1:], dialectPrefix):
		return p.scanHead(name, start)
	case name[1:]+"." == dialectPrefix:
		p.Accept('<')
		at := p.Offset()
		mnemonic := p.Word()
		if mnemonic == "" {
			p.failAt(at, "expected valid keyword")
		}
		p.expect('<', "")
		return token{Type: headToken, Value: name + "." + mnemonic, Pos: tokens.Position{Offset: start}}
	default:
		p.Seek(p.balancedEnd(p.Offset()))
	}
	return p.taken(atomToken, start)
}

// isLongForm reports whether a head is written !spirv<ptr<, and so is closed twice.
func isLongForm(text string, head token) bool {
	return head.Type == headToken && !strings.HasPrefix(text[head.Pos.Offset:], head.Value)
}

func (p *phrases) scanHead(name string, start int) token {
	p.Accept('<')
	return token{Type: headToken, Value: name, Pos: tokens.Position{Offset: start}}
}

// balancedEnd is [bodyEnd] for brackets that must balance.
func (p *phrases) balancedEnd(start int) int {
	end, problem := bodyEnd(p.text, start)
	if problem != "" {
		fail(p.errorAt(start, "%s", problem))
	}
	return end
}

var inBodies = [256]bool{'<': true, '>': true, '(': true, ')': true, '[': true, ']': true, '{': true, '}': true, '"': true, '/': true}

// bodyEnd returns the offset after the bracket that matches the one at start.
func bodyEnd(text string, start int) (end int, problem string) {
	open := make([]byte, 0, 16)
	for i := start; i < len(text); i++ {
		c := text[i]
		if !inBodies[c] {
			continue
		}
		switch closer := strings.IndexByte(">)]}", c); {
		case c == '"' || c == '/':
			scanner := lexer.New(text, i)
			if scanner.Offset() == i && scanner.Scan().Kind == lexer.Invalid {
				return i, `expected '"' in string literal`
			}
			i = scanner.End() - 1
		case closer < 0:
			open = append(open, c)
		case c == '>' && text[i-1] == '-':
		case open[len(open)-1] != "<([{"[closer]:
			return i, unbalanced(open)
		case len(open) == 1:
			return i + 1, ""
		default:
			open = open[:len(open)-1]
		}
	}
	return len(text), unbalanced(open)
}

func unbalanced(open []byte) string {
	return fmt.Sprintf("unbalanced '%c' character in pretty dialect name", open[len(open)-1])
}

// scanSize returns the 4 of 4xf32, if a dimension and its "x" come next.
func (p *phrases) scanSize() (size token, ok bool) {
	start := p.Offset()
	switch first := p.Peek(); {
	case isDigit(first): // not a token: 0xf32 is no hexadecimal number here
		p.Seek(len(p.text) - len(strings.TrimLeft(p.text[start:], "0123456789")))
	case first == '?' || first == '*' || first == '@':
		p.Scan()
	case first == '[':
		p.extend(func() bool { return p.Accept('[') && p.Scan().Kind == lexer.Integer && p.Accept(']') })
	}
	if size = p.taken(sizeToken, start); size.Value != "" && p.Accept('x') {
		return size, true
	}
	p.Seek(start)
	return token{}, false
}
