package textir_test

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/metrics"
	"strings"
	"testing"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir"
)

func readWith(options textir.ReadOptions, text string) (*ir.Module, error) {
	return options.Read(diag.TextSource("in.mlir", text), 0, len(text))
}

func mustRead(t testing.TB, text string) *ir.Module {
	t.Helper()
	m, err := textir.Read("in.mlir", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func printWith(t testing.TB, options textir.PrintOptions, m *ir.Module) string {
	t.Helper()
	var out strings.Builder
	if err := options.Print(&out, m); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// library returns a module of distinct functions, as it is printed.
func library(functions, steps int) string {
	var text strings.Builder
	text.WriteString("spirv.module Logical GLSL450 {\n")
	for f := range functions {
		fmt.Fprintf(&text, "  spirv.func @f%d(%%arg0: !spirv.ptr<i32, Function>) \"None\" {\n", f)
		for i := range steps {
			fmt.Fprintf(&text, "    %%cst%[1]d_i32 = spirv.Constant %[1]d : i32\n"+
				"    %%%[2]d = spirv.Load \"Function\" %%arg0 : i32\n"+
				"    %%%[3]d = spirv.IMul %%%[2]d, %%cst%[1]d_i32 : i32\n"+
				"    spirv.Store \"Function\" %%arg0, %%%[3]d : i32\n", f+i, 2*i, 2*i+1)
		}
		text.WriteString("    spirv.Return\n  }\n")
	}
	return text.String() + "}\n"
}

func useFourCores(t *testing.T) {
	before := runtime.GOMAXPROCS(4)
	t.Cleanup(func() { runtime.GOMAXPROCS(before) })
}

func TestCoresChangeNeitherResultNorError(t *testing.T) {
	useFourCores(t)
	whole := library(300, 15)
	outcome := func(text string, sequential bool) string {
		m, err := readWith(textir.ReadOptions{Sequential: sequential}, text)
		if err != nil {
			return err.Error()
		}
		return printWith(t, textir.PrintOptions{Sequential: sequential, Generic: true, DebugInfo: true}, m)
	}
	before := func(function, text string) []string {
		return []string{"spirv.func @" + function + "(", text + "\nspirv.func @" + function + "("}
	}
	for _, c := range []struct {
		edits []string
		want  string
	}{
		{append(before("f120", "spirv.First"), before("f280", "spirv.Second")...), "'spirv.First' is unknown"},
		{before("f150", "}\nspirv.module @second Logical Simple {"), `sym_name = "second"`},
		{before("f150", "%0 = spirv.Undef : i8"), "redefinition of SSA value '%0'"},
		{append(before("f100", "spirv.mlir.type : !spirv.struct<S, (i8)>"), before("f290", "spirv.mlir.type : !spirv.struct<S, (f16)>")...), "in.mlir:18273:"},
	} {
		text := strings.NewReplacer(c.edits...).Replace(whole)
		want := outcome(text, true)
		if !strings.Contains(want, c.want) {
			t.Errorf("got %.200s, want %s", want, c.want)
		}
		if got := outcome(text, false); got != want {
			t.Errorf("in parallel got %.200s, want %.200s", got, want)
		}
	}
}

func TestRoot(t *testing.T) {
	const one = "spirv.module Logical GLSL450 {}\n"
	if name := mustRead(t, one).Root.Name(); name != "spirv.module" {
		t.Errorf("the root of one op is %s", name)
	}
	if name := mustRead(t, one+one).Root.Name(); name != "builtin.module" {
		t.Errorf("the root of two ops is %s", name)
	}
	_, err := readWith(textir.ReadOptions{NoImplicitModule: true}, one+one)
	if want := "in.mlir:2:1: error: source must contain a single top-level operation, found: 2"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestRegionsNestUpToTheLimit(t *testing.T) {
	nest := func(depth int) []byte { return []byte(strings.Repeat("module {", depth) + strings.Repeat("}", depth)) }
	if _, err := textir.Read("in.mlir", nest(limit.RegionNesting)); err != nil {
		t.Error(err)
	}
	if _, err := textir.Read("in.mlir", nest(limit.RegionNesting+1)); err == nil || !strings.Contains(err.Error(), "limit of 4096") {
		t.Errorf("got %v", err)
	}
}

func TestErrorsInOldTextPointAtTheOriginal(t *testing.T) {
	for text, culprit := range map[string]string{
		"func @f(%s: !spv.struct<!spv.array<2 x i8 [1]>>) { %0 = spv.Not %none : i8 return }":                    "%none",
		"func @f(%s: !spv.struct<!spv.array<2 x i8>>) { %0 = spv.CompositeExtract %s[7 : i32] : i8 }":            "spv.Comp",
		"func @f(%s: !spv.struct<f32>, %x: f32) { %0 = spv.undef : !spv.struct<> %1 = spv.Not %x : f32 return }": "spv.Not",
	} {
		_, err := textir.Read("in.mlir", []byte(text))
		d, ok := errors.AsType[*diag.Diagnostic](err)
		if !ok || d.Source.Text() != text || d.Pos.Offset() != strings.Index(text, culprit) {
			t.Errorf("%s: got %v, want an error at %s", text, err, culprit)
		}
	}
}

// Every op, with nothing that it needs, must get as far as a message or a module.
func TestBareOpsAreHandled(t *testing.T) {
	for row := range opdef.Rows() {
		for _, op := range []string{row.Name, `"` + row.Name + `"() : () -> ()`} {
			_, err := textir.Read("in.mlir", []byte("func.func @f() {\n"+op+"\n}"))
			if err != nil && (diag.ListOf(err) == nil || strings.Contains(err.Error(), "is unknown")) {
				t.Errorf("%s: %v", op, err)
			}
		}
	}
}

func BenchmarkRead(b *testing.B) {
	text := library(500, 50)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if _, err := readWith(textir.ReadOptions{}, text); err != nil {
			b.Fatal(err)
		}
	}
}

func TestLongListsOfNumbers(t *testing.T) {
	list := func(last string) string {
		var text strings.Builder
		for i := range 100 {
			fmt.Fprintf(&text, "%.6e : f32, ", float64(i-50)/4)
		}
		return "{a.b = [" + text.String() + last + "]}"
	}
	for _, last := range []string{"1.500000e+00 : f32", "0x7FC00000 : f32", "1.500000e+00 : f16", "7 : i32", "@a", "[1 : i8]", "[[2 : i8], [[[[3 : i8]]]], [@b, unit]]"} {
		got := printWith(t, textir.PrintOptions{}, mustRead(t, "module attributes "+list(last)+" {}"))
		if !strings.Contains(got, list(last)) {
			t.Errorf("with %s got %s", last, got)
		}
	}
	_, err := textir.Read("in.mlir", []byte("module attributes "+list("7 : f32")+" {}"))
	if err == nil || !strings.Contains(err.Error(), "unexpected decimal integer literal") {
		t.Errorf("got %v", err)
	}
}

func TestSequentialStartsNoGoroutine(t *testing.T) {
	useFourCores(t)
	runtime.GC() // which starts the collector's own
	text, created := library(300, 15), []metrics.Sample{{Name: "/sched/goroutines-created:goroutines"}}
	for _, sequential := range []bool{true, false} {
		metrics.Read(created)
		before := created[0].Value.Uint64()
		m, err := readWith(textir.ReadOptions{Sequential: sequential}, text)
		if err != nil {
			t.Fatal(err)
		}
		printWith(t, textir.PrintOptions{Sequential: sequential}, m)
		if metrics.Read(created); (created[0].Value.Uint64() == before) != sequential {
			t.Errorf("Sequential is %v, and %d started", sequential, created[0].Value.Uint64()-before)
		}
	}
}
