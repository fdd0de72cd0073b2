package spvbin_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/spvbin"
	"github.com/spvir/spvir/textir"
)

func readLibrary(t testing.TB, body string) *ir.Module {
	t.Helper()
	text := "spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {\n" + body + "\n}"
	m, err := textir.Read("test.mlir", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func mustEncode(t testing.TB, m *ir.Module) []byte {
	t.Helper()
	data, err := spvbin.Encode(m)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func encodeAgain(t *testing.T, data []byte) []byte {
	t.Helper()
	m, err := spvbin.Decode("test.spv", data)
	if err != nil {
		t.Fatal(err)
	}
	return mustEncode(t, m)
}

// encodedOperands returns the operands of each instruction with one of the opcodes.
func encodedOperands(data []byte, opcodes ...spec.Opcode) (found [][]uint32) {
	words := make([]uint32, len(data)/4)
	for i := range words {
		words[i] = binary.LittleEndian.Uint32(data[4*i:])
	}
	for words = words[5:]; len(words) > 0; words = words[words[0]>>16:] {
		if slices.Contains(opcodes, spec.Opcode(words[0])) {
			found = append(found, words[1:words[0]>>16])
		}
	}
	return found
}

func encodedText(words []uint32) string {
	data, _ := binary.Append(nil, binary.LittleEndian, words)
	text, _, _ := bytes.Cut(data, []byte{0})
	return string(text)
}

func joinEach(count int, separator string, each func(i int) string) string {
	parts := make([]string, count)
	for i := range parts {
		parts[i] = each(i)
	}
	return strings.Join(parts, separator)
}

func TestEncodeLeavesTheModuleAlone(t *testing.T) {
	m := readLibrary(t, loopsFunction("f", 2))
	var before, after bytes.Buffer
	if err := textir.Print(&before, m); err != nil {
		t.Fatal(err)
	}
	if first, second := mustEncode(t, m), mustEncode(t, m); !bytes.Equal(first, second) {
		t.Error("a second encoding gives other bytes")
	}
	if err := textir.Print(&after, m); err != nil || after.String() != before.String() {
		t.Errorf("the module became\n%s\n%v", &after, err)
	}
}

func TestRepeatedRoundTripsDoNotGrow(t *testing.T) {
	once := encodeAgain(t, mustEncode(t, readLibrary(t, loopsFunction("f", 3))))
	if twice := encodeAgain(t, once); !bytes.Equal(once, twice) {
		t.Errorf("%d bytes became %d others", len(once), len(twice))
	}
}

func TestWarningsAndStrict(t *testing.T) {
	m := readLibrary(t, "spirv.SpecConstant @wide = 1.0 : f64")
	var warned diag.List
	if _, err := (spvbin.EncodeOptions{Warn: func(d *diag.Diagnostic) { warned = append(warned, d) }}).Encode(m); err != nil {
		t.Fatal(err)
	}
	if len(warned) != 1 || warned[0].Severity != diag.Warning || !strings.Contains(warned[0].Message, "Float64") {
		t.Errorf("warned of %v", warned)
	}
	if data, err := (spvbin.EncodeOptions{Strict: true}).Encode(m); data != nil || !strings.Contains(fmt.Sprint(err), "test.mlir:2:1: error:") {
		t.Errorf("strict encoding gave %d bytes and %v", len(data), err)
	}
}

func TestLongSourceIsContinued(t *testing.T) {
	source := joinEach(70_000, "é", func(i int) string { return fmt.Sprint(i, "大") })
	data := mustEncode(t, readLibrary(t, `spirv.Source <GLSL>, 450, "a.frag", "`+source+`"`))
	for _, data := range [][]byte{data, encodeAgain(t, data)} {
		pieces := encodedOperands(data, spec.OpSource, spec.OpSourceContinued)
		pieces[0] = pieces[0][3:]
		var joined string
		for _, piece := range pieces {
			joined += strings.ToValidUTF8(encodedText(piece), "?")
		}
		if len(pieces) != 3 || joined != source {
			t.Errorf("%d pieces hold %d bytes, want 3 and the %d of the source", len(pieces), len(joined), len(source))
		}
	}
}

func TestEncodeNamesTheLimit(t *testing.T) {
	const links = 40_000
	chain := joinEach(links, "\n", func(i int) string {
		return fmt.Sprintf(`spirv.ExtInst @n%d("NonSemantic.Chain", 1, @n%d)`, i, (i+1)%links)
	})
	for want, body := range map[string]string{
		"limit of 65535 for one instruction":  "spirv.SpecConstant @" + strings.Repeat("n", 4*65533) + " = true",
		"more deeply than the limit of 32768": chain,
	} {
		if _, err := spvbin.Encode(readLibrary(t, body)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %.200v, want %q", err, want)
		}
	}
}

// Each block of the text comes before its only predecessor.
func TestLongChainOfBlocksIsOrdered(t *testing.T) {
	const count = 50_000
	blocks := joinEach(count, "\n", func(i int) string { return fmt.Sprintf("^b%d: spirv.Branch ^b%d", i+1, i) })
	data := mustEncode(t, readLibrary(t, fmt.Sprintf("spirv.func @f() \"None\" {\nspirv.Branch ^b%d\n^b0: spirv.Return\n%s\n}", count, blocks)))
	if labels, targets := encodedOperands(data, spec.OpLabel), encodedOperands(data, spec.OpBranch); !slices.EqualFunc(labels[1:], targets, slices.Equal) {
		t.Error("a block does not follow its predecessor")
	}
}

// loopsFunction returns a function of counted loops, each around a selection.
func loopsFunction(name string, loops int) string {
	const loop = `%sum# = spirv.mlir.loop -> i32 {
  spirv.Branch ^head(%start : i32)
^head(%i: i32):
  %limit = spirv.Constant # : i32
  %more = spirv.SLessThan %i, %limit : i32
  spirv.BranchConditional %more, ^body, ^done
^body:
  %odd = spirv.INotEqual %i, %start : i32
  %step = spirv.mlir.selection -> i32 {
    spirv.BranchConditional %odd, ^then, ^join(%i : i32)
  ^then:
    %size = spirv.GL.SAbs %i : i32
    %old = spirv.Load "Function" %cell : i32
    %new = spirv.IMul %old, %size : i32
    spirv.Store "Function" %cell, %new : i32
    spirv.Branch ^join(%new : i32)
  ^join(%chosen: i32):
    spirv.mlir.merge %chosen : i32
  }
  spirv.Branch ^next
^next:
  %after = spirv.IAdd %i, %step : i32
  spirv.Branch ^head(%after : i32)
^done:
  spirv.mlir.merge %i : i32
}`
	return "spirv.func @" + name + "(%start: i32) \"None\" {\n%cell = spirv.Variable : !spirv.ptr<i32, Function>\n" +
		joinEach(loops, "\n", func(i int) string { return strings.ReplaceAll(loop, "#", fmt.Sprint(i)) }) + "\nspirv.Return\n}"
}

func BenchmarkEncode(b *testing.B) {
	const weights = 1 << 15
	for name, body := range map[string]string{
		"functions": joinEach(1000, "\n", func(i int) string { return loopsFunction(fmt.Sprint("f", i), 10) }),
		"constants": joinEach(8, "\n", func(layer int) string {
			return fmt.Sprintf("spirv.GlobalConstant @layer%d = dense<[%s]> : tensor<%[3]dxf32> : !spirv.array<%[3]d x f32>",
				layer, joinEach(weights, ", ", func(i int) string { return fmt.Sprint(layer*weights+i, ".5") }), weights)
		}),
	} {
		b.Run(name, func(b *testing.B) {
			m := readLibrary(b, body)
			for b.Loop() {
				mustEncode(b, m)
			}
		})
	}
}
