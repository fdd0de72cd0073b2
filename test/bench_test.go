package test

import (
	"flag"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/spvir/spvir/tool"
)

// A job is a command line, in MLIR's words, for a module as text or as a binary.
type job struct {
	name, command string
	args          []string
	takesBinary   bool
}

var jobs = []job{
	{"serialize", "translate", []string{"--no-implicit-module", "--serialize-spirv"}, false},
	{"deserialize", "translate", []string{"--no-implicit-module", "--deserialize-spirv"}, true},
	{"reprint", "opt", nil, false},
	{"passes", "opt", []string{"--inline", "--canonicalize", "--cse"}, false},
}

func (j job) input(t testing.TB, text string) []byte {
	if j.takesBinary {
		return mustEncode(t, mustRead(t, text))
	}
	return []byte(text)
}

func (j job) runInProcess(t testing.TB, input []byte, out io.Writer) {
	var messages strings.Builder
	if tool.Standard()["spv-"+j.command](t.Context(), "", j.args, strings.NewReader(string(input)), out, &messages) != 0 {
		t.Fatal(&messages)
	}
}

// fastest runs things in turn for as long as the benchmark asks, and returns the best time of each.
func fastest(b *testing.B, runs ...func()) []float64 {
	best := make([]float64, len(runs))
	for i := range best {
		best[i] = math.Inf(1)
	}
	for b.Loop() {
		for i, run := range runs {
			runtime.GC()
			start := time.Now()
			run()
			best[i] = min(best[i], time.Since(start).Seconds())
		}
	}
	b.ReportMetric(0, "ns/op")
	return best
}

// BenchmarkGrowth reports how much longer ten times the input takes.
func BenchmarkGrowth(b *testing.B) {
	for _, s := range shapes {
		for _, j := range jobs {
			b.Run(s.name+"/"+j.name, func(b *testing.B) {
				small, large := j.input(b, s.write(s.n)), j.input(b, s.write(10*s.n))
				best := fastest(b, func() { j.runInProcess(b, small, io.Discard) }, func() { j.runInProcess(b, large, io.Discard) })
				b.ReportMetric(best[1]*1000, "ms")
				b.ReportMetric(best[1]/best[0], "x-longer")
			})
		}
	}
}

func process(b *testing.B, program string, args ...string) {
	if output, err := exec.Command(program, args...).CombinedOutput(); err != nil {
		b.Fatalf("%s: %v\n%s", program, err, output)
	}
}

// buildCommands returns the folder that holds them.
func buildCommands(b *testing.B) string {
	folder := b.TempDir()
	process(b, "go", "build", "-o", folder, "../cmd/spv-opt", "../cmd/spv-translate", "../cmd/spv-val")
	return folder
}

// BenchmarkBesideSPIRVTools reports how many times as fast as Khronos's tools the whole processes are.
// It takes the binaries that follow -args, by absolute path, or else makes one of a small shader's size.
func BenchmarkBesideSPIRVTools(b *testing.B) {
	if _, err := exec.LookPath("spirv-as"); err != nil {
		b.Skip("SPIRV-Tools is not installed")
	}
	b.Chdir(buildCommands(b))
	modules := flag.Args()
	if len(modules) == 0 {
		modules = []string{"small.spv"}
		if err := os.WriteFile("text", []byte(shapes[0].write(14)), 0o666); err != nil {
			b.Fatal(err)
		}
		process(b, "./spv-translate", "--serialize", "text", "-o", modules[0])
	}
	const layout = "--scalar-block-layout"
	for _, module := range modules {
		process(b, "./spv-translate", "--deserialize", module, "-o", "text")
		process(b, "spirv-dis", module, "-o", "assembly")
		for _, c := range []struct{ ours, theirs []string }{
			{[]string{"./spv-translate", "--deserialize", module, "-o", "output"}, []string{"spirv-dis", module, "-o", "output"}},
			{[]string{"./spv-translate", "--serialize", "text", "-o", "output"}, []string{"spirv-as", "assembly", "-o", "output"}},
			{[]string{"./spv-val", layout, module}, []string{"spirv-val", layout, module}},
			{[]string{"./spv-opt", "-O", module, "-o", "output.spv"}, []string{"spirv-opt", "-O", layout, module, "-o", "output.spv"}},
		} {
			b.Run(filepath.Base(module)+"/"+c.theirs[0], func(b *testing.B) {
				best := fastest(b, func() { process(b, c.ours[0], c.ours[1:]...) }, func() { process(b, c.theirs[0], c.theirs[1:]...) })
				b.ReportMetric(best[0]*1000, "ms")
				b.ReportMetric(best[1]/best[0], "x-"+c.theirs[0])
			})
		}
	}
}

// BenchmarkBesideMLIR reports how many times as fast as MLIR 22 the whole processes are.
func BenchmarkBesideMLIR(b *testing.B) {
	if _, err := exec.LookPath("mlir-opt-22"); err != nil {
		b.Skip("MLIR 22 is not installed")
	}
	folder := buildCommands(b)
	for _, s := range shapes[:5] {
		for _, j := range jobs {
			b.Run(s.name+"/"+j.name, func(b *testing.B) {
				input := filepath.Join(folder, "input")
				if err := os.WriteFile(input, j.input(b, s.write(10*s.n)), 0o666); err != nil {
					b.Fatal(err)
				}
				args := append([]string{input, "-o", filepath.Join(folder, "output")}, j.args...)
				best := fastest(b, func() { process(b, filepath.Join(folder, "spv-"+j.command), args...) },
					func() { process(b, "mlir-"+j.command+"-22", args...) })
				b.ReportMetric(best[0]*1000, "ms")
				b.ReportMetric(best[1]/best[0], "x-MLIR")
			})
		}
	}
}

func TestOutputDoesNotDependOnTheCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, s := range shapes[:3] {
		for _, j := range jobs {
			input := j.input(t, s.write(2*s.n))
			var one, several strings.Builder
			runtime.GOMAXPROCS(1)
			j.runInProcess(t, input, &one)
			runtime.GOMAXPROCS(5)
			j.runInProcess(t, input, &several)
			if one.String() != several.String() {
				t.Errorf("%s of %s differs between one core and five", j.name, s.name)
			}
		}
	}
}
