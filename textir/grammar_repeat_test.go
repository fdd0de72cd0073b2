package textir

import (
	"reflect"
	"strings"
	"testing"

	"github.com/alecthomas/participle/v2"
)

func tokensOf(text string) []token {
	source := feed{phrases: phrasesOf(text), due: true}
	return source.appendAll(nil)
}

func checkSameTree[N any](t *testing.T, p *phrases, parser *participle.Parser[N], text string) {
	t.Helper()
	want, wantFault := parseTree(parser, tokensOf(text))
	got, fault := newTree(p, parser, tokensOf(text))
	if fault != wantFault || !reflect.DeepEqual(got.root, want.root) {
		t.Errorf("the tree of %s is not participle's; its fault is %v, want %v", text, fault, wantFault)
	}
}

func TestAnAbridgedPhraseGivesTheSameTree(t *testing.T) {
	p := phrasesOf("")
	for _, text := range []string{
		"(a, b, c) -> (d, e)",
		"(a, b, c, d) -> (e, f, g)",
		"(%a: i8, %b: i16, %c: i32 {x, y}, %d: i64 {z, w}, f16)",
		"(a [0, B=1, C=2, D], b [4, E=3, F=4, G], c [8, H=5, I], d [12])",
		"#spirv.x<[[a, b], [c, d], [e, f, g]], [], [], {k = l, m = n}>",
		"#spirv.x<a, b : c, d : e, f : g : h, i>",
		"[1 : i32, 2 : i32, a, b, c]",
		"(a, b, c", "(a, b, c]", "(a, b, , )", "(a b, c d)", "[a, b, c = ]",
	} {
		checkSameTree(t, p, termParser(), text)
	}
	for _, text := range []string{`("a", "b")`, `(fused["a", "b", "c"])`, `(fused<x, y>["a"])`} {
		checkSameTree(t, p, locationParser(), text)
	}
}

func TestAbridgingKeepsTheFirstOfLikeItems(t *testing.T) {
	var kept []string
	for _, t := range abridge(tokensOf("(a [0, 1], b [2, 3], c [4], d [5], e)")).kept {
		kept = append(kept, t.Value)
	}
	if got, want := strings.Join(kept, ""), "(a[0],c[4],e)"; got != want {
		t.Errorf("kept %s, want %s", got, want)
	}
}
