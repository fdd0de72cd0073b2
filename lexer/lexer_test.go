package lexer

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/participle/v2"
)

func TestScan(t *testing.T) {
	want := []Token{
		{Word, 0, "spirv.GL.F$1"}, {Value, 0, "%0"}, {Value, 0, "%a-b.c"}, {Value, 0, `%"a b"$12`}, {Label, 0, `^"if"`},
		{Symbol, 0, "@main"}, {Symbol, 0, `@"x\22"`}, {Hash, 0, "#1"}, {Bang, 0, "!spirv.ptr"}, {Integer, 0, "0xFf"},
		{Integer, 0, "007"}, {Float, 0, "1."}, {Float, 0, "2.5e-3"}, {String, 0, `"a\n// b"`}, {Mark, 0, "->"},
		{Mark, 0, "-"}, {Mark, 0, "..."}, {Mark, 0, "|"}, {EOF, 0, ""},
	}
	for _, gap := range []string{" ", "\r\n\t", " // \"comment\r\n"} {
		text := ""
		for i := range want {
			text += gap
			want[i].Offset = uint32(len(text))
			text += want[i].Text
		}
		s := New(text, 0)
		for _, token := range want {
			if got := s.Scan(); got != token {
				t.Fatalf("between %q: got %v, want %v", gap, got, token)
			}
		}
	}
}

func TestWhereTokensEnd(t *testing.T) {
	for text, want := range map[string]string{
		"4xf32": "4 xf32", "0xg": "0 xg", "1e5": "1e5", "1e-3f": "1e-3 f", "1e": "1 e", "1.e": "1. e", "1.5e+": "1.5 e +", "%1a": "%1 a",
		"%a#1": "%a #1", "a-b": "a - b", "@a::@b": "@a : : @b", "1/2//3": "1 / 2",
	} {
		var got []string
		for s := New(text, 0); s.Peek() != 0; {
			got = append(got, s.Scan().Text)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %s", text, got, want)
		}
	}
}

func TestInvalid(t *testing.T) {
	for text, want := range map[string]string{
		" ;":       "1 unexpected character ';'",
		"\u00a0x":  "0 unexpected character U+00A0 (no-break space)",
		"\u201cx":  "0 unexpected character U+201C (typographic quotation mark)",
		"é":        "0 unexpected character U+00E9 'é'",
		"\x1b":     "0 unexpected character U+001B",
		"\xa0":     "0 unexpected character: the byte 0xA0, which is not UTF-8",
		".5":       "0 a number needs a digit before its dot",
		"% a":      "0 invalid SSA name",
		"^":        "0 invalid block name",
		`#"a"`:     "0 invalid attribute name",
		"@1":       "1 @ identifier expected to start with letter or '_'",
		"\"ab\n\"": `3 expected '"' in string literal`,
		`%"ab`:     `4 expected '"' in string literal`,
		`"a\4"`:    "2 unknown escape in string literal",
		"..":       "1 expected three consecutive dots for an ellipsis",
	} {
		s := New(text, 0)
		if token := s.Scan(); token.Kind != Invalid || fmt.Sprint(token.Offset, " ", token.Text) != want {
			t.Errorf("%q: got %v, want %s", text, token, want)
		}
	}
}

func TestAcceptTakesOnlyWhatIsAsked(t *testing.T) {
	s := New(" to_x to -> %a ( word", 0)
	got := []any{
		s.AcceptText("to"), s.Word(), s.AcceptText("to"), s.Accept('>'), s.AcceptText("->"),
		s.Name('^'), s.Word(), s.Name('%'), s.End(), s.Offset(), s.Accept('('), s.Word(), s.Peek(),
	}
	want := []any{false, "to_x", true, false, true, "", "", "%a", 14, 15, true, "word", byte(0)}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestUnquote(t *testing.T) {
	for token, want := range map[string]string{
		`"a\"b\\c\n\t\00\fF"`: "a\"b\\c\n\t\x00\xff", `""`: "", `@"a b"`: "a b", "@main": "main", "word": "word",
	} {
		if got := Unquote(token); got != want {
			t.Errorf("%s: got %q, want %q", token, got, want)
		}
	}
}

func TestScanningDoesNotAllocate(t *testing.T) {
	allocations := testing.AllocsPerRun(10, func() {
		for s := New(`%"a" = spirv.Constant dense<[1.5, 0x7]> : !t loc("f":1)`, 0); s.Scan().Kind != EOF; {
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestDefinition(t *testing.T) {
	type call struct {
		Callee    string   `parser:"@Symbol"`
		Arguments []string `parser:"'(' @Value (',' @Value)* ')'"`
	}
	parser := participle.MustBuild[call](participle.Lexer(Definition{}))
	got, err := parser.ParseString("", "@f(%a, // first\n %b)")
	if err != nil || got.Callee != "@f" || !slices.Equal(got.Arguments, []string{"%a", "%b"}) {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := parser.ParseString("", "@f(%)"); err == nil || !strings.Contains(err.Error(), "invalid SSA name") {
		t.Errorf("got %v", err)
	}
}
