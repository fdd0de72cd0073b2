package textir_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/textir"
)

func warningsOf(t *testing.T, text string) string {
	t.Helper()
	var warnings diag.List
	if _, err := readWith(textir.ReadOptions{Warnings: &warnings}, text); err != nil {
		t.Fatalf("%.200s: %v", text, err)
	}
	return warnings.Error()
}

func TestANumberThatStandsForAnotherIsNamed(t *testing.T) {
	const minusTwo = "this operand has no sign, so -2 stands for 4294967294"
	const variable = "spirv.GlobalVariable @v %s : !spirv.ptr<f32, Input>"
	attr := func(value string) string { return "module attributes {a.b = " + value + "} {}" }
	inModule := func(ops string) string { return `spirv.module Logical GLSL450 { ` + ops + ` }` }
	for text, want := range map[string]string{
		inModule(fmt.Sprintf(variable, "bind(0, -2)")):                                                   minusTwo,
		inModule(fmt.Sprintf(variable, "{location = -2 : i32}")):                                         minusTwo,
		inModule(`spirv.func @f() "None" { spirv.Return } spirv.ExecutionMode @f "LocalSize", 1, -2, 1`): minusTwo,
		attr("!spirv.array<4 x f32, stride=-2>"):                                                         minusTwo,
		attr("!spirv.struct<(f32 [-2])>"):                                                                minusTwo,
		attr("#spirv.interface_var_abi<(0, -2)>"):                                                        minusTwo,
		attr("-1.0e50 : f32"):                                                                            "1.0e50 is out of the range of 'f32', and becomes 0xFF800000, which is not finite",
		attr("65520.0 : f16"):                                                                            "65520.0 is out of the range of 'f16', and becomes 0x7C00, which is not finite",
		attr("1.0e-50 : f32"):                                                                            "1.0e-50 is out of the range of 'f32', and becomes 0.000000e+00",
		attr("1.0e-400 : f64"):                                                                           "1.0e-400 is out of the range of 'f64', and becomes 0.000000e+00",
		attr("7.5 : f4E2M1FN"):                                                                           "7.5 is out of the range of 'f4E2M1FN', and becomes 6.000000e+00",
		attr("dense<[1.0, 1.0e400, 2.0]> : vector<3xf64>"):                                               "1.0e400 is out of the range of 'f64', and becomes 0x7FF0000000000000, which is not finite",
		attr("[" + strings.Repeat("1.5 : f16, ", 70) + "9.0e9 : f16]"):                                   "9.0e9 is out of the range of 'f16', and becomes 0x7C00, which is not finite",
	} {
		if got := warningsOf(t, text); !strings.HasSuffix(got, ": warning: "+want) || strings.Contains(got, "\n") {
			t.Errorf("%.100s: got %q, want %s", text, got, want)
		}
	}
	for _, text := range []string{
		inModule(fmt.Sprintf(variable, "bind(0, 4294967295)")), attr("-2 : i32"), attr("65519.0 : f16"), attr("1.0e-45 : f32"),
		attr("dense<[0.0, -0.0e-70, 3.4028235e38]> : vector<3xf32>"), attr("6.5 : f4E2M1FN"), attr("0x7F800000 : f32"),
	} {
		if got := warningsOf(t, text); got != "" {
			t.Errorf("%s: got %s", text, got)
		}
	}
}

func TestCoresDoNotChangeWarnings(t *testing.T) {
	useFourCores(t)
	const twice = `spirv.SpecConstant @%s = 1.0e50 : f32 spirv.func @%[1]s0(`
	text := strings.NewReplacer("spirv.func @f60(", fmt.Sprintf(twice, "a"), "spirv.func @f90(", fmt.Sprintf(twice, "b")).Replace(library(100, 15))
	if got, want := warningsOf(t, text), "in.mlir:3782:27: warning: 1.0e50"; !strings.HasPrefix(got, want) || strings.Contains(got, "\n") {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSpellingsOfNumbers(t *testing.T) {
	for value, want := range map[string]string{
		"1e-3 : f32":                          "1.000000e-03 : f32",
		"dense<[2E2, -1e+1]> : vector<2xf32>": "dense<[2.000000e+02, -1.000000e+01]>",
		"0x1e5 : i32":                         "485 : i32",
		"1e3 : i32":                           "floating point value not valid for specified type",
		"1.5f : f32":                          "'1.5f' is not a number",
		"7u":                                  "'7u' is not a number",
		"0b11 : i32":                          "'0b11' is not a number",
		"dense<[1_000]> : vector<1xi32>":      "'1_000' is not a number",
		".5 : f32":                            "a number needs a digit before its dot",
	} {
		for _, text := range []string{"module attributes {a.b = %s} {}", "#n = %s\nmodule attributes {a.b = #n} {}"} {
			m, err := readWith(textir.ReadOptions{}, fmt.Sprintf(text, value))
			got := fmt.Sprint(err)
			if err == nil {
				got = printWith(t, textir.PrintOptions{}, m)
			}
			if !strings.Contains(got, want) {
				t.Errorf("%s: got %s, want %s", value, got, want)
			}
		}
	}
}
