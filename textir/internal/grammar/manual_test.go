package grammar

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the grammar in the manual")

// ebnf returns participle's own account of the productions, each once.
func ebnf(grammars ...string) string {
	var productions []string
	for line := range strings.SplitSeq(strings.Join(grammars, "\n"), "\n") {
		if !slices.Contains(productions, line) {
			productions = append(productions, line)
		}
	}
	return strings.Join(productions, "\n") + "\n"
}

func TestTheManualHasThisGrammar(t *testing.T) {
	checkPage(t, "../../../docs/syntax.md", ebnf(headerParser().String(), Terms().String(), Locations().String()))
	checkPage(t, "../../../docs/compact.md", ebnf(operandsParser().String()))
}

func checkPage(t *testing.T, manual, grammar string) {
	const opening, closing = "```ebnf\n", "```"
	page, err := os.ReadFile(manual)
	if err != nil {
		t.Fatal(err)
	}
	before, rest, _ := strings.Cut(string(page), opening)
	published, after, found := strings.Cut(rest, closing)
	switch {
	case !found:
		t.Fatalf("%s has no block of EBNF", manual)
	case *update:
		if err := os.WriteFile(manual, []byte(before+opening+grammar+closing+after), 0o666); err != nil {
			t.Fatal(err)
		}
	case published != grammar:
		t.Errorf("%s is stale; run this test with -update. The grammar is\n%s", manual, grammar)
	}
}
