package test

import (
	"bytes"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes"
	"github.com/spvir/spvir/spvbin"
	"github.com/spvir/spvir/textir"
)

// TestMain fixes rapid's seed; -rapid.seed and -rapid.checks explore further.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "22")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

// fataler is what *testing.T and *rapid.T have in common.
type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

func mustRead(t fataler, text string) *ir.Module {
	t.Helper()
	m, err := textir.Read("program.mlir", []byte(text))
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return m
}

func mustPrint(t fataler, m *ir.Module) string {
	t.Helper()
	var text strings.Builder
	if err := textir.Print(&text, m); err != nil {
		t.Fatalf("%v", err)
	}
	return text.String()
}

func mustEncode(t fataler, m *ir.Module) []byte {
	t.Helper()
	binary, err := spvbin.EncodeOptions{Strict: true}.Encode(m)
	if err != nil {
		t.Fatalf("%v\n%s", err, mustPrint(t, m))
	}
	return binary
}

func mustDecode(t fataler, binary []byte) *ir.Module {
	t.Helper()
	m, err := spvbin.Decode("program.spv", binary)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return m
}

// validator returns a function that has spirv-val judge a binary, if it is installed.
func validator(t *testing.T) func(t fataler, binary []byte) {
	path := filepath.Join(t.TempDir(), "module.spv")
	program, missing := exec.LookPath("spirv-val")
	return func(t fataler, binary []byte) {
		t.Helper()
		if missing != nil {
			return
		}
		if err := os.WriteFile(path, binary, 0o666); err != nil {
			t.Fatalf("%v", err)
		}
		if complaint, err := exec.Command(program, path).CombinedOutput(); err != nil {
			t.Fatalf("spirv-val: %s\n%s", complaint, mustPrint(t, mustDecode(t, binary)))
		}
	}
}

func TestRoundTripsAreIdentities(t *testing.T) {
	t.Parallel()
	validate := validator(t)
	rapid.Check(t, func(t *rapid.T) {
		original := mustEncode(t, mustRead(t, drawProgram(t)))
		text := mustPrint(t, mustDecode(t, original))
		if again := mustPrint(t, mustRead(t, text)); again != text {
			t.Fatalf("reading and printing changes\n%s\nto\n%s", text, again)
		}
		binary := mustEncode(t, mustRead(t, text))
		validate(t, binary)
		if want, got := results(original), results(binary); got != want {
			t.Fatalf("results change from %v to %v through\n%s", want, got, text)
		}
		m := mustDecode(t, binary)
		if again := mustPrint(t, m); again != text {
			t.Fatalf("a round trip changes\n%s\nto\n%s", text, again)
		}
		if !bytes.Equal(mustEncode(t, m), binary) {
			t.Fatalf("a round trip changes the binary of\n%s", text)
		}
	})
}

func TestPassesKeepResults(t *testing.T) {
	t.Parallel()
	validate := validator(t)
	names := rapid.SampledFrom([]string{
		"canonicalize", "inline", "cse", "spirv-normalize", "symbol-dce", "remove-dead-values", "strip-debuginfo", "spirv-update-vce"})
	rapid.Check(t, func(t *rapid.T) {
		original := mustEncode(t, mustRead(t, drawProgram(t)))
		m, err := spvbin.DecodeOptions{Flat: rapid.Bool().Draw(t, "flat")}.Decode("program.spv", original)
		if err != nil {
			t.Fatalf("%v", err)
		}
		before := mustPrint(t, m)
		for _, name := range rapid.SliceOfN(names, 1, 4).Draw(t, "passes") {
			if err := passes.Run(m, passes.Lookup(name)); err != nil {
				t.Fatalf("--%s: %v\n%s", name, err, before)
			}
		}
		binary := mustEncode(t, mustRead(t, mustPrint(t, m)))
		validate(t, binary)
		if want, got := results(original), results(binary); got != want {
			t.Fatalf("results change from %v to %v between\n%s\nand\n%s", want, got, before, mustPrint(t, m))
		}
	})
}
