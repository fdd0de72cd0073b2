package scan

import (
	"fmt"
	"strings"

	"github.com/spvir/spvir/lexer"
)

// BalancedEnd is [bodyEnd] for brackets that must balance.
func (c *Cursor) BalancedEnd(start int) int {
	end, problem := bodyEnd(c.Text, start)
	if problem != "" {
		Fail(c.ErrorAt(start, "%s", problem))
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
		case (c == '<' || c == '>') && len(open) > 0 && open[len(open)-1] == '(' && strings.HasPrefix(text[i+1:], "="): // compares, in an affine_set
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

// scanNumbers passes over the brackets of a dense literal, if nothing in them could hide their end.
// It searches in steps, so that a literal that is not closed costs no more than [bodyEnd] does.
func (c *Cursor) scanNumbers() bool {
	const step = 4 << 10
	for i := c.Offset() + 1; i < len(c.Text); i += step {
		part, _, closed := strings.Cut(c.Text[i:min(i+step, len(c.Text))], ">")
		if strings.Contains(part, "<") || strings.Contains(part, `"`) || strings.Contains(part, "/") {
			return false
		}
		if closed {
			c.Seek(i + len(part) + 1)
			return true
		}
	}
	return false
}
