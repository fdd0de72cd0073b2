package textir_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/testkit/littest"
	"github.com/spvir/spvir/textir"
)

// checkReprint wants a located error, or a module whose text reads again, in both forms.
func checkReprint(t *testing.T, text string) (accepted bool) {
	options := textir.ReadOptions{AllowUnregistered: true}
	m, err := readWith(options, text)
	if err != nil {
		if list := diag.ListOf(err); len(list) == 0 || list[0].Position().Line == 0 {
			t.Errorf("%v has no position, in\n%s", err, text)
		}
		return false
	}
	want := printWith(t, textir.PrintOptions{}, m)
	for _, printed := range []string{want, printWith(t, textir.PrintOptions{Generic: true}, m)} {
		if again, err := readWith(options, printed); err != nil {
			t.Errorf("%v, in\n%s", err, printed)
		} else if got := printWith(t, textir.PrintOptions{}, again); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
	return true
}

func TestTextWithOneTokenChangedIsRefusedOrReprinted(t *testing.T) {
	token := regexp.MustCompile(`\s*("[^"]*"|[\w.%@!^#$]+|.)`)
	random, accepted := rand.New(rand.NewPCG(4, 22)), 0
	for _, chunk := range littest.Chunks(t, "../test/text/*.mlir") {
		tokens := token.FindAllString(chunk, -1)
		for range tokens {
			changed := slices.Clone(tokens)
			at, other := random.IntN(len(tokens)), tokens[random.IntN(len(tokens))]
			changed[at] = []string{"", other, other + tokens[at]}[random.IntN(3)]
			if checkReprint(t, strings.Join(changed, "")) {
				accepted++
			}
		}
	}
	if accepted == 0 {
		t.Error("no changed text was accepted, so none was printed")
	}
}
