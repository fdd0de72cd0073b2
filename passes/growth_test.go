package passes_test

import (
	"fmt"
	"math"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes"
	"github.com/spvir/spvir/textir"
)

func repeat(n int, text string) string {
	var all strings.Builder
	for i := range n {
		strings.NewReplacer("$next", strconv.Itoa(i+1), "$", strconv.Itoa(i)).WriteString(&all, text)
	}
	return all.String()
}

// kernels writes n of them, each with a variable of its own, that share a chain of n helpers.
func kernels(n int) string {
	return `spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader], []> {
spirv.GlobalVariable @shared : !spirv.ptr<f32, Private>
` + repeat(n, `spirv.func @helper$() "None" {
  %0 = spirv.mlir.addressof @shared : !spirv.ptr<f32, Private>
  spirv.FunctionCall @helper$next() : () -> ()
  spirv.Return
}
spirv.func @kernel$(%x: f32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, $), StorageBuffer>}) "None"
    attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
  spirv.FunctionCall @helper$() : () -> ()
  spirv.Return
}
`) + fmt.Sprintf(`spirv.func @helper%d() "None" { spirv.Return } }`, n)
}

// modules writes n of them with the same symbols, which their structs depend on.
func modules(n int) string {
	return repeat(n, `spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.SpecConstant @n spec_id($) = 2 : i32
  spirv.GlobalVariable @own : !spirv.ptr<!spirv.struct<S#1$, (!spirv.array<@n x f32>)>, Private>
  spirv.GlobalVariable @common : !spirv.ptr<!spirv.struct<S, (i32)>, Private>
  spirv.func @main() "None" {
    %0 = spirv.mlir.addressof @common : !spirv.ptr<!spirv.struct<S, (i32)>, Private>
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
}
`)
}

func TestEachOfManyKernelsListsItsOwnVariables(t *testing.T) {
	const n = 130 // interfaces are found for 64 at a time
	text := printed(t, must(textir.Read("kernels.mlir", []byte(kernels(n)))), "spirv-lower-abi-attrs")
	for i := range n {
		if want := fmt.Sprintf("@kernel%d, @kernel%[1]d_arg_0, @shared\n", i); !strings.Contains(text, want) {
			t.Errorf("no entry point %s", want)
		}
	}
}

func TestStructsOfManyModulesStayApart(t *testing.T) {
	const n = 20
	text := printed(t, must(textir.Read("modules.mlir", []byte(modules(n)))), "spirv-normalize")
	types := map[*ir.Type]bool{}
	for op := range must(textir.Read("normal.mlir", []byte(text))).Root.Walk() {
		if op.Opcode() == dialect.OpGlobalVariable {
			types[dialect.SymbolType(op)] = true
		}
	}
	if len(types) != 2*n {
		t.Errorf("%d variables have %d types:\n%s", 2*n, len(types), text)
	}
}

// BenchmarkGrowth reports how much longer a pass takes on ten times the input.
func BenchmarkGrowth(b *testing.B) {
	for _, c := range []struct {
		pass  string
		write func(n int) string
	}{
		{"spirv-lower-abi-attrs", kernels},
		{"spirv-normalize", modules},
		{"strip-debuginfo", modules},
		{"spirv-combine-modules", modules},
	} {
		b.Run(c.pass, func(b *testing.B) { measureGrowth(b, passes.Lookup(c.pass), c.write) })
	}
}

func measureGrowth(b *testing.B, pass *passes.Pass, write func(n int) string) {
	const n = 1000
	texts, best := [...]string{write(n), write(10 * n)}, [...]time.Duration{math.MaxInt64, math.MaxInt64}
	for b.Loop() {
		for i, text := range texts {
			m := must(textir.Read("input", []byte(text)))
			runtime.GC()
			var total time.Duration
			manager := passes.Manager{After: func(done *passes.Pass, took time.Duration) {
				if done.Steps == nil {
					total += took
				}
			}}
			if err := manager.Run(m, []passes.Step{{Pass: pass}}); err != nil {
				b.Fatal(err)
			}
			best[i] = min(best[i], total)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(best[1].Seconds()*1000, "ms")
	b.ReportMetric(float64(best[1])/float64(best[0]), "x-longer")
}
