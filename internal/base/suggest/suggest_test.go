package suggest

import (
	"slices"
	"testing"
)

func TestHint(t *testing.T) {
	names := slices.Values([]string{"Shader", "Int16", "Int64", "Uniform", "UniformConstant", "Lod"})
	for word, meant := range map[string]string{
		"Shadre": "Shader", "SHADER": "Shader", "Unifrm": "Uniform", "UniformConstants": "UniformConstant",
		"Int46": "Int16", "lod": "Lod", "Shader": "", "Kernel": "", "L": "", "": "",
	} {
		want := ""
		if meant != "" {
			want = "; did you mean '" + meant + "'?"
		}
		if got := Hint(word, names); got != want {
			t.Errorf("%q: got %q, want %q", word, got, want)
		}
	}
}
