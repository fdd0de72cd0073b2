package spvbin_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spvir/spvir/spvasm"
	"github.com/spvir/spvir/spvbin"
	"github.com/spvir/spvir/textir"
)

func expectText(t *testing.T, text string, pieces ...string) {
	t.Helper()
	rest := text
	for _, piece := range pieces {
		var found bool
		if _, rest, found = strings.Cut(rest, piece); !found {
			t.Fatalf("%q is missing or out of order in\n%.3000s", piece, text)
		}
	}
}

func TestDecodeTrustsNeitherByteOrderNorBound(t *testing.T) {
	data := assembleLoosely(commonAssembly + `OpName %x "größe"` + inFunction(`%x = OpNot %int %two | OpReturn`))
	want := decodedText(t, spvbin.DecodeOptions{}, data)
	expectText(t, want, `%"gr\C3\B6\C3\9Fe" = spirv.Not %cst2_i32`)

	swapped := slices.Clone(data)
	for word := range slices.Chunk(swapped, 4) {
		slices.Reverse(word)
	}
	const nameTarget, notResult = 29, 41
	sparse := withWord(withWord(withWord(data, 3, math.MaxUint32), nameTarget, 4e9), notResult, 4e9)
	for name, variant := range map[string][]byte{"big-endian": swapped, "sparse ids": sparse} {
		if got := decodedText(t, spvbin.DecodeOptions{}, variant); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, want)
		}
	}
}

func TestFlatKeepsMarkers(t *testing.T) {
	data := assembleLoosely(commonAssembly + inFunction(`OpSelectionMerge %end Flatten | OpBranchConditional %true %then %end 3 5
		%then = OpLabel | OpBranch %end | %end = OpLabel | OpReturn`))
	expectText(t, decodedText(t, spvbin.DecodeOptions{Flat: true}, data),
		"spirv.Constant true", "spirv.SelectionMerge ^bb2 control(Flatten)", "spirv.BranchConditional %true [3, 5], ^bb1, ^bb2")
	expectText(t, decodedText(t, spvbin.DecodeOptions{}, data), "spirv.mlir.selection control(Flatten) {")
}

func TestConstantsThatDoubleStayShort(t *testing.T) {
	const levels = 60
	assembly := "%t0 = OpTypeFloat 32 | %c0 = OpConstant %t0 1.0\n" + joinEach(levels, "\n", func(i int) string {
		return fmt.Sprintf("%%t%[1]d = OpTypeArray %%t%[2]d %%two | %%c%[1]d = OpConstantComposite %%t%[1]d %%c%[2]d %%c%[2]d", i+1, i)
	}) + inFunction(fmt.Sprintf("%%x = OpCopyObject %%t%[1]d %%c%[1]d | OpReturn", levels))
	text := decodedText(t, spvbin.DecodeOptions{}, assembleLoosely(commonAssembly+assembly))
	expectText(t, text, "spirv.GlobalConstant @spirv_const_0 = [[", "[1.000000e+00 : f32, 1.000000e+00 : f32]", "[@spirv_const_0, @spirv_const_0]")
	if len(text) > 1<<25 {
		t.Errorf("the text has %d bytes", len(text))
	}
}

func TestSpecOperationsThatDoubleGetSymbols(t *testing.T) {
	assembly := "%c0 = OpSpecConstant %int 1\n" + joinEach(60, "\n", func(i int) string {
		return fmt.Sprintf("%%c%d = OpSpecConstantOp %%int IAdd %%c%[2]d %%c%[2]d", i+1, i)
	}) + inFunction("%x = OpNot %int %c60 | OpReturn")
	text := decodedText(t, spvbin.DecodeOptions{}, assembleLoosely(commonAssembly+assembly))
	if count := strings.Count(text, "spirv.IAdd"); count < 60 || count > 100 {
		t.Errorf("60 operations are written as %d", count)
	}
}

func TestLongArrayOfNumbers(t *testing.T) {
	const count = 200
	numbers := joinEach(count, "\n", func(i int) string { return fmt.Sprintf("%%c%d = OpConstant %%int %d", i, 1000+7*i) })
	parts := joinEach(count, " ", func(i int) string { return fmt.Sprintf("%%c%d", i) })
	assembly := fmt.Sprintf("%%n = OpConstant %%int %d | %%t = OpTypeArray %%int %%n\n%s\n%%all = OpConstantComposite %%t %s", count, numbers, parts) +
		inFunction("%x = OpCopyObject %t %all | OpReturn")
	list := joinEach(count, ", ", func(i int) string { return fmt.Sprintf("%d : i32", 1000+7*i) })
	expectText(t, decodedText(t, spvbin.DecodeOptions{}, assembleLoosely(commonAssembly+assembly)), "spirv.Constant ["+list+"]")
	expectText(t, decodedText(t, spvbin.DecodeOptions{}, assembleLoosely(commonAssembly+assembly+`OpName %c3 "third"`)),
		"spirv.GlobalConstant @third = 1021 : i32", "spirv.Constant ["+strings.Replace(list, "1021 : i32", "@third", 1)+"]")
}

func TestNewerNonSemanticOperandsAreKept(t *testing.T) {
	data := assembleLoosely(commonAssembly + `%set = OpExtInstImport "NonSemantic.DebugBreak"` +
		inFunction("%a = OpExtInst %void %set 1 | %b = OpExtInst %void %set 1 %two | OpReturn"))
	expectText(t, decodedText(t, spvbin.DecodeOptions{}, data),
		"spirv.DebugBreak.DebugBreak\n", `spirv.ExtInst "NonSemantic.DebugBreak", 1, 2 : i32`)
}

func manyFunctions(t testing.TB, count int) []byte {
	return mustEncode(t, readLibrary(t, joinEach(count, "\n", func(i int) string { return loopsFunction(fmt.Sprint("f", i), 1+i%7) })))
}

func BenchmarkDecode(b *testing.B) {
	data := manyFunctions(b, 2000)
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		if _, err := spvbin.Decode("bench.spv", data); err != nil {
			b.Fatal(err)
		}
	}
}

// FuzzDecode demands that whatever decodes is printed as text that reads again and serializes.
func FuzzDecode(f *testing.F) {
	seeds, _ := filepath.Glob("../test/decode/*.spvasm")
	for _, path := range seeds {
		assembly, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		binary, err := spvasm.Assemble(path, string(assembly))
		if err != nil {
			f.Fatal(err)
		}
		f.Add(binary)
	}
	f.Add(manyFunctions(f, 2))
	f.Fuzz(func(t *testing.T, data []byte) {
		_, _ = spvbin.DecodeOptions{Portable: true}.Decode("fuzz.spv", data)
		if _, err := spvbin.Decode("fuzz.spv", data); err != nil {
			return
		}
		text := decodedText(t, spvbin.DecodeOptions{}, data)
		m, err := textir.Read("fuzz.mlir", []byte(text))
		if err != nil {
			t.Fatalf("%v\nin\n%s", err, text)
		}
		if _, err := spvbin.Encode(m); err != nil {
			t.Fatalf("%v\nin\n%s", err, text)
		}
	})
}
