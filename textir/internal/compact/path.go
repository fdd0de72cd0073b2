package compact

import (
	"strings"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir/internal/scan"
)

// Components name those of a vector, by their index.
const Components = "xyzw"

// Component returns the index of a vector's component, which may also be called as a colour's, or -1.
func Component(name byte) int {
	return max(strings.IndexByte(Components, name), strings.IndexByte("rgba", name))
}

// Swizzled returns the name before the last dot if components follow that, and otherwise "".
func Swizzled(name string) string {
	dot := strings.LastIndexByte(name, '.')
	if count := len(name) - dot - 1; dot < 0 || count < 1 || count > len(Components) {
		return ""
	}
	for i := dot + 1; i < len(name); i++ {
		if Component(name[i]) < 0 {
			return ""
		}
	}
	return name[:dot]
}

// LongestBase is the longest name that a path may follow without being told apart by a quote or a bracket.
const LongestBase = 256

// Part returns the type at an index of t, or nil. The index counts only for a struct.
func Part(t *ir.Type, index int64) *ir.Type {
	switch t.Kind() {
	case ir.TypeStruct:
		return t.At(index)
	case ir.TypeVector, ir.TypeMatrix, ir.TypeArray, ir.TypeRuntimeArray, ir.TypeCoopMatrix:
		return t.Elem()
	}
	return nil
}

// MemberLength returns how much of the start of text is a name that may follow a dot.
func MemberLength(text string) int {
	end := 0
	for end < len(text) && (text[end] == '_' || scan.IsAlphanumeric(text[end]) && (end > 0 || !scan.IsDigit(text[0]))) {
		end++
	}
	return end
}

// Members finds the members of structs by name. The zero value is ready.
type Members struct{ ofLarge map[*ir.Type]map[string]int }

// Find returns the index of the first member of t with a name, or -1.
func (m *Members) Find(t *ir.Type, name string) int {
	const searched = 32
	members := t.Members()
	for i := range min(len(members), searched) {
		if members[i].Name == name {
			return i
		}
	}
	if len(members) <= searched {
		return -1
	}
	if m.ofLarge == nil {
		m.ofLarge = map[*ir.Type]map[string]int{}
	}
	if m.ofLarge[t] == nil {
		m.ofLarge[t] = map[string]int{}
		for i := len(members) - 1; i >= 0; i-- {
			m.ofLarge[t][members[i].Name] = i + 1
		}
	}
	return m.ofLarge[t][name] - 1
}
