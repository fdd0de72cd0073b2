package diag

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestRender(t *testing.T) {
	text := TextSource("a.mlir", "first\r\n\tx = é \x1b[2J wrong\r\nlast")
	binary := BinarySource("a.spv", func(word int) string { return fmt.Sprint("OpLoad near ", word) })
	for _, c := range []struct {
		d    *Diagnostic
		want string
	}{
		{text.Errorf(At(20), "bad\nname").Notef(At(31), "see"), "a.mlir:2:14: error: bad\\nname\n" +
			"\tx = é \\x1b[2J wrong\n\t              ^\na.mlir:3:5: note: see\nlast\n    ^\n"},
		{binary.Errorf(At(17), "no"), "a.spv: word 17: error: OpLoad near 17: no\n"},
		{(*Source)(nil).Errorf(0, "built"), "<unknown>: error: built\n"},
	} {
		if got := c.d.Render(false); got != c.want {
			t.Errorf("got\n%s\nwant\n%s", got, c.want)
		}
	}
}

func TestLongLinesAndMessagesAreCut(t *testing.T) {
	filler := strings.Repeat("é", 1<<19)
	source := TextSource("a.mlir", filler+"<here>"+filler)
	lines := strings.Split(source.Errorf(At(len(filler)), "start %s end", filler).Render(false), "\n")
	if !strings.Contains(lines[0], "error: start é") || !strings.HasSuffix(lines[0], "é end") || len(lines[0]) > 1000 {
		t.Errorf("message: %.2000s", lines[0])
	}
	if shown := []rune(lines[1]); len(shown) > 300 || shown[len(lines[2])-1] != '<' {
		t.Errorf("line and caret: %.2000s\n%.2000s", lines[1], lines[2])
	}
}

func TestErrorsAsFindsTheFirstDiagnostic(t *testing.T) {
	source := TextSource("a.mlir", "one\ntwo")
	err := fmt.Errorf("reading: %w", List{source.Errorf(At(5), "first"), source.Errorf(At(0), "second")})
	d, ok := errors.AsType[*Diagnostic](err)
	if want := (Position{File: "a.mlir", Line: 2, Column: 2, Word: -1}); !ok || d.Position() != want {
		t.Errorf("got %v", d)
	}
	if list := ListOf(err); list[1].Message != "second" {
		t.Errorf("got %v", list)
	}
}

func TestEscapesCountTowardsTheLengthOfAMessage(t *testing.T) {
	got := (*Source)(nil).Errorf(0, "start %s end", strings.Repeat("\xfb", 600)).Error()
	if !strings.Contains(got, `start \xfb\xfb`) || !strings.HasSuffix(got, `\xfb end`) || len(got) > 1000 {
		t.Errorf("message: %s", got)
	}
}
