package passes

import (
	"reflect"
	"strings"
	"testing"
)

func TestParsePipeline(t *testing.T) {
	first, second := &Pass{Name: "first", Options: []string{"a", "b"}}, &Pass{Name: "second"}
	got, err := ParsePipeline(`builtin.module(spirv.module(first{a='x, y}' b}, any( second )), second)`, first, second)
	want := []Step{
		{first, []Option{{"a", "x, y}"}, {"b", "true"}}, []string{"builtin.module", "spirv.module"}},
		{second, nil, []string{"builtin.module", "spirv.module", "any"}},
		{second, nil, []string{"builtin.module"}},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	for text, problem := range map[string]string{
		"second":             "wrapped with the anchor",
		"any(second":         "unbalanced",
		"any(second))":       "expected ','",
		"any(third)":         "'third' does not refer",
		"any(first{c=1})":    "no such option c",
		"any(first{a=1)":     "missing closing '}'",
		"any(first{a}first)": "expected ','",
	} {
		if _, err := ParsePipeline(text, first, second); err == nil || !strings.Contains(err.Error(), problem) {
			t.Errorf("%s: got %v, want %q", text, err, problem)
		}
	}
}
