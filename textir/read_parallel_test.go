package textir_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir"
)

// longFunction has values and labels that are mentioned far from where they are defined.
func longFunction(steps int) string {
	var text strings.Builder
	text.WriteString("spirv.func @f(%c: i1, %v0: i32) \"None\" {\n  spirv.Branch ^b0\n")
	for i := range steps {
		fmt.Fprintf(&text, `^b%[1]d:
  %%v%[2]d = spirv.IAdd %%v%[1]d, %%v%[3]d : i32
  spirv.mlir.selection {
    %%inner = spirv.IMul %%v%[2]d, %%v0 : i32
    spirv.Branch ^merge
  ^merge:
    spirv.mlir.merge
  }
  // step %[1]d;
  spirv.Switch %%v%[2]d : i32, [
    default: ^b%[2]d,
    1: ^b%[3]d,
    2: ^exit(%%v%[1]d : i32),
    3: ^b%[4]d
  ]
`, i, i+1, i/2, steps)
	}
	fmt.Fprintf(&text, "^b%d:\n  spirv.Return\n^exit(%%last: i32):\n  spirv.Return\n}\n", steps)
	return text.String()
}

// listOrders spells the order of the lists of uses and references, which passes can observe.
func listOrders(out *strings.Builder, op *ir.Op) {
	for _, result := range op.Results() {
		for use := range result.Uses() {
			fmt.Fprint(out, use.Op().Pos().Offset(), " ")
		}
	}
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			for edge := range block.References() {
				fmt.Fprint(out, edge.Op().Pos().Offset(), " ")
			}
			for inner := range block.Ops() {
				listOrders(out, inner)
			}
		}
	}
}

func TestDividingAFunctionChangesNothing(t *testing.T) {
	useFourCores(t)
	whole := longFunction(1200)
	outcome := func(text string, sequential bool) string {
		m, err := readWith(textir.ReadOptions{Sequential: sequential}, text)
		if err != nil {
			return err.Error()
		}
		var out strings.Builder
		listOrders(&out, m.Root)
		return printWith(t, textir.PrintOptions{}, m) + out.String()
	}
	for _, c := range []struct {
		edits []string
		want  string
	}{
		{nil, "^bb1201"},
		{[]string{"step 300;", "{", "step 700;", "} }"}, "^bb1201"},
		{[]string{"// step 1000;", "%v3 = spirv.Undef : i32"}, "redefinition of SSA value '%v3'"},
		{[]string{"// step 200;", "%inner = spirv.Undef : i32"}, "redefinition of SSA value '%inner'"},
		{[]string{"%inner = spirv.IMul %v1100,", "%v5 = spirv.IMul %v1100,"}, "redefinition of SSA value '%v5'"},
		{[]string{"// step 1000;", "spirv.Return\n^b7:"}, "redefinition of block '^b7'"},
		{[]string{"// step 1000;", "%wrong = spirv.Not %v2 : i8"}, "expects different type"},
		{[]string{"// step 200;", "%early = spirv.Not %v1100 : i32"}, "does not dominate"},
		{[]string{"// step 900;", "%lost = spirv.Not %none : i32"}, "undeclared SSA value"},
		{[]string{"default: ^b900,", "default: ^none,"}, "undefined block"},
	} {
		text := strings.NewReplacer(c.edits...).Replace(whole)
		want := outcome(text, true)
		if !strings.Contains(want, c.want) {
			t.Errorf("%q: got %.200s, want %s", c.edits, want, c.want)
		}
		if got := outcome(text, false); got != want {
			t.Errorf("%q: in parallel got %.200s, want %.200s", c.edits, got, want)
		}
	}
}
