// Package textfile turns files as people save them into UTF-8, and any text
// into something safe to show on a terminal.
package textfile

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns data as UTF-8 without a byte order mark. Data that starts
// with no mark is returned as it is, uncopied, even where it is not UTF-8.
func Decode(data []byte) ([]byte, error) {
	// Every mark starts with a byte of 0xEF or above.
	if len(data) == 0 || data[0] < 0xEF {
		return data, nil
	}
	text, _, err := transform.Bytes(utf.BOMOverride(transform.Nop), data)
	return text, err
}

// Printable escapes what a terminal would act on: control characters other
// than tab (newline too), direction overrides, and bytes that are not UTF-8.
func Printable(s string) string {
	var out strings.Builder
	done := 0
	for i := 0; i < len(s); {
		r, size := utf8.DecodeRuneInString(s[i:])
		if r == utf8.RuneError && size == 1 || r != '\t' && unicode.IsControl(r) ||
			r >= utf8.RuneSelf && unicode.Is(unicode.Bidi_Control, r) {
			quoted := strconv.QuoteToASCII(s[i : i+size])
			out.WriteString(s[done:i])
			out.WriteString(quoted[1 : len(quoted)-1])
			done = i + size
		}
		i += size
	}
	if done == 0 {
		return s
	}
	return out.String() + s[done:]
}
