package ere

import (
	"index/suffixarray"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func mustCompile(t rapid.TB, expr string) Pattern {
	pattern, err := new(Compiler).Compile(expr)
	if err != nil {
		t.Fatalf("%s: %v", expr, err)
	}
	return pattern
}

func expression(depth int) *rapid.Generator[string] {
	return rapid.Custom(func(t *rapid.T) (expr string) {
		for range rapid.IntRange(1, 4).Draw(t, "atoms") {
			atom := rapid.SampledFrom([]string{"a", "b", "ab", ".", "[^a]", "[[:space:]]", "(^)", "($)"}).Draw(t, "atom")
			if depth > 0 && rapid.Bool().Draw(t, "nest") {
				atom = "(" + expression(depth-1).Draw(t, "left") + "|" + expression(depth-1).Draw(t, "right") + ")"
			}
			expr += atom + rapid.SampledFrom([]string{"", "", "*", "+", "?", "{2}", "{1,3}", "{2,}"}).Draw(t, "repeat")
		}
		return expr
	})
}

func TestAgreesWithRegexp(t *testing.T) {
	texts := rapid.StringOfN(rapid.RuneFrom([]rune("aaabbc\n")), 0, 120, -1)
	for seed := range 1000 {
		expr, text := expression(2).Example(seed), texts.Example(seed)
		want := regexp.MustCompilePOSIX(expr).FindStringIndex(text)
		indexed := NewText(text, false)
		indexed.index, indexed.places = suffixarray.New([]byte(text)), map[string][]int{}
		for _, subject := range []*Text{NewText(text, false), indexed} {
			got, _, ok := subject.Find(mustCompile(t, expr), Span{End: len(text)})
			if ok != (want != nil) || ok && got != (Span{want[0], want[1]}) {
				t.Fatalf("%s in %q: got %v, %v; want %v", expr, text, got, ok, want)
			}
		}
	}
}

func TestGroups(t *testing.T) {
	for _, c := range []struct {
		group, rest string
		backref     bool
		text, want  string
	}{
		{"a|ab", "c|bc", false, "abc", "ab"},
		{"a*", "(ab)?", false, "aab", "a"},
		{"[a-z]+", "=", true, "ab=c xyz=yz", "yz"},
	} {
		pattern := slices.Concat(Pattern{Open(0)}, mustCompile(t, c.group), Pattern{Close(0)}, mustCompile(t, c.rest))
		if c.backref {
			pattern = append(pattern, Backref(0))
		}
		_, groups, ok := NewText(c.text, false).Find(pattern, Span{End: len(c.text)})
		if !ok || c.text[groups[0].Start:groups[0].End] != c.want {
			t.Errorf("%v: got %v, %v", c, groups, ok)
		}
	}
}

// Plain backtracking would not finish this.
func TestLongLine(t *testing.T) {
	text := strings.Repeat("1, ", 20_000) + "]\n1, 2, 3, 4"
	got, _, ok := NewText(text, false).Find(mustCompile(t, ".*, .*, .*, [4-9]"), Span{End: len(text)})
	if !ok || text[got.Start:got.End] != "1, 2, 3, 4" {
		t.Errorf("got %v, %v", got, ok)
	}
}

func TestRefusals(t *testing.T) {
	for _, expr := range []string{
		"", "a|", "(a", "a)", "*a", "a**", "^*", "a{2,1}", "a{256}", "a{1", "[a", "[b-a]", "[[:foo:]]", `a\`, `(a)\1`,
		"((a{255}){255}){255}", strings.Repeat("(", 1<<20),
	} {
		if _, err := new(Compiler).Compile(expr); err == nil {
			t.Errorf("%.20q was accepted", expr)
		}
	}
}
