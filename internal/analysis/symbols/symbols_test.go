package symbols_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spvir/spvir/internal/analysis/symbols"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir"
)

func function(name, body string, callees ...string) string {
	for _, callee := range callees {
		body += fmt.Sprintf("\nspirv.FunctionCall @%s() : () -> ()", callee)
	}
	return fmt.Sprintf("spirv.func @%s() \"None\" {\n%s\nspirv.Return\n}\n", name, body)
}

func names(ops ...*ir.Op) string {
	var list []string
	for _, op := range ops {
		if op == nil {
			list = append(list, "nil")
		} else {
			list = append(list, op.SymbolName())
		}
	}
	return strings.Join(list, " ")
}

func TestUsesAndCalls(t *testing.T) {
	const pointer = "!spirv.ptr<!spirv.array<@length x f32>, Private>"
	m, err := textir.Read("m.mlir", []byte("spirv.module Logical GLSL450 {\nspirv.SpecConstant @length = 4 : i32\n"+
		"spirv.GlobalVariable @table : "+pointer+"\n"+
		function("main", "", "own", "shared", "own")+function("other", "", "shared", "ping")+function("own", "")+
		function("shared", "%0 = spirv.mlir.addressof @table : "+pointer)+function("ping", "", "pong")+function("pong", "", "ping")+
		`spirv.EntryPoint "GLCompute" @main
		spirv.EntryPoint "GLCompute" @other
		spirv.ExecutionMode @main "LocalSize", 1, 1, 1
		}`))
	if err != nil {
		t.Fatal(err)
	}
	module := m.Root
	if module.Name() != "spirv.module" {
		module = module.Body().First()
	}
	u := symbols.Find(m.Context, module)
	g, at := u.CallGraph(), u.Lookup
	for _, c := range []struct{ got, want any }{
		{names(u.Reached(at("main"))...), "own shared table length"},
		{names(u.Of(at("table"))[0].Holder), "shared"},
		{[...]bool{u.InType(at("length")), u.InType(at("table"))}, [...]bool{true, false}},
		{names(g.BottomUp()...), "own shared main ping pong other"},
		{names(g.Reached(at("other"))...), "shared ping pong"},
		{names(g.Entries()...), "main other"},
		{names(g.Calls(at("main"))[1].Symbol, g.Callers(at("shared"))[1].Holder), "shared other"},
		{names(g.OnlyEntry(at("own")), g.OnlyEntry(at("shared")), g.OnlyEntry(at("pong")), g.OnlyEntry(at("other"))), "main nil nil other"},
		{[...]bool{g.IsRecursive(at("pong")), g.IsRecursive(at("other")), g.Escapes(at("main"))}, [...]bool{true, false, false}},
	} {
		if c.got != c.want {
			t.Errorf("got %v, want %v", c.got, c.want)
		}
	}
}
