package test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sebdah/goldie/v2"

	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/tool"
)

// "go test ./test -run Golden -update" rewrites the goldens.

const sampleBinary = "../examples/tint.spv"

func contentOf(t *testing.T, path string) []byte {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// outcome runs a command line on an input, and wants an exit status.
func outcome(t *testing.T, line string, input []byte, want int) (stdout, stderr []byte) {
	t.Helper()
	var output, messages bytes.Buffer
	args := strings.Fields(line)
	if status := tool.Standard()[args[0]](t.Context(), "", args[1:], bytes.NewReader(input), &output, &messages); status != want {
		t.Errorf("%s: exit status %d, want %d\n%s", line, status, want, &messages)
	}
	return output.Bytes(), messages.Bytes()
}

func TestGoldenText(t *testing.T) {
	for name, line := range map[string]string{
		"tint":         "spv-translate --deserialize",
		"tint-flat":    "spv-translate --deserialize --spirv-structurize-control-flow=false",
		"tint-generic": "spv-translate --deserialize --mlir-print-op-generic",
	} {
		text, _ := outcome(t, line, contentOf(t, sampleBinary), 0)
		goldie.New(t).Assert(t, name, text)
	}
}

func TestGoldenTextErrors(t *testing.T) {
	long := "// -----\nmodule attributes {a.b = [" + strings.Repeat("1, ", 5000) + "?" + strings.Repeat(", 2", 5000) + "]} {}\n"
	_, messages := outcome(t, "spv-opt --split-input-file", append(contentOf(t, "testdata/faults.txt"), long...), 1)
	goldie.New(t).Assert(t, "text-errors", messages)
}

// withWord changes one word of the first instruction with an opcode.
func withWord(data []byte, opcode spec.Opcode, index int, value uint32) []byte {
	at := 5 * 4
	for spec.Opcode(binary.LittleEndian.Uint16(data[at:])) != opcode {
		at += 4 * int(binary.LittleEndian.Uint16(data[at+2:]))
	}
	changed := slices.Clone(data)
	binary.LittleEndian.PutUint32(changed[at+4*index:], value)
	return changed
}

func TestGoldenBinaryErrors(t *testing.T) {
	const floatType, colorVariable = 6, 9 // ids in the sample
	sample := contentOf(t, sampleBinary)
	var report []byte
	for _, c := range []struct {
		fault string
		data  []byte
	}{
		{"cut inside a word", sample[:len(sample)-1]},
		{"cut before the end of a function", sample[:len(sample)-4]},
		{"a word count of zero", withWord(sample, spec.OpStore, 0, uint32(spec.OpStore))},
		{"an unknown opcode", withWord(sample, spec.OpStore, 0, 3<<16|60000)},
		{"an unknown storage class", withWord(sample, spec.OpVariable, 3, 77)},
		{"an id past the bound", withWord(sample, spec.OpStore, 2, math.MaxUint32)},
		{"an id defined twice", withWord(sample, spec.OpIAdd, 2, colorVariable)},
		{"a variable as a type", withWord(sample, spec.OpIAdd, 1, colorVariable)},
		{"a variable as a label", withWord(sample, spec.OpBranch, 1, colorVariable)},
		{"a wrong result type", withWord(sample, spec.OpFMul, 1, floatType)},
	} {
		_, messages := outcome(t, "spv-translate --deserialize", c.data, 1)
		report = fmt.Appendf(report, "# %s\n%s", c.fault, messages)
	}
	goldie.New(t).Assert(t, "binary-errors", report)

	text, warnings := outcome(t, "spv-translate --deserialize --no-verify", withWord(sample, spec.OpFMul, 1, floatType), 0)
	goldie.New(t).Assert(t, "no-verify", append(warnings, text...))
}
