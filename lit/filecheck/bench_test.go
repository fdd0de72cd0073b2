package filecheck

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// BenchmarkBesideLLVM reports how many times faster than FileCheck-22 a run is.
func BenchmarkBesideLLVM(b *testing.B) {
	peer := findPeer(b)
	for _, shape := range []struct {
		name, check string
		reversed    bool
	}{
		{"literal", "CHECK: %%v%d = spirv.IAdd", false},
		{"variables", "CHECK: [[V%d:%%.+]] = spirv.IAdd {{%%.*}}, %%c{{[0-9]+}} : i32", false},
		{"labels", "CHECK-LABEL: %%v%d =\nCHECK-NOT: spirv.ISub\nCHECK-SAME: [[A:%%.*]],", false},
		{"dag-literal", "CHECK-DAG: %%v%d = spirv.IAdd", true},
		{"dag-variables", "CHECK-DAG: [[V%d:%%.+]] = spirv.IAdd %%a, %%c%[1]d :", true},
		{"dag-alike", "CHECK-DAG: [[V%d:%%.+]] = spirv.IAdd", true},
	} {
		for _, size := range []int{200, 2000} {
			var checks, input strings.Builder
			for i := range size {
				fmt.Fprintf(&input, "    %%v%d = spirv.IAdd %%a, %%c%[1]d : i32\n", i)
				if shape.reversed {
					i = size - 1 - i
				}
				fmt.Fprintf(&checks, shape.check+"\n", i)
			}
			p := pair{checks: checks.String(), input: input.String()}
			b.Run(fmt.Sprint(shape.name, "/", size), func(b *testing.B) {
				dir := b.TempDir()
				for b.Loop() {
					if status, output := p.run(b, dir); status != exitPassed {
						b.Fatal(output)
					}
				}
				start := time.Now()
				if status, output := p.runPeer(b, peer, dir); status != exitPassed {
					b.Fatal(output)
				}
				b.ReportMetric(float64(b.N)*time.Since(start).Seconds()/b.Elapsed().Seconds(), "x-LLVM")
			})
		}
	}
}
