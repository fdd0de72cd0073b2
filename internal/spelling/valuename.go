package spelling

import "strings"

// ValueNameAt returns the name, with its %, of the value that is defined at an offset in a
// text: an argument that begins there, or the result of an op that does. It is "" if there is none.
func ValueNameAt(text string, offset int) string {
	if offset < 0 || offset >= len(text) {
		return ""
	}
	if text[offset] == '%' {
		return leadingValueName(text[offset:])
	}
	before, binds := strings.CutSuffix(strings.TrimRight(text[:offset], " \t\r\n"), "=")
	if start := strings.LastIndexByte(before, '%'); binds && start >= 0 {
		return leadingValueName(before[start:])
	}
	return ""
}

func leadingValueName(text string) string {
	if quoted, found := strings.CutPrefix(text, `%"`); found {
		name, _, _ := strings.Cut(quoted, `"`)
		return `%"` + name + `"`
	}
	if end := strings.IndexAny(text, " \t\r\n:,)="); end >= 0 {
		return text[:end]
	}
	return text
}
