package verify_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/verify"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir"
)

// Each fault here looks like
// thousands of valid ops before it but for one thing.
func TestFaultsLateInALongFunction(t *testing.T) {
	const pointer = "!spirv.ptr<!spirv.struct<(f32, i32)>, Private>"
	chain := func(index string) string {
		return fmt.Sprintf(`"spirv.AccessChain"(%%p, %%%s) : (%s, i32) -> !spirv.ptr<f32, Private>`, index, pointer)
	}
	valid := `"spirv.FAdd"(%x, %x) : (f32, f32) -> f32` + "\n" + `"spirv.Constant"() {value = 1 : i32} : () -> i32` + "\n" + chain("zero") + "\n"
	faulty := []string{
		`"spirv.FAdd"(%x, %zero) : (f32, i32) -> f32`,
		`"spirv.FAdd"(%x, %x) : (f32, f32) -> f64`,
		`"spirv.FAdd"(%x, %x) {spirv.odd} : (f32, f32) -> f32`,
		`"spirv.FAdd"(%x) : (f32) -> f32`,
		`"spirv.Constant"() {value = 1 : i32} : () -> f32`,
		chain("one"),
		`"spirv.FAdd"(%x, %late) : (f32, f32) -> f32`,
	}
	start := `spirv.func @f(%x: f32, %p: ` + pointer + `) "None" {` + "\n%zero = spirv.Constant 0 : i32\n%one = spirv.Constant 1 : i32\n" +
		strings.Repeat(valid, 2000)
	_, err := textir.Read("long.mlir", []byte(start+strings.Join(faulty, "\n")+"\n%late = spirv.FNegate %x : f32\nspirv.Return\n}"))

	var got []int
	for _, fault := range diag.ListOf(err) {
		got = append(got, fault.Position().Line-strings.Count(start, "\n"))
	}
	if want := []int{1, 2, 3, 4, 5, 6, 7}; !slices.Equal(got, want) {
		t.Errorf("faults on lines %v, want %v:\n%v", got, want, err)
	}
}

func TestALongFunctionReportsInTheOrderOfAShortOne(t *testing.T) {
	const undominated = "%x = spirv.IAdd %y, %a : i32\n%y = spirv.IAdd %a, %a : i32\n"
	for _, c := range []struct {
		start, end string
		want       []string
	}{
		{`spirv.func @f(%a: i32 {spirv.odd}) "None" {` + "\n" + undominated, "spirv.Return\n}",
			[]string{"unsupported 'spirv.odd'", "does not dominate"}},
		{"func.func @f(%a: i32) {\nspirv.module Logical GLSL450 { spirv.Return }\n" + undominated, "%b = spirv.Bitcast %a : i32 to i64\nreturn\n}",
			[]string{"'spirv.Bitcast'", "'spirv.Return'", "does not dominate"}},
	} {
		for _, lines := range []int{1, 10000} {
			_, err := textir.Read("f.mlir", []byte(c.start+strings.Repeat("spirv.IAdd %a, %a : i32 // and no more\n", lines)+c.end))
			if !slices.EqualFunc(diag.ListOf(err), c.want, func(d *diag.Diagnostic, want string) bool { return strings.Contains(d.Error(), want) }) {
				t.Errorf("with %d lines, want %q, got\n%v", lines, c.want, err)
			}
		}
	}
}

func TestAnAddressOfNothingSaysSo(t *testing.T) {
	for _, op := range []string{"addressof", "referenceof"} {
		_, err := textir.Read("f.mlir", []byte(`spirv.module Logical GLSL450 { spirv.func @f() "None" {
		%0 = spirv.mlir.`+op+` @missing : !spirv.ptr<f32, Input>
		spirv.Return } }`))
		if err == nil || !strings.Contains(err.Error(), "@missing is undefined") {
			t.Errorf("%s: got %v", op, err)
		}
	}
}

func TestMistakesOfALibraryUser(t *testing.T) {
	insert := func(info *ir.OpInfo) func(*ir.Op) {
		return func(first *ir.Op) {
			var b ir.Builder
			b.At(first)
			b.Simple(info, nil, nil)
		}
	}
	copied := *dialect.Info(spec.OpIAdd)
	for name, test := range map[string]struct {
		edit func(first *ir.Op)
		want string
	}{
		"erasing": {(*ir.Op).Erase, "3:8: error: 'spirv.ReturnValue' op operand #0 is the result of a 'spirv.Not' op that was erased"},
		"own":     {insert(&ir.OpInfo{Name: "my.op"}), "'my.op' op has an ir.OpInfo that package dialect did not give out"},
		"traits":  {insert(&ir.OpInfo{Opcode: spec.OpFunction, Traits: ^ir.Traits(0)}), "did not give out"},
		"copied":  {insert(&copied), "'spirv.IAdd' op has an ir.OpInfo"},
	} {
		m, err := textir.Read("f.mlir", []byte("spirv.func @f(%a: i32) -> i32 \"None\" {\n%b = spirv.Not %a : i32\n       spirv.ReturnValue %b : i32\n}"))
		if err != nil {
			t.Fatal(err)
		}
		test.edit(m.Root.Body().First().Body().First())
		if err := dialect.Verify(m); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %s", name, err, test.want)
		}
	}
}

// Past some thousand ops, functions are checked side by side.
func TestManyFunctionsReportInOrder(t *testing.T) {
	var text strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&text, `spirv.func @f%d(%%a: i32) -> i32 "None" { %%b = spirv.Not %%a : i32 spirv.ReturnValue %%b : i32 }`+"\n", i)
	}
	m, err := textir.Read("many.mlir", []byte(text.String()))
	if err != nil {
		t.Fatal(err)
	}
	want, symbols := []int{4, 1501, 1700, 2000}, m.Root.Symbols()
	for _, line := range want {
		symbols[fmt.Sprint("f", line-1)].Body().First().Erase()
	}
	for _, options := range []verify.Options{{}, {Sequential: true}} {
		var got []int
		for _, fault := range diag.ListOf(verify.Module(m, options)) {
			got = append(got, fault.Position().Line)
		}
		if !slices.Equal(got, want) {
			t.Errorf("with %+v, faults on lines %v, want %v", options, got, want)
		}
	}
}
