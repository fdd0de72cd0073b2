package textir_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/textir"
)

func TestALongFileNameIsPrintedOnce(t *testing.T) {
	first, second := `"`+strings.Repeat("a", 5000)+`"`, `"`+strings.Repeat("b", 5000)+`\22"`
	want := "#file = " + first + "\n#file1 = " + second + `
spirv.module Logical GLSL450 attributes {spirv.keep_names} {
  spirv.func @f() "None" {
    spirv.EmitVertex loc(#file:3:4)
    spirv.EmitVertex loc(#file1:5:6)
    spirv.EmitVertex loc("short":7:8)
    spirv.Return loc(#file:9:0)
  }
}
`
	m := mustRead(t, want)
	spelledOut := printWith(t, textir.PrintOptions{NoAliases: true}, m)
	if !strings.Contains(spelledOut, "loc("+second+":5:6)") || strings.Contains(spelledOut, "#file") {
		t.Errorf("without aliases got %.300s", spelledOut)
	}
	debug := printWith(t, textir.PrintOptions{DebugInfo: true}, m)
	if count := strings.Count(debug, first); count != 1 || !strings.Contains(debug, "loc(#file:9:0)") {
		t.Errorf("with debug information the name stands %d times", count)
	}
	if got := printWith(t, textir.PrintOptions{}, mustRead(t, spelledOut)); got != want {
		t.Errorf("got %s", strings.NewReplacer(first, "A", second, "B").Replace(got))
	}
	for text, want := range map[string]string{
		"#f = 3\nmodule {} loc(#f:1:2)": "expected the name of a file, but found '3 : i64'",
		"module {} loc(#f:1:2)":         "undefined symbol alias id 'f'",
	} {
		if _, err := readWith(textir.ReadOptions{}, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestTextOutOfProportionIsRefused(t *testing.T) {
	useFourCores(t)
	aliases := `#a0 = "` + strings.Repeat("x", 1000) + "\"\n"
	for i := range 13 {
		aliases += fmt.Sprintf("#a%d = [#a%d, #a%[2]d]\n", i+1, i)
	}
	for name, uses := range map[string]string{
		"many lines": strings.Repeat("module attributes {a.b = #a8} {}\n", 2000),
		"one line":   "module attributes {a.b = [" + strings.Repeat("#a13, ", 2000) + "unit]} {}",
	} {
		err := textir.Print(&fullDisk{2 * limit.TextBytes}, mustRead(t, aliases+uses))
		if list := diag.ListOf(err); len(list) != 1 || list[0].Position().Line != 15 || !strings.Contains(err.Error(), "the limit for this input") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
