package filecheck

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"time"
	"unicode/utf16"
)

func TestVerdicts(t *testing.T) {
	dir := t.TempDir()
	for _, c := range []struct{ checks, flags, good, bad string }{
		{"CHECK: a  b\nCHECK: c", "", "a\tb\nc", "c\na b"},
		{"CHECK: a\nCHECK-NEXT: b\nCHECK-SAME: c", "", "a\r\nb c", "a\nb\nc"},
		{"CHECK: a\nCHECK-EMPTY:", "", "a\n\nb", "a\nb\n"},
		{"CHECK: a\nCHECK-NOT: x\nCHECK: b", "", "x a b x", "a x b"},
		{"CHECK-DAG: ab\nCHECK-DAG: b", "", "b ab", "ab"},
		{"CHECK-DAG: a\nCHECK-DAG: a\nCHECK-DAG: a\nCHECK-DAG: a", "", "aaaa", "aaa"},
		{"CHECK-LABEL: f\nCHECK: x\nCHECK-LABEL: g", "", "f x g", "f g x"},
		{"CHECK-COUNT-3: a", "", "a a\na", "a a"},
		{"CHECK{LITERAL}: [[a]]\nCOM: CHECK: z", "", "[[a]]", "a"},
		{"CHECK: [[X:a|ab]]\nCHECK: <[[X]]>", "", "ab <ab>", "ab <a>"},
		{"CHECK: [[X:%.*]] + [[X]];", "", "%a + %b; %c + %c;", "%a + %b;"},
		{"CHECK: [[#%#x,N:]] [[#]]\nCHECK: [[#%.3u,mul(N+1,2)]]", "", "0xf 1 032", "0xf 1 32"},
		{"\nCHECK: at [[@LINE+010]] [[#@LINE-1]]", "", "at 12 1", "at 10 1"},
		{"A: a\nB: b\nCHECK: z", "-check-prefix A --check-prefixes=B,C -allow-unused-prefixes", "a b", "a"},
		{"SKIP: CHECK: z\nCOM: CHECK: a", "--comment-prefixes=SKIP", "a", "z"},
		{"CHECK: x1", "--implicit-check-not=x", "x1", "x1 x2"},
		{"CHECK: a", "--match-full-lines", " a ", "ab"},
		{"CHECK: a  b", "--strict-whitespace", "a  b", "a b"},
		{"CHECK: a{{[b]}}", "--ignore-case", "AB", "AC"},
		{"CHECK: a", "-v", "a", "b"},
		{"CHECK: a", "-vv --color -dump-input-filter=all", "a", "b"},
		{"CHECK-DAG: ab\nCHECK-DAG: b\nCHECK: c", "--allow-deprecated-dag-overlap", "ab c", "c ab"},
		{`CHECK: <{{([a-z]+)=\1}}>`, "", "<a=b> <cd=cd>", "<a=b>"},
		{`CHECK: {{(a)\1*b}}{{(c)\1}}`, "", "aaabca", "aaabcc"},
		{"CHECK-NOT: a", "--allow-empty", "", "a"},
		{"CHECK: [[X]] [[#N]]", "-DX=a,b -D#%X,N=10", "a,b A", "a,b 10"},
		{"CHECK: [[$G:.]]\nCHECK-LABEL: f\nCHECK: [[$G]]", "--enable-var-scope", "a f a", "a f b"},
	} {
		for input, want := range map[string]int{c.good: exitPassed, c.bad: exitFailed} {
			p := pair{c.checks, input, strings.Fields(c.flags)}
			if got, output := p.run(t, dir); got != want {
				t.Errorf("exit status %d, want %d\n%v\n%s", got, want, p, output)
			}
		}
	}
}

func TestErrors(t *testing.T) {
	dir := t.TempDir()
	for _, c := range []struct {
		checks, flags string
		status        int
		message       string
	}{
		{"nothing", "", 2, "no check strings found with prefix 'CHECK:'"},
		{"CHECK-NEXT: a", "", 2, "checks:1:13: error: found 'CHECK-NEXT' without previous 'CHECK:' line"},
		{"\nCHECK: a {{(}}", "", 2, "checks:2:10: error: invalid regex"},
		{"CHECK: [[#" + strings.Repeat("(", 1<<20) + "]]", "", 2, "more than 1000 operands"},
		{"CHECK: a", "-D#N=", 2, "missing expression"},
		{"CHECK: a", "--input-file=absent", 2, "absent"},
		{"CHECK: a", "--unknown", 1, "unknown flag"},
		{"CHECK: [[X:.]]\nCHECK-LABEL: f\nCHECK: [[X]]", "--enable-var-scope", 1, "undefined variable: X"},
		{"CHECK: \x1b[2J", "", 1, `CHECK: \x1b[2J`},
	} {
		status, output := pair{c.checks, "a f a", strings.Fields(c.flags)}.run(t, dir)
		if status != c.status || !strings.Contains(output, c.message) || len(output) > 1000 {
			t.Errorf("%.40q: exit status %d and %.1000q, want %d and %q", c.checks, status, output, c.status, c.message)
		}
	}
}

func TestFailureReport(t *testing.T) {
	_, got := pair{
		checks: "// CHECK: [[V:%.*]] = load\n// CHECK: store [[V]], %p\n",
		input:  "one\ntwo\n%4 = load\nthree\n  store %5, %p\nfour\nfive\n",
		flags:  []string{"--dump-input-context=1"},
	}.run(t, t.TempDir())
	const want = `checks:2:11: error: CHECK: expected string not found in input
// CHECK: store [[V]], %p
          ^
note: with "V" equal to "%4"
<stdin>:3:10: note: scanning from here
%4 = load
         ^
<stdin>:5:2: note: possible intended match here
 store %5, %p
 ^

Input was:
   ...
     2 | two
     3 | %4 = load
       ^ CHECK of line 2: scanning from here
     4 | three
     5 |  store %5, %p
       ^ CHECK of line 2: possible intended match here
     6 | four
   ...
`
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestDumpAlways(t *testing.T) {
	_, got := pair{"CHECK: b", "a\nb", []string{"--dump-input=always", "--dump-input=never"}}.run(t, t.TempDir())
	if want := "\nInput was:\n     1 | a\n     2 | b\n       ^ CHECK of line 1 matches\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestVerbose(t *testing.T) {
	for flags, want := range map[string]string{
		"-v":                             "",
		"-v --dump-input=never":          "checks:2:8: remark: CHECK: expected string found in input",
		"-vv --dump-input=never --color": "remark\x1b[0m: CHECK-NOT: excluded string not found",
		"--dump-input=always --dump-input-filter=annotation --dump-input-context=0": "   ...\n     2 | b\n       ^ CHECK of line 2 matches\n   ...\n",
		"--dump-input=help": "A dump shows",
	} {
		status, got := pair{"CHECK-NOT: z\nCHECK: b", "a\nb\nc", strings.Fields(flags)}.run(t, t.TempDir())
		if status != exitPassed || !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: exit status %d and %q, want %q", flags, status, got, want)
		}
	}
}

// Trying every split of these lines from every start would take over a minute.
func TestBackReferenceOnALongLine(t *testing.T) {
	line := strings.Repeat("%a = b ", 800)
	for ending, want := range map[string]int{"": exitFailed, "c x": exitFailed, "a x": exitPassed} {
		if got, _ := (pair{checks: "CHECK: %[[A:.*]] = {{.*}} [[A]] x", input: line + ending}).run(t, t.TempDir()); got != want {
			t.Errorf("ending %q: exit status %d, want %d", ending, got, want)
		}
	}
}

func TestTypos(t *testing.T) {
	dir := t.TempDir()
	for line, meant := range map[string]string{
		"// CHECK-NEXT z": "CHECK-NEXT", "// CHECK z": "CHECK", "; CHECK : z": "CHECK", "// CHEKC: z": "CHECK",
		"// CHEK-DAG: z": "CHECK-DAG", "// CHECK-LABLE: z": "CHECK-LABEL", "// CHECKNEXT: z": "CHECK-NEXT", "// check-not: a": "CHECK-NOT",
		"// Check: prose": "", "// CHECK64: z": "", "// CHECK-VULKAN: z": "", "// the CHECK lines": "", "// COM: CHEKC: z": "",
		"// RUN: FileCheck --check-prefix=CHECKS\n// CHECKS-NEXT: z": "",
	} {
		status, output := pair{checks: "CHECK: a\n" + line, input: "a"}.run(t, dir)
		if status != exitPassed || (output == "") != (meant == "") || meant != "" && !strings.Contains(output, "'"+meant+":'") {
			t.Errorf("%s: exit status %d and %q, want a hint of %q", line, status, output, meant)
		}
	}
}

func TestUTF16(t *testing.T) {
	encode := func(s string) string {
		data := []byte{0xff, 0xfe}
		for _, unit := range utf16.Encode([]rune(s)) {
			data = append(data, byte(unit), byte(unit>>8))
		}
		return string(data)
	}
	for _, p := range []pair{{checks: encode("CHECK: é{{$}}\r\n"), input: "é\n"}, {checks: "CHECK: é{{$}}", input: encode("é\r\n")}} {
		if status, output := p.run(t, t.TempDir()); status != exitPassed {
			t.Error(output)
		}
	}
}

func FuzzChecks(f *testing.F) {
	for seed := range uint64(100) {
		p := generatePair(seed)
		f.Add(p.checks, p.input, uint8(seed))
	}
	f.Fuzz(func(t *testing.T, checks, input string, bits uint8) {
		opts := &options{ignoreCase: bits&1 != 0, matchFullLines: bits&2 != 0, strictWhitespace: bits&4 != 0, enableVarScope: bits&8 != 0}
		p, err := newParser(opts)
		if err != nil {
			t.Fatal(err)
		}
		file, in := &source{text: checks}, &source{text: input[:min(len(input), 200)]}
		warnOfTypos(io.Discard, file, p.prefixes)
		steps, err := p.parseFile(file)
		if located, ok := errors.AsType[*sourceError](err); ok {
			located.at.show(io.Discard, "error", located.Error())
		} else if err != nil && !strings.HasPrefix(err.Error(), "no check strings") {
			t.Fatalf("error without a position: %v", err)
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second) // for huge counts
		defer cancel()
		report(io.Discard, opts, in, newMatcher(opts, in, p.defined).matchAll(ctx, steps), nil)
	})
}
