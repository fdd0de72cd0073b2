package lexer

import (
	"strconv"
	"strings"
)

// Kind is the kind of a token.
type Kind uint8

// The kinds of token.
const (
	EOF     Kind = iota
	Invalid      // Text says what is wrong at Offset
	Word         // spirv.func, f32
	Value        // %0, %color, %"a b"$1
	Label        // ^bb0, ^"a b"
	Symbol       // @main, @"a b"
	Hash         // #spirv.vce, #1
	Bang         // !spirv.ptr
	Integer      // 12, 0xFF; a sign is a Mark
	Float        // 1.5e-3, 1e-3
	String       // "a\22b"
	Mark         // one of ( ) [ ] { } < > : , = + - * / ? | -> ...
)

// A Token is a piece of the text, as it is written.
type Token struct {
	Kind   Kind
	Offset uint32
	Text   string
}

// Scan returns the next token. It does not move past an [Invalid] one.
func (s *Scanner) Scan() Token {
	start := s.Offset()
	kind, end, problem := tokenAt(s.text, start)
	if problem != "" {
		return Token{Invalid, uint32(end), problem}
	}
	return Token{kind, uint32(start), s.take(end)}
}

// tokenAt returns where the token that begins at i ends, or a problem and where that is.
func tokenAt(text string, i int) (kind Kind, end int, problem string) {
	if i == len(text) {
		return EOF, i, ""
	}
	switch c := text[i]; {
	case classes[c]&wordStart != 0:
		return Word, skip(text, i+1, wordPart), ""
	case classes[c]&digit != 0:
		kind, end = numberEnd(text, i)
	case c == '-' && strings.HasPrefix(text[i:], "->"):
		return Mark, i + 2, ""
	case classes[c]&punctuation != 0:
		return Mark, i + 1, ""
	case c == '"':
		kind = String
		end, problem = stringEnd(text, i)
	case c == '@':
		kind = Symbol
		end, problem = symbolEnd(text, i)
	case sigils[c].kind != EOF:
		kind = sigils[c].kind
		end, problem = nameEnd(text, i)
	case strings.HasPrefix(text[i:], "..."):
		return Mark, i + 3, ""
	case c == '.' && is(text, i+1, digit):
		return Invalid, i, "a number needs a digit before its dot"
	case c == '.':
		return Invalid, i + 1, "expected three consecutive dots for an ellipsis"
	default:
		return Invalid, i, "unexpected " + describe(text[i:])
	}
	return kind, end, problem
}

var sigils = [256]struct {
	kind    Kind
	problem string
}{
	'%': {Value, "invalid SSA name"},
	'^': {Label, "invalid block name"},
	'#': {Hash, "invalid attribute name"},
	'!': {Bang, "invalid type identifier"},
}

func nameEnd(text string, i int) (end int, problem string) {
	sigil := text[i]
	switch {
	case is(text, i+1, digit):
		return skip(text, i+2, digit), ""
	case is(text, i+1, namePart):
		return skip(text, i+2, namePart), ""
	case (sigil == '%' || sigil == '^') && strings.HasPrefix(text[i+1:], `"`):
		end, problem = stringEnd(text, i+1)
		if problem == "" && strings.HasPrefix(text[end:], "$") && is(text, end+1, digit) {
			end = skip(text, end+1, digit)
		}
		return end, problem
	}
	return i, sigils[sigil].problem
}

func symbolEnd(text string, i int) (end int, problem string) {
	switch {
	case is(text, i+1, wordStart):
		return skip(text, i+2, wordPart), ""
	case strings.HasPrefix(text[i+1:], `"`):
		return stringEnd(text, i+1)
	}
	return min(i+1, len(text)), "@ identifier expected to start with letter or '_'"
}

func numberEnd(text string, i int) (Kind, int) {
	if text[i] == '0' && strings.HasPrefix(text[i:], "0x") && is(text, i+2, hexDigit) {
		return Integer, skip(text, i+2, hexDigit)
	}
	i = skip(text, i+1, digit)
	kind := Integer
	if i < len(text) && text[i] == '.' {
		kind, i = Float, skip(text, i+1, digit)
	}
	if i+1 < len(text) && text[i]|0x20 == 'e' {
		exponent := i + 1
		if text[exponent] == '+' || text[exponent] == '-' {
			exponent++
		}
		if is(text, exponent, digit) {
			return Float, skip(text, exponent, digit)
		}
	}
	return kind, i
}

func stringEnd(text string, i int) (end int, problem string) {
	for i++; i < len(text); i++ {
		switch c := text[i]; {
		case classes[c]&stringStop == 0:
		case c == '"':
			return i + 1, ""
		case c != '\\':
			return i, `expected '"' in string literal`
		case i+1 < len(text) && strings.IndexByte(`"\nt`, text[i+1]) >= 0:
			i++
		case !is(text, i+1, hexDigit) || !is(text, i+2, hexDigit):
			return i, "unknown escape in string literal"
		}
	}
	return len(text), `expected '"' in string literal`
}

// Unquote returns what a [String] or a [Symbol] stands for, and a [Word] as it is.
func Unquote(token string) string {
	token = strings.TrimPrefix(token, "@")
	if len(token) < 2 || token[0] != '"' {
		return token
	}
	plain, rest, escaped := strings.Cut(token[1:len(token)-1], `\`)
	if !escaped {
		return plain
	}
	text := append(make([]byte, 0, len(token)), plain...)
	for escaped && rest != "" {
		c, length := unescape(rest)
		plain, rest, escaped = strings.Cut(rest[length:], `\`)
		text = append(append(text, c), plain...)
	}
	return string(text)
}

// unescape reads what follows a backslash.
func unescape(rest string) (c byte, length int) {
	switch {
	case rest[0] == 'n':
		return '\n', 1
	case rest[0] == 't':
		return '\t', 1
	case is(rest, 0, hexDigit) && is(rest, 1, hexDigit):
		code, _ := strconv.ParseUint(rest[:2], 16, 8)
		return byte(code), 2
	}
	return rest[0], 1
}
