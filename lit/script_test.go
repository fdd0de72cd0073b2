package lit

import (
	"strings"
	"testing"
)

var someFeatures = featureSet{"a", "b-1", "target=x86"}

func TestConditions(t *testing.T) {
	for text, want := range map[string]bool{
		"a": true, "b": false, "true": true, "false": false, "!a": false, "!!b-1": true, "a && z": false,
		"a || z && z": true, "(a || z) && z": false, "z || !(z && a)": true, "target={{x[0-9]+|arm}}": true, "{{b}}": false,
	} {
		if got, err := someFeatures.evaluate(text); got != want || err != nil {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "a b", "a &&", "(a", "a)", "a & b", "*", "{{a", "{{(}}", strings.Repeat("(", 1<<20)} {
		if _, err := someFeatures.evaluate(text); err == nil {
			t.Errorf("%.20q was accepted", text)
		}
	}
}

func TestCommands(t *testing.T) {
	places := paths{}
	for text, want := range map[string]string{
		"// RUN: x %s %S %p %t.o %%s %%%s %0 %":                      "x /d/f /d /d '/t t'.o %s %/d/f %0 %",
		"; RUN: one \\ \r\nother\n; RUN:  two\nRUN: 3\nEND.\nRUN: 4": "one   two|3",
		"RUN: %if a %{x%} %else %{y%} %if z %{x %} %else %{y %}z":    "x y z",
		"RUN: %if z %{ x %}": "",
		"RUN: 1%if a && !z %{ %if z %{ 2 %} %else %{ 3%%} %}4 %}5":                                                     "1  3%} 4 5",
		"DEFINE: %{f} = 1\nDEFINE: %{c} = x \\\nDEFINE: %{f} %s\nRUN: %{c}\nREDEFINE: %{f} = 2\nRUN: %if a %{ %{c} %}": "x 1 /d/f|x 2 /d/f",
		"\nRUN: %basename_t %/s %/t %:s %{pathsep} %{s:real} %(line) %(line - 1) \\\nXFAIL: z\nRUN: %(line+2)":         "f /d/f '/t t' d/f : /d/f 2 1  6",
		"DEFINE: %{x} = a %{x}\nRUN: %if a %{ %{x} %{/s:real} %}":                                                      "a %{x} /d/f",
	} {
		s, err := parseScript(text, someFeatures, standardForms(places, "/d/f", "/t t"))
		if err != nil {
			t.Errorf("%s: %v", text, err)
			continue
		}
		var got []string
		for _, command := range s.commands {
			got = append(got, places.show(command.text))
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestFaultyScripts(t *testing.T) {
	for text, want := range map[string]string{
		"CHECK: a":              "no 'RUN:' line",
		"\nRUN: a \\":           "RUN: at line 2 ends in",
		"RUN: %if a x":          "'%{' is missing",
		"RUN: %if a %{ x":       "'%}' is missing",
		"RUN: a\nREQUIRES: a b": "REQUIRES: at line 2",
		"DEFINE: x = 1":         "expected '%{name} = value'",
		"RUN: a\nDEFINE: %{x} =\nDEFINE: %{x} = 2": "already defined",
		"RUN: a\nREDEFINE: %{x} = 1":               "not defined",
		"DEFINE: %{1x} = 1":                        "starts with a letter",
		"RUN: a\nDEFINE: %{pathsep} = 1":           "already defined",
		"DEFINE: %{x} = \\\nDEFINE:":               "continuation is empty",
		"RUN: a \\\nDEFINE: %{x} = 1\nRUN: b":      "RUN: at line 1 ends in",
		"RUN: a %T":                                "no longer supported",
		"RUN: a\nALLOW_RETRIES: -1":                "one number",
	} {
		if _, err := parseScript(text, someFeatures, standardForms(paths{}, "/d/f", "/t")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}
