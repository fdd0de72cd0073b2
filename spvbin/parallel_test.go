package spvbin_test

import (
	"bytes"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/spvbin"
	"github.com/spvir/spvir/textir"
)

// longFunction has values, phis and branches that reach far, in both directions.
func longFunction(name string, blocks int) string {
	return fmt.Sprintf("spirv.func @%s(%%x: i32, %%c: i1) -> i32 \"None\" {\nspirv.Branch ^b0(%%x : i32)\n", name) +
		joinEach(blocks, "\n", func(i int) string {
			return fmt.Sprintf(`^b%[1]d(%%p%[1]d: i32):
				%%k%[1]d = spirv.Constant %[1]d : i32
				%%v%[1]d = spirv.IAdd %%p%[2]d, %%k%[1]d : i32
				spirv.BranchConditional %%c, ^b%[2]d(%%v%[1]d : i32), ^on%[1]d
			^on%[1]d:
				spirv.Branch ^b%[3]d(%%v%[2]d : i32)`, i, i/2, i+1)
		}) + fmt.Sprintf("\n^b%d(%%r: i32):\nspirv.ReturnValue %%r : i32\n}\n", blocks)
}

func TestOutputIsTheSameOnAnyNumberOfProcessors(t *testing.T) {
	m := readLibrary(t, longFunction("long", 2000)+joinEach(60, "", func(i int) string { return longFunction(fmt.Sprint("f", i), 1+i) }))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var binaries, texts []string
	for _, processors := range []int{1, 4} {
		runtime.GOMAXPROCS(processors)
		data := mustEncode(t, m)
		decoded, err := spvbin.Decode("test.spv", data)
		if err != nil {
			t.Fatal(err)
		}
		var text strings.Builder
		if err := textir.Print(&text, decoded); err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(mustEncode(t, decoded), data) {
			t.Errorf("on %d processors, a round trip changes the binary", processors)
		}
		binaries, texts = append(binaries, string(data)), append(texts, text.String())
	}
	if binaries[0] != binaries[1] || texts[0] != texts[1] {
		t.Error("the output depends on the number of processors")
	}
}

func TestFirstFaultOfALongFunctionIsReported(t *testing.T) {
	data := mustEncode(t, readLibrary(t, longFunction("long", 2000)))
	sums := encodedOperands(data, spec.OpIAdd)
	for _, index := range []int{900, 1900} {
		instruction := make([]byte, 0, 16)
		for _, word := range sums[index] {
			instruction = append(instruction, byte(word), byte(word>>8), byte(word>>16), byte(word>>24))
		}
		data = bytes.Replace(data, instruction, slices.Concat(instruction[:12], []byte{byte(index / 100), 0, 0, 1}), 1)
	}
	_, err := spvbin.Decode("test.spv", data)
	if want := fmt.Sprintf("%%%d is not defined", 1<<24+9); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}
