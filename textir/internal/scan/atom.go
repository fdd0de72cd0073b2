package scan

import (
	"strings"

	tokens "github.com/alecthomas/participle/v2/lexer"

	"github.com/spvir/spvir/lexer"
)

// Taken returns the text from start to the scanner as a token.
func (c *Cursor) Taken(kind tokens.TokenType, start int) Token {
	return Token{Type: kind, Value: c.Text[start:c.End()], Pos: tokens.Position{Offset: start}}
}

// ScanAtom returns an atom, a head or a mark. The mark is empty where there is no token.
func (c *Cursor) ScanAtom() Token {
	start := c.Offset()
	switch first := c.Scan(); first.Kind {
	case lexer.EOF, lexer.Invalid:
		return c.Taken(Mark, start)
	case lexer.Mark:
		if first.Text != "-" {
			return c.Taken(Mark, start)
		}
		c.Extend(func() bool { return IsDigit(c.Peek()) && c.Scan().Kind != lexer.Invalid })
	case lexer.Word:
		return c.scanAfterWord(first.Text, start)
	case lexer.Integer:
		if c.scanTimes(first) {
			c.scanMoreBits()
		}
	case lexer.Hash, lexer.Bang:
		return c.scanDialectName(first.Text, start)
	case lexer.Symbol:
		for c.Extend(func() bool { return c.AcceptText("::") && c.Scan().Kind == lexer.Symbol }) {
		}
	case lexer.String:
		c.scanLineColumn()
		c.scanNumberSign()
	case lexer.Value:
		c.scanNumberSign()
	}
	return c.Taken(Atom, start)
}

// Extend keeps what scan passes over only if that succeeds.
func (c *Cursor) Extend(scan func() bool) bool {
	end := c.End()
	if scan() {
		return true
	}
	c.Seek(end)
	return false
}

func (c *Cursor) adjacent(next byte) bool { return c.End() < len(c.Text) && c.Text[c.End()] == next }

// scanNumberSign takes the #1 of Light#1.
func (c *Cursor) scanNumberSign() {
	if c.adjacent('#') {
		c.Name('#')
	}
}

// scanTimes takes the rest of an enumerant such as 2x2.
func (c *Cursor) scanTimes(first lexer.Token) bool {
	return first.Kind == lexer.Integer && first.Text[0] != '0' && c.adjacent('x') && c.Word() != ""
}

// scanMoreBits takes the rest of Volatile|Aligned.
func (c *Cursor) scanMoreBits() {
	for c.Extend(func() bool { return c.Accept('|') && (c.Word() != "" || c.scanNumberedBits()) }) {
	}
}

// scanNumberedBits takes a bit such as 2x2, or the number of those that have no name.
func (c *Cursor) scanNumberedBits() bool {
	number := c.Scan()
	c.scanTimes(number)
	return number.Kind == lexer.Integer
}

// scanLineColumn takes the rest of "file":1:2 to 3:4.
func (c *Cursor) scanLineColumn() {
	integer := func() bool { return c.Scan().Kind == lexer.Integer }
	part := func() bool { return c.Accept(':') && integer() }
	if hasLine := c.Extend(part); hasLine && c.Extend(part) && c.Extend(func() bool { return c.AcceptText("to") }) {
		c.Extend(integer)
		c.Extend(part)
	}
}

func (c *Cursor) scanAfterWord(word string, start int) Token {
	before := func(mark byte) bool {
		ahead := c.Scanner
		return ahead.Peek() == mark
	}
	switch {
	case TakesParameters(word) && before('<'):
		return c.scanHead(word, start)
	case word == "dense" && before('<') && c.scanNumbers():
	case word == "loc" && before('('), (word == "dense" || word == "array") && before('<'):
		end, problem := bodyEnd(c.Text, c.Offset())
		if problem != "" {
			end = c.End() + 1 // lowering reads it again, and finds the fault
		}
		c.Seek(end)
	case word == "distinct" && before('['):
		if c.Seek(c.BalancedEnd(c.Offset())); !before('<') {
			c.FailBefore(c.Offset(), "expected '<' after distinct ID")
		}
		c.Seek(c.BalancedEnd(c.Offset()))
	case IsForeignAttrName(word) && before('<'):
		c.Seek(c.BalancedEnd(c.Offset()))
	default:
		c.scanNumberSign()
		c.scanMoreBits()
	}
	return c.Taken(Atom, start)
}

func (c *Cursor) scanDialectName(name string, start int) Token {
	switch {
	case name[0] == '#' && c.adjacent(':') && !TakesType(name): // the alias of a file
		c.scanLineColumn()
	case !c.adjacent('<'):
	case VceBrackets(c.Text, start) > 0:
		c.Seek(c.BalancedEnd(c.End()))
	case strings.HasPrefix(name[1:], DialectPrefix):
		return c.scanHead(name, start)
	case name[1:]+"." == DialectPrefix:
		c.Accept('<')
		at := c.Offset()
		mnemonic := c.Word()
		if mnemonic == "" {
			c.FailAt(at, "expected valid keyword")
		}
		c.Expect('<', "")
		return Token{Type: Head, Value: name + "." + mnemonic, Pos: tokens.Position{Offset: start}}
	default:
		c.Seek(c.BalancedEnd(c.Offset()))
	}
	return c.Taken(Atom, start)
}

// VceName is the attribute that has a production of its own, and so is an atom to the others.
const VceName = "#spirv.vce"

// VceBrackets returns the offset of the brackets of the #spirv.vce or #spirv<vce at start, or else 0.
func VceBrackets(text string, start int) int {
	if strings.HasPrefix(text[start:], VceName+"<") {
		return start + len(VceName)
	}
	const longForm = "#spirv<"
	if !strings.HasPrefix(text[start:], longForm) {
		return 0
	}
	if ahead := lexer.New(text, start+len(longForm)); ahead.AcceptText("vce") && ahead.Peek() == '<' {
		return ahead.Offset()
	}
	return 0
}

// IsLongForm reports whether a head is written !spirv<ptr<, and so is closed twice.
func IsLongForm(text string, head Token) bool {
	return head.Type == Head && !strings.HasPrefix(text[head.Pos.Offset:], head.Value)
}

func (c *Cursor) scanHead(name string, start int) Token {
	c.Accept('<')
	return Token{Type: Head, Value: name, Pos: tokens.Position{Offset: start}}
}

// ScanSize returns the 4 of 4xf32, if a dimension and its "x" come next.
func (c *Cursor) ScanSize() (size Token, ok bool) {
	start := c.Offset()
	switch first := c.Peek(); {
	case IsDigit(first): // not a token: 0xf32 is no hexadecimal number here
		c.Seek(len(c.Text) - len(strings.TrimLeft(c.Text[start:], "0123456789")))
	case first == '?' || first == '*' || first == '@':
		c.Scan()
	case first == '[':
		c.Extend(func() bool { return c.Accept('[') && c.Scan().Kind == lexer.Integer && c.Accept(']') })
	}
	if size = c.Taken(Size, start); size.Value != "" && c.Accept('x') {
		return size, true
	}
	c.Seek(start)
	return Token{}, false
}

// TakesType reports whether ": type" after an atom belongs to it.
func TakesType(text string) bool {
	switch {
	case text == "" || text[0] == '@' || VceBrackets(text, 0) > 0:
		return false
	case text[0] == '#':
		return strings.ContainsAny(text, ".<")
	}
	return IsNumber(text) || text[0] == '"' || strings.HasPrefix(text, "dense") || strings.HasPrefix(text, "sparse")
}

// IsForeignAttrName reports whether word<...> is a builtin attribute that SPIR-V has no use for.
func IsForeignAttrName(word string) bool {
	return word == "affine_map" || word == "affine_set" || word == "strided" || word == "sparse" || word == "dense_resource"
}

// TakesParameters reports whether word names a builtin type that is written word<...>.
func TakesParameters(word string) bool {
	return word == "vector" || word == "tensor" || word == "memref" || word == "complex" || word == "tuple"
}

// IsLocation reports whether an atom is loc(...).
func IsLocation(text string) bool {
	return strings.HasPrefix(text, "loc") && strings.Contains(text, "(")
}
