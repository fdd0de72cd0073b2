package passes_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/spvir/spvir/passes"
)

// shader wraps the body of a fragment shader, which turns %v0 into the value named last.
func shader(declarations, body, last string) string {
	return `spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
spirv.GlobalVariable @in {location = 0 : i32} : !spirv.ptr<f32, Input>
spirv.GlobalVariable @out {location = 0 : i32} : !spirv.ptr<f32, Output>
spirv.EntryPoint "Fragment" @main, @in, @out
` + declarations + `spirv.func @main() "None" {
%cell = spirv.Variable : !spirv.ptr<f32, Function>
` + strings.Replace(body, "START", `%in = spirv.mlir.addressof @in : !spirv.ptr<f32, Input>
%v0 = spirv.Load "Input" %in : f32
%half = spirv.Constant 0.5 : f32
spirv.Store "Function" %cell, %v0 : f32`, 1) + `%out = spirv.mlir.addressof @out : !spirv.ptr<f32, Output>
spirv.Store "Output" %out, ` + last + ` : f32
spirv.Return } }`
}

// manyBlocks is a row of selections that each may change one variable.
func manyBlocks(n int) string {
	return shader("", "START\n"+repeat(n, `%c$ = spirv.FOrdLessThan %v$, %half : f32
spirv.SelectionMerge ^merge$
spirv.BranchConditional %c$, ^then$, ^merge$
^then$:
%d$ = spirv.DPdx %v$ : f32
spirv.Store "Function" %cell, %d$ : f32
spirv.Branch ^merge$
^merge$:
%v$next = spirv.Load "Function" %cell : f32
`), fmt.Sprintf("%%v%d", n))
}

// manyVariables stores to all of them, and then adds them up.
func manyVariables(n int) string {
	return shader("", repeat(n, "%p$ = spirv.Variable : !spirv.ptr<f32, Function>\n")+"START\n"+sumThroughMemory(n), fmt.Sprintf("%%s%d", n))
}

func sumThroughMemory(n int) string {
	return repeat(n, "%v$next = spirv.FMul %v$, %half : f32\nspirv.Store \"Function\" %p$, %v$ : f32\n") + "%s0 = spirv.FNegate %v0 : f32\n" +
		repeat(n, "%l$ = spirv.Load \"Function\" %p$ : f32\n%s$next = spirv.FAdd %s$, %l$ : f32\n")
}

// manyMembers does likewise with those of one struct.
func manyMembers(n int) string {
	return "!all = !spirv.ptr<!spirv.struct<(f32" + strings.Repeat(", f32", n-1) + ")>, Function>\n" +
		shader("", "%all = spirv.Variable : !all\nSTART\n"+
			repeat(n, "%i$ = spirv.Constant $ : i32\n%p$ = spirv.AccessChain %all[%i$] : !all, i32 -> !spirv.ptr<f32, Function>\n")+
			sumThroughMemory(n), fmt.Sprintf("%%s%d", n))
}

// manyInserts fills an array by one chain, and takes it apart again.
func manyInserts(n int) string {
	return fmt.Sprintf("!all = !spirv.array<%d x f32>\n", n) + shader("", "START\n%a0 = spirv.Undef : !all\n%s0 = spirv.FNegate %v0 : f32\n"+
		repeat(n, "%v$next = spirv.FMul %v$, %half : f32\n%a$next = spirv.CompositeInsert %v$, %a$[$ : i32] : f32 into !all\n")+
		repeat(n, fmt.Sprintf("%%l$ = spirv.CompositeExtract %%a%d[$ : i32] : !all\n%%s$next = spirv.FAdd %%s$, %%l$ : f32\n", n)), fmt.Sprintf("%%s%d", n))
}

// manyCopies hands an array on from each variable to the one declared before it, and indexes each.
func manyCopies(n int) string {
	variables := strings.SplitAfter(repeat(n+1, "%a$ = spirv.Variable : !all\n"), "\n")
	slices.Reverse(variables)
	return "!row = !spirv.array<4 x f32>\n!all = !spirv.ptr<!row, Function>\n" + shader("", strings.Join(variables, "")+`START
%i = spirv.ConvertFToS %v0 : f32 to i32
%first = spirv.AccessChain %a0[%i] : !all, i32 -> !spirv.ptr<f32, Function>
spirv.Store "Function" %first, %v0 : f32
`+repeat(n, `%w$ = spirv.Load "Function" %a$ : !row
spirv.Store "Function" %a$next, %w$ : !row
%p$ = spirv.AccessChain %a$next[%i] : !all, i32 -> !spirv.ptr<f32, Function>
%l$ = spirv.Load "Function" %p$ : f32
%v$next = spirv.FMul %v$, %l$ : f32
`), fmt.Sprintf("%%v%d", n))
}

func deepCalls(n int) string {
	return shader(repeat(n, `spirv.func @f$(%x: f32) -> f32 "None" {
%0 = spirv.FunctionCall @f$next(%x) : (f32) -> f32
%1 = spirv.FMul %0, %x : f32
spirv.ReturnValue %1 : f32 }
`)+fmt.Sprintf("spirv.func @f%d(%%x: f32) -> f32 \"None\" { spirv.ReturnValue %%x : f32 }\n", n),
		"START\n%r = spirv.FunctionCall @f0(%v0) : (f32) -> f32\n", "%r")
}

// BenchmarkOptimizerGrowth is [BenchmarkGrowth] for each pass of -O, and for the whole.
func BenchmarkOptimizerGrowth(b *testing.B) {
	for _, shape := range []struct {
		name  string
		write func(n int) string
	}{{"blocks", manyBlocks}, {"variables", manyVariables}, {"members", manyMembers}, {"inserts", manyInserts}, {"copies", manyCopies}, {"calls", deepCalls}} {
		for _, pass := range passes.All() {
			if pass.Flat {
				b.Run(shape.name+"/"+pass.Name, func(b *testing.B) { measureGrowth(b, pass, shape.write) })
			}
		}
	}
}
