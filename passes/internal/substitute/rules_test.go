package substitute_test

import (
	"strings"
	"testing"

	"github.com/spvir/spvir/passes/internal/substitute"
	"github.com/spvir/spvir/textir"
)

func TestRenamingReachesIntoStructsAndSparesOtherModules(t *testing.T) {
	const module = `spirv.module Logical GLSL450 {
  spirv.SpecConstant @n = 2 : i32
  spirv.GlobalVariable @list : !spirv.ptr<!spirv.struct<Node, (!spirv.array<@n x f32>, !spirv.ptr<!spirv.struct<Node>, Private>)>, Private>
  spirv.GlobalVariable @plain : !spirv.ptr<!spirv.struct<Plain, (f32)>, Private>
}
`
	renamed := strings.ReplaceAll(module, "@n ", "@count ")
	for _, test := range []struct{ name, input, want string }{
		{"alone", module, renamed},
		{"sharing its structs", module + module, strings.ReplaceAll(renamed, "Node", "Node#1") + module},
	} {
		t.Run(test.name, func(t *testing.T) {
			m, err := textir.Read("input", []byte("module {\n"+test.input+"}"))
			if err != nil {
				t.Fatal(err)
			}
			substitute.NewScope(m).Apply(m.Root.Body().First(), substitute.Rules{Symbol: func(name string) string {
				if name == "n" {
					return "count"
				}
				return name
			}})
			var text strings.Builder
			if err := textir.Print(&text, m); err != nil {
				t.Fatal(err)
			}
			if got := strings.ReplaceAll(text.String(), "\n  ", "\n"); got != "module {\n"+test.want+"}\n" {
				t.Errorf("got\n%s\nwant\n%s", got, test.want)
			}
		})
	}
}
