package test

import (
	"fmt"
	"strings"
)

// A shape writes a module whose size is in proportion to n.
type shape struct {
	name  string
	n     int
	write func(n int) string
}

// shapes strain one thing each. The first three are what front ends usually send, and in the next two
// nothing repeats.
var shapes = []shape{
	{"functions", 200, func(n int) string {
		return library(buffer + repeat(n, function("filter#", strings.Repeat(roundOfWork, 3))))
	}},
	{"one function", 600, func(n int) string { return library(buffer + function("long", strings.Repeat(roundOfWork, n))) }},
	{"constants", 1 << 14, func(n int) string {
		array := fmt.Sprintf("!spirv.array<%d x f32>", n)
		return library(fmt.Sprintf("spirv.GlobalVariable @table : !spirv.ptr<%s, Private>\n", array) + function("fill", fmt.Sprintf(
			"%%all = spirv.Constant dense<[%s0.5]> : tensor<%dxf32> : %s\n%%to = spirv.mlir.addressof @table : !spirv.ptr<%[3]s, Private>\n"+
				`spirv.Store "Private" %%to, %%all : %[3]s`, repeat(n-1, "#.25, "), n, array)))
	}},
	{"distinct types", 1000, func(n int) string {
		return library(repeat(n, "spirv.GlobalVariable @g# : !spirv.ptr<!spirv.struct<S#, (f32, !spirv.array<1# x i32>)>, Private>\n"))
	}},
	{"calls", 1000, func(n int) string {
		return library(repeat(n, function("leaf#", "")) + function("all", repeat(n, "spirv.FunctionCall @leaf#(%n) : (i32) -> ()\n")))
	}},
	{"equal names", 4000, func(n int) string {
		return strings.Replace(library(function("f", repeat(n, "%same$# = spirv.IAdd %n, %n : i32\n"))), "> {", "> attributes {spirv.keep_names} {", 1)
	}},
	{"uses of one value", 4000, func(n int) string { return library(function("f", repeat(n, "%v# = spirv.IMul %n, %n : i32\n"))) }},
	{"nested selections", 100, func(n int) string {
		return library(function("f", "%c = spirv.IEqual %n, %n : i32\n"+
			strings.Repeat("spirv.mlir.selection {\nspirv.BranchConditional %c, ^then, ^merge\n^then:\n", n)+
			strings.Repeat("spirv.Branch ^merge\n^merge:\nspirv.mlir.merge\n}\n", n)))
	}},
	{"switch cases", 1500, func(n int) string {
		return library(function("f", "spirv.mlir.selection {\nspirv.Switch %n : i32, [default: ^merge(%n : i32)"+repeat(n, ", #: ^case#")+"]\n"+
			repeat(n, "^case#:\n%k# = spirv.Constant # : i32\nspirv.Branch ^merge(%k# : i32)\n")+"^merge(%r: i32):\nspirv.mlir.merge\n}"))
	}},
}

const (
	bufferType = "!spirv.ptr<!spirv.struct<Samples, (!spirv.rtarray<vector<4xf32>, stride=16> [0]), Block>, StorageBuffer>"
	buffer     = "spirv.GlobalVariable @samples bind(0, 0) : " + bufferType + "\n"

	roundOfWork = `spirv.mlir.loop {
  spirv.Branch ^header(%n : i32)
^header(%left: i32):
  %zero = spirv.Constant 0 : i32
  %more = spirv.SGreaterThan %left, %zero : i32
  spirv.BranchConditional %more, ^body, ^done
^body:
  %base = spirv.mlir.addressof @samples : ` + bufferType + `
  %at = spirv.AccessChain %base[%zero, %left] : ` + bufferType + `, i32, i32 -> !spirv.ptr<vector<4xf32>, StorageBuffer>
  %old = spirv.Load "StorageBuffer" %at : vector<4xf32>
  %gain = spirv.Constant dense<[0.5, 0.25, 0.125, 1.0]> : vector<4xf32>
  %scaled = spirv.FMul %old, %gain : vector<4xf32>
  %new = spirv.GL.FMax %scaled, %gain : vector<4xf32>
  spirv.Store "StorageBuffer" %at, %new : vector<4xf32>
  spirv.Branch ^next
^next:
  %one = spirv.Constant 1 : i32
  %fewer = spirv.ISub %left, %one : i32
  spirv.Branch ^header(%fewer : i32)
^done:
  spirv.mlir.merge
}
`
)

// repeat writes text n times, with the count in place of each #.
func repeat(n int, text string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(strings.ReplaceAll(text, "#", fmt.Sprint(i)))
	}
	return all.String()
}

func function(name, body string) string {
	return "spirv.func @" + name + "(%n: i32) \"None\" {\n" + body + "\nspirv.Return\n}\n"
}

func library(body string) string {
	return "spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {\n" + body + "}\n"
}
