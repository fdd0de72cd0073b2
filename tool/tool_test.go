package tool

import (
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func moduleNamed(function string) string {
	return "spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {\n" +
		"  spirv.func @" + function + "() \"None\" {\n    spirv.Return\n  }\n}\n"
}

// A workspace is a folder to run commands in.
type workspace struct {
	*testing.T
	dir string
}

func newWorkspace(t *testing.T, files map[string]string) workspace {
	w := workspace{t, t.TempDir()}
	for name, content := range files {
		path := filepath.Join(w.dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return w
}

func (w workspace) read(name string) string {
	content, _ := os.ReadFile(filepath.Join(w.dir, name))
	return string(content)
}

// run runs a command line, checks its status and a part of its messages, and returns its output.
func (w workspace) run(line, stdin string, status int, message string) string {
	w.Helper()
	var stdout, stderr strings.Builder
	args := strings.Fields(line)
	got := Standard()[args[0]](w.Context(), w.dir, args[1:], strings.NewReader(stdin), &stdout, &stderr)
	if got != status || !strings.Contains(stderr.String(), message) || message == "" && stderr.Len() > 0 {
		w.Errorf("%s: status %d, want %d and %q in\n%s", line, got, status, message, &stderr)
	}
	return stdout.String()
}

func (w workspace) equal(got, want string) {
	w.Helper()
	if got != want {
		w.Errorf("got\n%q\nwant\n%q", got, want)
	}
}

func TestAFailedRunLeavesTheOutputAsItWas(t *testing.T) {
	half := moduleNamed("fine") + "// -----\nbroken"
	w := newWorkspace(t, map[string]string{"half.mlir": half, "whole.mlir": "// gone\n" + moduleNamed("kept")})
	w.run("spv-opt --split-input-file half.mlir -o half.mlir", "", 1, "half.mlir:7:1: error:")
	w.equal(w.read("half.mlir"), half)
	w.run("spv-opt -no-implicit-module whole.mlir -o whole.mlir", "", 0, "")
	w.equal(w.read("whole.mlir"), moduleNamed("kept")+"\n")
	if entries, _ := os.ReadDir(w.dir); len(entries) != 2 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	w, text := newWorkspace(t, nil), "// größe\n"+moduleNamed("saved")
	binary := w.run("spv-translate --serialize", text, 0, "")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for _, variant := range []string{strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r"), "\uFEFF" + text, utf16, strings.TrimSpace(text)} {
		w.equal(w.run("spv-translate --serialize", variant, 0, ""), binary)
		w.equal(w.run("spv-opt --no-implicit-module", variant, 0, ""), moduleNamed("saved")+"\n")
	}
}

func TestTheWrongKindOfFile(t *testing.T) {
	w := newWorkspace(t, nil)
	binary := w.run("spv-translate --serialize", moduleNamed("f"), 0, "")
	w.run("spv-translate --serialize", binary, 1, "use --deserialize")
	w.run("spv-translate --deserialize", moduleNamed("f"), 1, "--serialize")
}

func TestAWrapperIsRefusedOnlyAsInMLIR(t *testing.T) {
	w := newWorkspace(t, nil)
	wrapped := w.run("spv-opt", moduleNamed("inner"), 0, "")
	w.equal(w.run("spv-translate --roundtrip", wrapped, 0, ""), moduleNamed("inner"))
	w.run("spv-translate --no-implicit-module --serialize", wrapped, 1, "expected a 'spirv.module' op, got 'builtin.module'")
}

func TestOptTakesAndGivesBinaries(t *testing.T) {
	w := newWorkspace(t, map[string]string{"a.mlir": moduleNamed("secret")})
	w.run("spv-opt a.mlir -o a.spv", "", 0, "")
	w.run("spv-opt --strip-debuginfo a.spv -o b.spv", "", 0, "")
	w.equal(w.run("spv-translate --deserialize a.spv", "", 0, ""), moduleNamed("secret"))
	w.equal(w.run("spv-translate --deserialize b.spv", "", 0, ""), moduleNamed("spirv_fn_0"))
}

func TestAMarkerInsideAStringDoesNotSplit(t *testing.T) {
	w, text := newWorkspace(t, nil), moduleNamed(`"a // ----- b"`)
	w.equal(w.run("spv-opt --no-implicit-module --split-input-file", text+"// -----\n"+text, 0, ""), text+"\n// -----\n"+text+"\n")
}

func TestFolders(t *testing.T) {
	w := newWorkspace(t, map[string]string{
		"in/a.mlir": moduleNamed("a"), "in/deep/b.mlir": moduleNamed("b"), "in/bad.mlir": "?", "in/notes.txt": "?",
		"other/a.mlir": moduleNamed("other")})
	w.run("spv-translate --serialize in --out-dir bin", "", 1, "2 translated, 1 failed")
	w.run("spv-translate --deserialize bin --out-dir text", "", 0, "2 translated, 0 failed")
	w.equal(w.read("text/a.mlir")+w.read("text/deep/b.mlir"), moduleNamed("a")+moduleNamed("b"))
	w.run("spv-translate --serialize in other --out-dir clash", "", 1, "would both be written to")
	w.equal(w.read("clash/a.spv"), "")
	w.run("spv-translate --deserialize in --out-dir none", "", 1, "found no .spv or .spvasm file")
}

type failingWriter struct{ err error }

func (w failingWriter) Write([]byte) (int, error) { return 0, w.err }

func TestOutputThatFails(t *testing.T) {
	for cause, want := range map[error]string{syscall.EPIPE: "", syscall.ENOSPC: "spv-opt: error: " + syscall.ENOSPC.Error() + "\n"} {
		var stderr strings.Builder
		status := Opt()(t.Context(), "", nil, strings.NewReader(moduleNamed("f")), failingWriter{cause}, &stderr)
		if status == 0 || stderr.String() != want {
			t.Errorf("%v: status %d and %q", cause, status, &stderr)
		}
	}
}

func TestHelpVersionAndCompletion(t *testing.T) {
	w := newWorkspace(t, nil)
	for line, want := range map[string]string{
		"spv-opt --help":                 "Examples:\n  spv-opt shader.mlir",
		"spv-translate -help":            "Examples:\n  spv-translate --deserialize",
		"spv-opt --version":              "SPIR-V grammar 1.6 revision 7",
		"spv-opt completion bash":        "bash completion V2 for spv-opt",
		"spv-opt __completeNoDesc --can": "--canonicalize\n",
	} {
		args := strings.Fields(line)
		var stdout strings.Builder
		if Standard()[args[0]](t.Context(), "", args[1:], nil, &stdout, io.Discard); !strings.Contains(stdout.String(), want) {
			t.Errorf("%s printed\n%s", line, &stdout)
		}
	}
	w.run("spv-opt --canonicalise", "", 1, "did you mean '--canonicalize'?")
	w.run("spv-opt --strip-debug", "", 1, "did you mean '--strip-debuginfo'?")
	w.run("spv-opt --mlir-print", "", 1, "unknown flag --mlir-print\n")
}

// Every module has names and types of its own, so any that outlived it would add up.
func TestManyModulesSideBySideLeaveNothingBehind(t *testing.T) {
	w := newWorkspace(t, nil)
	heapAfter := func(round string) int {
		var wait sync.WaitGroup
		for _, worker := range []string{"a", "b", "c", "d"} {
			wait.Go(func() {
				for i := range 50 {
					name := round + worker + strings.Repeat("x", 20_000+i)
					text := strings.Replace(moduleNamed(name), "()", "(%arg0: !spirv.struct<"+name[:i+5]+", (f32)>)", 1)
					w.equal(w.run("spv-translate --roundtrip", text, 0, ""), text)
				}
			})
		}
		wait.Wait()
		runtime.GC()
		runtime.GC() // empties the pools
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		return int(memory.HeapAlloc)
	}
	if first, second := heapAfter("p"), heapAfter("q"); second-first > 1<<20 {
		t.Errorf("the heap grew from %d to %d bytes", first, second)
	}
}

func TestViewCFGKeepsNamesAsText(t *testing.T) {
	dot := newWorkspace(t, nil).run("spv-opt --view-cfg", moduleNamed(`"a\"]\\N\0A&lt;"`), 0, "")
	if want := `label="@a\"]\\N\\n&amp;lt;"`; !strings.Contains(dot, want) {
		t.Errorf("no %s in\n%s", want, dot)
	}
}
