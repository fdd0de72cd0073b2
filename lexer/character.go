package lexer

import (
	"fmt"
	"unicode/utf8"
)

// lookalikes are what a web page or a word processor leaves in text, and a message would not show.
var lookalikes = [...]struct {
	first, last rune
	name        string
}{
	{0x00A0, 0x00A0, "no-break space"},
	{0x00AD, 0x00AD, "soft hyphen"},
	{0x2000, 0x200A, "typographic space"},
	{0x200B, 0x200B, "zero-width space"},
	{0x2010, 0x2015, "typographic dash"},
	{0x2018, 0x201F, "typographic quotation mark"},
	{0x202F, 0x202F, "narrow no-break space"},
	{0x2212, 0x2212, "typographic minus"},
	{0x3000, 0x3000, "ideographic space"},
	{0xFEFF, 0xFEFF, "byte order mark"},
}

// describe names the character that text begins with.
func describe(text string) string {
	c, size := utf8.DecodeRuneInString(text)
	if c == utf8.RuneError && size == 1 {
		return fmt.Sprintf("character: the byte 0x%02X, which is not UTF-8", text[0])
	}
	for _, known := range lookalikes {
		if known.first <= c && c <= known.last {
			return fmt.Sprintf("character %U (%s)", c, known.name)
		}
	}
	if c > ' ' && c <= '~' {
		return fmt.Sprintf("character %q", c)
	}
	return fmt.Sprintf("character %#U", c)
}
