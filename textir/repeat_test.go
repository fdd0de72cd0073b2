package textir_test

import (
	"strings"
	"testing"

	"github.com/spvir/spvir/textir"
)

func inFunction(body string) string {
	return "func.func @f(%arg0: f32, %arg1: f32, %arg2: i32, %arg3: vector<2xf32>) {\n" + body + "\n  return\n}\n"
}

// In each body a later line looks like an earlier one, which the reader and the printer remember.
func TestLinesThatLookAlike(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"other operands": {text: `  %0 = spirv.FSub %arg0, %arg0 : f32
  %1 = spirv.FSub %arg1, %0 : f32
  %2 = spirv.FSub %1, %arg0 : f32
  %3 = spirv.FSub %arg0, %arg1 {no_contraction} : f32`},
		"operands out of order": {text: `  %0 = spirv.VectorInsertDynamic %arg0, %arg3[%arg2] : vector<2xf32>, i32
  %1 = spirv.VectorInsertDynamic %arg1, %0[%arg2] : vector<2xf32>, i32
  %2 = spirv.VectorInsertDynamic %arg0, %1[%arg2] : vector<2xf32>, i32`},
		"a name in a string": {text: `  %0 = spirv.FNegate %arg0 {a.b = "%one"} : f32
  %1 = spirv.FNegate %arg1 {a.b = "%two"} : f32
  %2 = spirv.FNegate %1 {a.b = "%three"} : f32`},
		"result numbers": {text: `  %0:2 = builtin.unrealized_conversion_cast %arg0 : f32 to f32, f32
  %1 = spirv.FNegate %0#1 : f32
  %2 = spirv.FNegate %0#1 : f32
  %3 = spirv.FNegate %0#0 : f32`},
		"a comment that looks like a location": {
			text: "spirv.EmitVertex //\nspirv.EmitVertex // loc(\"a\") spirv.EndPrimitive loc(\"b\")\nspirv.EmitVertex // loc(see above)",
			want: "  spirv.EmitVertex\n  spirv.EmitVertex\n  spirv.EmitVertex",
		},
		"an op that goes on": {
			text: "%0 = spirv.GL.Sqrt %arg0 : f32\nspirv.EmitVertex\n%1 = spirv.GL.Sqrt %0 : f32\n{a.b}\nspirv.EmitVertex\n{a.c}",
			want: "  %0 = spirv.GL.Sqrt %arg0 : f32\n  spirv.EmitVertex\n  %1 = spirv.GL.Sqrt %0 : f32 {a.b}\n  spirv.EmitVertex {a.c}",
		},
		"an operand on the next line": {
			text: "spirv.mlir.selection {\nspirv.Branch ^a\n^a:\nspirv.mlir.merge\n}\n" +
				"%0 = spirv.mlir.selection -> f32 {\nspirv.Branch ^a\n^a:\nspirv.mlir.merge\n%arg1 : f32\n}",
			want: `  spirv.mlir.selection {
    spirv.Branch ^bb1
  ^bb1:  // pred: ^bb0
    spirv.mlir.merge
  }
  %0 = spirv.mlir.selection -> f32 {
    spirv.Branch ^bb1
  ^bb1:  // pred: ^bb0
    spirv.mlir.merge %arg1 : f32
  }`,
		},
	} {
		if c.want == "" {
			c.want = c.text
		}
		m, err := readWith(textir.ReadOptions{NoImplicitModule: true}, inFunction(c.text))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := printWith(t, textir.PrintOptions{}, m); got != inFunction(c.want) {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
}

func TestARememberedLineHasItsOwnPlace(t *testing.T) {
	const first = "%0 = spirv.FNegate %arg0 : f32 loc(\"a\":1:2)\n%1 = spirv.FNegate %arg1 : f32 loc(\"b\":3:4)\n"
	got := printWith(t, textir.PrintOptions{DebugInfo: true, LocalScope: true},
		mustRead(t, inFunction(first+"%2 = spirv.FNegate %0 : f32\nspirv.EmitVertex")))
	for _, want := range []string{`%arg0 : f32 loc("a":1:2)`, `%arg1 : f32 loc("b":3:4)`, `%0 : f32 loc("in.mlir":4:6)`} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in\n%s", want, got)
		}
	}
	_, err := readWith(textir.ReadOptions{}, inFunction(first+"%2 = spirv.FNegate %arg2 : f32\nspirv.EmitVertex"))
	if want := "in.mlir:4:20: error: use of value '%arg2' expects different type"; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}
