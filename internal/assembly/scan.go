package assembly

import (
	"fmt"
	"strings"

	"github.com/spvir/spvir/spec"
)

// A token is a run of text up to a blank or a comment, neither of which counts within quotes.
// It is empty at the end of the text.
type token struct {
	text string
	at   int
}

// String quotes the token for a message.
func (t token) String() string {
	if t.text == "" {
		return "the end of the text"
	}
	line, _, _ := strings.Cut(t.text, "\n")
	return fmt.Sprintf("'%.60s'", line)
}

func (t token) begins(c byte) bool { return t.text != "" && t.text[0] == c }

// isOpcode tells OpLoad from an enumerant such as OpenCL.
func (t token) isOpcode() bool {
	return len(t.text) > 2 && t.text[:2] == "Op" && 'A' <= t.text[2] && t.text[2] <= 'Z'
}

// A scanner looks two tokens ahead, since only the "=" after it tells a result from an operand.
type scanner struct {
	text        string
	at          int
	next, after token
	last        token
}

func newScanner(text string) scanner {
	s := scanner{text: text}
	s.seek(0)
	return s
}

func (s *scanner) seek(at int) {
	s.at = at
	s.next = s.scan()
	s.after = s.scan()
}

func (s *scanner) take() token {
	s.last, s.next, s.after = s.next, s.after, s.scan()
	return s.last
}

// atBoundary reports whether no operand comes next.
func (s *scanner) atBoundary() bool {
	return s.next.text == "" || s.next.isOpcode() || s.after.text == "=" && s.next.text[0] == '%'
}

var endsToken = [256]bool{' ': true, '\t': true, '\n': true, '\r': true, ';': true}

func (s *scanner) scan() token {
	text, at := s.text, s.at
	for at < len(text) && endsToken[text[at]] {
		if text[at] != ';' {
			at++
		} else if length := strings.IndexByte(text[at:], '\n'); length >= 0 {
			at += length
		} else {
			at = len(text)
		}
	}
	begin := at
	for ; at < len(text) && !endsToken[text[at]]; at++ {
		if text[at] == '"' {
			at = closingQuote(text, at)
		}
	}
	s.at = min(at, len(text))
	return token{text[begin:s.at], begin}
}

// closingQuote returns the index of the quote that matches the one at open, or else len(text).
func closingQuote(text string, open int) int {
	for at := open + 1; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case '"':
			return at
		}
	}
	return len(text)
}

// unescape drops each backslash, and keeps the byte after it as it is.
func unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	plain := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' {
			i++
		}
		plain = append(plain, text[i])
	}
	return string(plain)
}

func isNameByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_'
}

// numericIDsComment stands in the header of a listing that has words which may be ids.
const numericIDsComment = "; Assemble with --preserve-numeric-ids"

// readHeader returns the options that the comments before the first instruction give.
func readHeader(comments string) (options Options) {
	for line := range strings.Lines(comments) {
		line = strings.TrimSpace(line)
		if number, ok := strings.CutPrefix(line, "; Version: "); ok && options.Version == spec.VersionNone {
			var major, minor uint8
			if _, err := fmt.Sscanf(number, "%d.%d", &major, &minor); err == nil && major == 1 {
				options.Version = spec.V1_0 | spec.Version(minor)<<8
			}
		}
		options.PreserveNumericIDs = options.PreserveNumericIDs || line == numericIDsComment
	}
	return options
}
