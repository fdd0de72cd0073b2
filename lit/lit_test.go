package lit

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

func testConfig(t *testing.T) Config {
	features := []string{"on"}
	if runtime.GOOS == "linux" {
		features = append(features, "descriptors")
	}
	return Config{Features: features, Tools: map[string]Tool{
		"copy": copyFile,
		"show": func(ctx context.Context, _ string, names []string, _ io.Reader, stdout, _ io.Writer) int {
			fmt.Fprintf(stdout, "%s=%s %s=%s;\n", names[0], Getenv(ctx, names[0]), names[1], Getenv(ctx, names[1]))
			return 0
		},
		"upper": upper,
		"crash": func(context.Context, string, []string, io.Reader, io.Writer, io.Writer) int { panic("bug") },
		"hang": func(context.Context, string, []string, io.Reader, io.Writer, io.Writer) int {
			<-t.Context().Done()
			return 0
		},
	}}
}

// upper prints its input, or the file it is given, in upper case.
func upper(_ context.Context, dir string, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	data, err := io.ReadAll(stdin)
	if len(args) > 0 && filepath.IsAbs(args[0]) {
		data, err = os.ReadFile(args[0])
	} else if len(args) > 0 {
		data, err = os.ReadFile(filepath.Join(dir, args[0]))
	}
	if err != nil {
		fmt.Fprintln(stderr, "cannot read", args[0])
		return 3
	}
	fmt.Fprint(stdout, strings.ToUpper(string(data)))
	return 0
}

// copyFile takes FROM --to=TO, both absolute.
func copyFile(_ context.Context, _ string, args []string, _ io.Reader, _, stderr io.Writer) int {
	data, err := os.ReadFile(args[0])
	if err := errors.Join(err, os.WriteFile(strings.TrimPrefix(args[1], "--to="), data, 0o666)); err != nil {
		fmt.Fprintln(stderr, err)
		return 1
	}
	return 0
}

func TestFolder(t *testing.T) { Test(t, "testdata/suite", testConfig(t)) }

// enterFolder makes a folder with files the working one.
func enterFolder(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
}

func runMain(t *testing.T, config Config, args string, wantStatus int, want ...string) string {
	t.Helper()
	var out strings.Builder
	if status := Main(t.Context(), config, strings.Fields(args), &out, &out); status != wantStatus {
		t.Errorf("%s: exit status %d, want %d\n%s", args, status, wantStatus, &out)
	}
	for _, text := range want {
		if !strings.Contains(out.String(), text) {
			t.Errorf("%s: no %q in:\n%s", args, text, &out)
		}
	}
	return out.String()
}

func TestStatuses(t *testing.T) {
	for _, c := range []struct {
		text, code string
		exit       int
	}{
		{"RUN: true\nREQUIRES: on, !off\nUNSUPPORTED: off\nXFAIL: off", "PASS", 0},
		{"\xff\xfeR\x00U\x00N\x00:\x00:\x00\r\x00\n\x00", "PASS", 0},
		{"RUN: true\nRUN: false\nRUN: true", "FAIL", 1},
		{"RUN: upper absent | upper", "FAIL", 1},
		{"RUN: cd . | upper", "FAIL", 1},
		{"RUN: not not", "FAIL", 1},
		{"RUN: not upper", "FAIL", 1},
		{"RUN: not crash", "FAIL", 1},
		{"RUN: false\nXFAIL: *", "XFAIL", 0},
		{"RUN: true\nXFAIL: off, on", "XPASS", 1},
		{"RUN: false\nREQUIRES: on, off", "UNSUPPORTED", 0},
		{"RUN: false\nUNSUPPORTED: off, on", "UNSUPPORTED", 0},
		{"no commands", "UNRESOLVED", 1},
		{"RUN: echo 'a\nXFAIL: *", "UNRESOLVED", 1},
	} {
		enterFolder(t, map[string]string{"a.mlir": c.text})
		if out := runMain(t, testConfig(t), "-v .", c.exit); !strings.HasPrefix(out, c.code+": a.mlir (1 of 1)\n") {
			t.Errorf("%q: want %s, got:\n%s", c.text, c.code, out)
		}
	}
}

func TestASummaryThatIsNotWrittenIsAnError(t *testing.T) {
	reader, closed := io.Pipe()
	_ = reader.Close()
	var stderr strings.Builder
	status := Main(t.Context(), testConfig(t), []string{"testdata/suite"}, closed, &stderr)
	if status != 2 || !strings.Contains(stderr.String(), io.ErrClosedPipe.Error()) {
		t.Errorf("exit status %d and %q", status, &stderr)
	}
}

func TestTimeout(t *testing.T) {
	enterFolder(t, map[string]string{"a.mlir": "RUN: not hang | upper\nXFAIL: *", "b.mlir": "RUN: while :; do :; done"})
	config := testConfig(t)
	config.Timeout = 50 * time.Millisecond
	runMain(t, config, ".", 1, "TIMEOUT: a.mlir", "TIMEOUT: b.mlir", "Timed Out: 2")
}

func TestLongAndBinaryOutput(t *testing.T) {
	var log transcript
	fmt.Fprint(&log, "\x03\x02\x00\n\x00error\r\n")
	log.note("next")
	fmt.Fprint(&log, strings.Repeat("a", 3*maxOutput), strings.Repeat("b", maxOutput))
	want := "# 5 bytes of long or binary output left out\n  error\n# next\n" +
		"# 196608 bytes of long or binary output left out\n  " + strings.Repeat("b", maxOutput) + "\n"
	if got := log.String(); got != want {
		t.Errorf("got %.200q", got)
	}
}

func TestPathsStayText(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows allows few such names")
	}
	enterFolder(t, map[string]string{"it's \"$HOME\" `x`/\\ * {a,b} %t;.mlir": `
		RUN: upper %s > %t && upper "%s" >> "%t" && upper '%s' >> '%t'
		RUN: copy=%t; upper %S/*.mlir >> "$copy"
		RUN: FileCheck %s --input-file=%t --check-prefix=c
		c-COUNT-4: PAYLOAD`})
	runMain(t, testConfig(t), "-v .", 0, "Passed: 1")
}

func TestPrograms(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("sh is not installed")
	}
	enterFolder(t, map[string]string{"a.mlir": `
		RUN: export WORD=seen
		RUN: upper -c 'echo $WORD' | FileCheck %s
		RUN: not upper -c 'exit 3' && not --crash sh -c 'kill -9 $$' && not not sh -c 'kill -9 $$'
		RUN: umask 027 && ulimit -n 99
		RUN: env -u WORD A=b sh -c 'test "$WORD$A $(umask) $(ulimit -n)" = "b 0027 99"'
		CHECK: seen`})
	runMain(t, testConfig(t), "-v --tool upper=sh .", 0)
	runMain(t, testConfig(t), "--tool upper=no-such-program .", 2, "no-such-program")
}

func TestSelectionAndOutput(t *testing.T) {
	enterFolder(t, map[string]string{
		"a.mlir":         "RUN: echo a | FileCheck %s\nCHECK: a\nCHEKC: b",
		"b.spvasm":       "\nRUN: printf 'PASS: <\\033>'; exit 4",
		"c.mlir":         "RUN: false\nREQUIRES: extra",
		"empty/note.txt": "RUN: true",
		".hidden/d.mlir": "RUN: false",
	})
	var none Config
	runMain(t, none, "-v -j2 . a.mlir --xunit-xml-output=out.xml", 1,
		"PASS: a.mlir (1 of 3)\n", "a.mlir:3:1: warning: this line checks nothing",
		"FAIL: b.spvasm (2 of 3)\n# RUN at line 2: printf 'PASS: <\\033>'; exit 4\n  PASS: <\\x1b>\n# error: exit status 4\n",
		"Failed Tests (1):\n  b.spvasm\n", "Total Tests: 3\n  Unsupported: 1\n  Passed: 1\n  Failed: 1\n")
	if out := runMain(t, none, "-s .", 1, "FAIL: b.spvasm"); strings.Contains(out, "PASS") {
		t.Errorf("-s shows passes or output:\n%s", out)
	}
	runMain(t, none, "--filter ^C --feature extra .", 1, "FAIL: c.mlir (1 of 1)")
	runMain(t, none, "--num-shards 2 --run-shard 1 .", 0, "a.mlir (1 of 2)", "c.mlir (2 of 2)")
	runMain(t, none, "--num-shards 2 --run-shard 2 .", 1, "b.spvasm (1 of 1)")
	runMain(t, none, "--num-shards 2 --run-shard 3 .", 2)
	runMain(t, none, "empty/note.txt", 0)
	runMain(t, none, "empty", 2, "no .mlir or .spvasm file in empty")
	runMain(t, none, "--filter zzz .", 2, "no test matches")

	var report struct {
		Suite xunitSuite `xml:"testsuite"`
	}
	data, err := os.ReadFile("out.xml")
	if err := errors.Join(err, xml.Unmarshal(data, &report)); err != nil {
		t.Fatal(err)
	}
	if s := report.Suite; len(s.Cases) != 3 || s.Failures != 1 || s.Skipped != 1 || s.Cases[0].Failure != nil ||
		s.Cases[1].Name != "b.spvasm" || !strings.Contains(s.Cases[1].Failure.Log, "<\\x1b>") || s.Cases[2].Skipped == nil {
		t.Errorf("wrong report:\n%s", data)
	}
}
