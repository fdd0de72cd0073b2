// Package spelling holds what the reader and the printer must agree on, below the level of
// types: how strings, names and floats are written, and the words of the dialect.
package spelling

import (
	"slices"

	"github.com/spvir/spvir/lexer"
)

const hexDigits = "0123456789ABCDEF"

// AppendString appends text in quotes, with all but printable ASCII escaped.
func AppendString(dst []byte, text string) []byte {
	dst = append(dst, '"')
	for i := range len(text) {
		switch c := text[i]; {
		case c == '\\':
			dst = append(dst, `\\`...)
		case c < ' ' || c > '~' || c == '"':
			dst = append(dst, '\\', hexDigits[c>>4], hexDigits[c&15])
		default:
			dst = append(dst, c)
		}
	}
	return append(dst, '"')
}

// AppendName appends a name, in quotes if it is no identifier.
func AppendName(dst []byte, name string) []byte {
	if lexer.IsWord(name) {
		return append(dst, name...)
	}
	return AppendString(dst, name)
}

// AppendSymbol appends a reference to a symbol.
func AppendSymbol(dst []byte, name string) []byte { return AppendName(append(dst, '@'), name) }

// AppendHex appends bytes as the string of a dense literal: "0x00FF".
func AppendHex(dst []byte, data string) []byte {
	dst = append(slices.Grow(dst, 2*len(data)+4), `"0x`...)
	for i := range len(data) {
		dst = append(dst, hexDigits[data[i]>>4], hexDigits[data[i]&15])
	}
	return append(dst, '"')
}
