// Package lexer splits MLIR text into tokens, without allocating.
//
// Begin with [Scanner]. A reader that knows what should come next asks for just that, with
// methods such as [Scanner.Accept]; [Scanner.Scan] returns whatever comes. [Definition]
// gives the same tokens to a participle grammar.
package lexer

import "strings"

// A Scanner is a place in a text. Each method first passes over blanks and comments.
type Scanner struct {
	text   string
	offset int
	next   byte // what Peek has found at offset, or 0
}

// New returns a scanner at an offset of text, which must be shorter than 4 GiB.
func New(text string, offset int) Scanner { return Scanner{text: text, offset: offset} }

// Seek moves to an offset.
func (s *Scanner) Seek(offset int) { s.offset, s.next = offset, 0 }

// Offset returns where the next token begins.
func (s *Scanner) Offset() int {
	s.Peek()
	return s.offset
}

// End returns where the last token ends, unless the scanner has looked at the next one since.
func (s *Scanner) End() int { return s.offset }

// Peek returns the first byte of the next token, or 0 at the end.
func (s *Scanner) Peek() byte {
	if s.next == 0 {
		s.skipBlanks()
	}
	return s.next
}

func (s *Scanner) skipBlanks() {
	for text, i := s.text, s.offset; uint(i) < uint(len(text)); i++ {
		switch c := text[i]; {
		case c == ' ':
		case c == '/' && strings.HasPrefix(text[i:], "//"):
			i = lineEnd(text, i)
		case c > ' ' || classes[c]&blank == 0:
			s.offset, s.next = i, c
			return
		}
	}
	s.offset = len(s.text)
}

func lineEnd(text string, i int) int {
	if length := strings.IndexAny(text[i:], "\n\r"); length >= 0 {
		return i + length
	}
	return len(text)
}

// Accept passes over a punctuation mark if it comes next.
func (s *Scanner) Accept(mark byte) bool {
	if s.Peek() != mark {
		return false
	}
	s.Seek(s.offset + 1)
	return true
}

// AcceptText passes over a keyword, or a longer mark such as "->", if it comes next.
func (s *Scanner) AcceptText(token string) bool {
	if s.Peek() != token[0] || !strings.HasPrefix(s.text[s.offset:], token) {
		return false
	}
	end := s.offset + len(token)
	if classes[token[0]]&wordStart != 0 && is(s.text, end, wordPart) {
		return false
	}
	s.Seek(end)
	return true
}

// Word returns the [Word] that comes next, or "" if something else does.
func (s *Scanner) Word() string {
	if classes[s.Peek()]&wordStart == 0 {
		return ""
	}
	return s.take(skip(s.text, s.offset+1, wordPart))
}

// Name returns the [Value], [Label], [Hash] or [Bang] that comes next and begins with
// sigil, as it is written, or "" if something else does.
func (s *Scanner) Name(sigil byte) string {
	if s.Peek() != sigil {
		return ""
	}
	end, problem := nameEnd(s.text, s.offset)
	if problem != "" {
		return ""
	}
	return s.take(end)
}

func (s *Scanner) take(end int) string {
	token := s.text[s.offset:end]
	s.Seek(end)
	return token
}

// class is a set of roles that a byte can have.
type class uint8

const (
	blank class = 1 << iota
	digit
	hexDigit
	wordStart
	wordPart
	namePart
	punctuation
	stringStop
)

var classes = func() (table [256]class) {
	const letters, digits = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789"
	for role, members := range [...]string{
		" \t\r\n\x00", digits, digits + "abcdefABCDEF", letters + "_", letters + digits + "_$.",
		letters + digits + "_$.-", "()[]{}<>:,=+-*/?|", "\"\\\n\v\f",
	} {
		for i := range len(members) {
			table[members[i]] |= 1 << role
		}
	}
	return table
}()

func is(text string, i int, role class) bool {
	return uint(i) < uint(len(text)) && classes[text[i]]&role != 0
}

func skip(text string, i int, role class) int {
	for is(text, i, role) {
		i++
	}
	return i
}

// IsWord reports whether text is one [Word], and so needs no quotes as a symbol or a key.
func IsWord(text string) bool { return is(text, 0, wordStart) && skip(text, 1, wordPart) == len(text) }

// InName reports whether c may stand, without quotes, in the name of a [Value] or a [Label].
func InName(c byte) bool { return classes[c]&namePart != 0 }
