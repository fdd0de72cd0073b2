package expect

import (
	"errors"
	"strings"
	"testing"
)

func mustParse(t *testing.T, text string, firstLine int) *Set {
	t.Helper()
	set, err := Parse(text, firstLine)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func TestTargets(t *testing.T) {
	const text = `first // expected-error {{same}}
// expected-warning @+3 {{plus}}
// expected-note@below{{under}}
// expected-remark @above {{over}}` + " \r" + `
second
// expected-error @-5 {{minus}}
// expected-error @unknown {{nowhere}}
// expected-error-re @-3 {{a.b {{[0-9]+|x}} c}}
// expected-error {{ignored}} because text follows
// expected-error @5 {{ignored}}
`
	set := mustParse(t, text, 11)
	for _, d := range []struct {
		severity Severity
		line     int
		message  string
	}{
		{Error, 11, "the same line"}, {Warning, 15, "plus"}, {Note, 15, "under"}, {Remark, 11, "over"},
		{Error, 11, "minus"}, {Error, 0, "nowhere"}, {Error, 15, "a.b 42 c!"},
	} {
		if set.Match(d.severity, d.line+1, d.message) || set.Match(d.severity, d.line, "a-b 42 c") {
			t.Errorf("%v matched with a wrong line or text", d)
		}
		if !set.Match(d.severity, d.line, d.message) {
			t.Errorf("%v did not match", d)
		}
	}
	if missing := set.Missing(); len(missing) > 0 {
		t.Errorf("missing: %v", missing)
	}
}

func TestComplaints(t *testing.T) {
	const text = "op\n  // expected-warning @-1 {{too \"big\"}}\n// expected-error @-7 {{before the file}}"
	set := mustParse(t, text, 5)
	if set.Match(Error, 5, `too "big"`) || set.Match(Error, 0, "before the file") {
		t.Error("matched the wrong severity or line")
	}
	complaint, near := set.Unexpected(Error, 5, `too "big"`)
	if complaint != "'error' diagnostic emitted when expecting a 'warning'" || near == nil || near.Line != 6 {
		t.Errorf("got %q at %v", complaint, near)
	}
	if complaint, near = set.Unexpected(Note, 5, "other"); complaint != "unexpected note: other" || near != nil {
		t.Errorf("got %q at %v", complaint, near)
	}
	missing := set.Missing()
	if len(missing) != 2 || missing[0].Offset != strings.Index(text, keyword) ||
		missing[0].NotProduced() != `expected warning "too "big"" was not produced` {
		t.Errorf("missing: %v", missing)
	}
}

func TestFaultyRegexp(t *testing.T) {
	for body, want := range map[string]string{
		"{{[a}} x": "invalid regex: brackets ([ ]) not balanced",
		"{{a":      "found start of regex with no end '}}'",
	} {
		_, err := Parse("op\n// expected-error-re {{"+body+"}}", 3)
		if got, ok := errors.AsType[*SyntaxError](err); !ok || *got != (SyntaxError{4, 6, want}) {
			t.Errorf("%s: got %#v", body, err)
		}
	}
}
