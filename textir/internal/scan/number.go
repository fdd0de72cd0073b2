package scan

import (
	"strings"

	"github.com/spvir/spvir/lexer"
)

func IsDigit(c byte) bool { return c >= '0' && c <= '9' }

func IsAlphanumeric(c byte) bool { return IsDigit(c) || c|0x20 >= 'a' && c|0x20 <= 'z' }

// A Number is a token with the sign before it.
type Number struct {
	lexer.Token
	Negative bool
}

func NextNumber(s *lexer.Scanner) Number {
	negative := s.Accept('-')
	return Number{s.Scan(), negative}
}

func (c *Cursor) NumberAt(atom Token) Number {
	scanner := lexer.New(c.Text, atom.Pos.Offset)
	return NextNumber(&scanner)
}

// IsNumber and isInteger tell atoms apart.
func IsNumber(text string) bool {
	return text != "" && (text[0] == '-' || text[0] == '0' || IsDigit(text[0]) && !strings.Contains(text, "x"))
}

func IsInteger(text string) bool {
	return IsNumber(text) && text != "-" && (strings.Contains(text, "x") || !strings.ContainsAny(text, ".eE"))
}

func (n Number) IsNumeric() bool { return n.Kind == lexer.Integer || n.Kind == lexer.Float }

// Start returns the offset of the digits.
func (n Number) Start() int { return int(n.Offset) }

func (n Number) Digits() (digits string, base int) {
	if digits, isHex := strings.CutPrefix(n.Text, "0x"); isHex {
		return digits, 16
	}
	return n.Text, 10
}

// RefuseSuffix fails if letters touch the number from start to end, as in 1.5f or 0b11.
func (c *Cursor) RefuseSuffix(start, end int) {
	if end == len(c.Text) || c.Text[end] <= ',' {
		return
	}
	if ahead := lexer.New(c.Text, end); ahead.Offset() == end && ahead.Word() != "" {
		c.FailAt(start, "'%s' is not a number: write it like 12, 0xC or 1.2e1, with no suffix", c.Text[start:ahead.End()])
	}
}
