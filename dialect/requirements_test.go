package dialect_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir"
)

// shaderOf returns a module whose body starts on line 2.
func shaderOf(tb testing.TB, body string) (*ir.Module, *ir.Op) {
	tb.Helper()
	m, err := textir.Read("shader.mlir", []byte("spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {\n"+body+"}"))
	if err != nil {
		tb.Fatal(err)
	}
	for op := range m.Root.Walk() {
		if op.Opcode() == dialect.OpModule {
			return m, op
		}
	}
	tb.Fatal("no spirv.module")
	return nil, nil
}

func TestRequirementWarningsAreTheFirstOnesUpToTheCap(t *testing.T) {
	var body strings.Builder
	var want, got []int
	for i := range 2 * limit.Errors {
		fmt.Fprintf(&body, `spirv.func @f%d(%%c: i1) "None" { spirv.BranchConditional %%c, ^a, ^b ^a: spirv.Return ^b: spirv.Return }`+"\n", i)
		want = append(want, i+2)
	}
	for _, warning := range dialect.CheckRequirements(shaderOf(t, body.String())) {
		if warning.Severity != diag.Warning || !warning.BeyondMLIR {
			t.Errorf("%v is not a warning beyond MLIR's", warning)
		}
		got = append(got, warning.Position().Line)
	}
	if want = want[:limit.Errors]; !slices.Equal(got, want) {
		t.Errorf("warnings on lines %v, want %v", got, want)
	}
}

func BenchmarkCheckRequirements(b *testing.B) {
	const functions, steps = 200, 250 // of four ops each
	var body strings.Builder
	for f := range functions {
		fmt.Fprintf(&body, "spirv.func @f%d(%%x0: f32, %%p: !spirv.ptr<f32, Function>) \"None\" {\n", f)
		for i := range steps {
			fmt.Fprintf(&body, "%%c%[1]d = spirv.Constant %[3]d.5 : f32\n%%s%[1]d = spirv.GL.Sin %%x%[1]d : f32\n"+
				"%%x%[2]d = spirv.FAdd %%s%[1]d, %%c%[1]d : f32\nspirv.Store \"Function\" %%p, %%x%[2]d : f32\n", i, i+1, f*steps+i)
		}
		body.WriteString("spirv.Return\n}\n")
	}
	m, module := shaderOf(b, body.String())
	for b.Loop() {
		if warnings := dialect.CheckRequirements(m, module); len(warnings) > 0 {
			b.Fatal(warnings)
		}
	}
}
