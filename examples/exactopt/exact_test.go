package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/spvir/spvir/lit"
	"github.com/spvir/spvir/tool"
)

var config = lit.Config{Tools: map[string]lit.Tool{"exactopt": tool.Opt(exact)}}

// Each lit file in testdata is a subtest.
func TestLit(t *testing.T) { lit.Test(t, "testdata", config) }

// The command runs in process too.
func Example() {
	input := strings.NewReader(`func.func @square(%x: f32) -> f32 { %y = spirv.FMul %x, %x : f32 return %y : f32 }`)
	tool.Opt(exact)(context.Background(), ".", []string{"--exact", "--no-implicit-module"}, input, os.Stdout, os.Stderr)
	// Output:
	// func.func @square(%arg0: f32) -> f32 {
	//   %0 = spirv.FMul %arg0, %arg0 {no_contraction} : f32
	//   return %0 : f32
	// }
}

// Without a *testing.T, the folder runs as under spv-lit.
func Example_lit() {
	var report strings.Builder
	status := lit.Main(context.Background(), config, []string{"testdata"}, &report, os.Stderr)
	verdict, _, _ := strings.Cut(report.String(), "\n")
	fmt.Println(verdict, status)
	// Output: PASS: testdata/exact.mlir (1 of 1) 0
}
