package embedding

import (
	"go/token"
	"slices"
	"strings"
)

// identifier makes any text a name of ASCII letters, digits and underscores that is not reserved.
func identifier(text string, reserved func(name string) bool) string {
	name := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, text)
	if name == "" || name[0] == '_' || name[0] <= '9' || reserved(name) {
		return "spv_" + strings.TrimLeft(name, "_")
	}
	return name
}

// reservedInGo includes the predeclared names, which the rest of the package may need.
func reservedInGo(name string) bool {
	return token.IsKeyword(name) || slices.Contains(strings.Fields(`init main any bool byte comparable complex64 complex128
		error float32 float64 int int8 int16 int32 int64 rune string uint uint8 uint16 uint32 uint64 uintptr true false iota nil
		append cap clear close complex copy delete imag len make max min new panic print println real recover`), name)
}

// reservedInC covers the keywords of C and C++, the names of <stdint.h>, and the macros of compilers.
func reservedInC(name string) bool {
	for _, suffix := range [...]string{"_t", "_MAX", "_MIN", "_WIDTH"} {
		if strings.HasSuffix(name, suffix) {
			return true
		}
	}
	return slices.Contains(strings.Fields(`main std linux unix NULL alignas alignof and and_eq asm auto bitand bitor bool break
		case catch char class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue
		decltype default delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline int
		long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register
		reinterpret_cast requires restrict return short signed sizeof static static_assert static_cast struct switch template
		this thread_local throw true try typedef typeid typename typeof typeof_unqual union unsigned using virtual void volatile
		while xor xor_eq`), name)
}
