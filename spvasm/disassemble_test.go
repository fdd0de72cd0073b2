package spvasm_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/spvasm"
)

const friendly = `               OpName %a_b "a.b"
               OpName %a_b_0 "a\"b"
               OpName %_7 "7"
               OpDecorate %gl_FragCoord BuiltIn FragCoord
      %float = OpTypeFloat 32
    %v4float = OpTypeVector %float 4
        %int = OpTypeInt 32 1
     %int_n3 = OpConstant %int -3
  %float_0_1 = OpConstant %float 0.1
%_arr_float_int_n3 = OpTypeArray %float %int_n3
%_ptr_Input_v4float = OpTypePointer Input %v4float
%gl_FragCoord = OpVariable %_ptr_Input_v4float Input
        %a_b = OpTypeImage %float 2D 0 0 0 1 Unknown
      %a_b_0 = OpConstant %float -0x1.800002p+128
         %_7 = OpLoad %v4float %gl_FragCoord Volatile|Aligned 16
         %12 = OpSpecConstantOp %int SNegate %int_n3
`

// odd has words that the grammar cannot explain, so it keeps its numbers.
const odd = `; Assemble with --preserve-numeric-ids
               OpUnknown(40000, 3) !9 !0x12345 ; unknown opcode
               OpUnknown(71, 4) %9 !9999 !1 ; OpDecorate: unknown Decoration 9999
               OpUnknown(62, 2) %9 ; OpStore: the instruction ends before its operand 'object'
               OpUnknown(19, 1) ; OpTypeVoid: the instruction ends before its result id
               OpUnknown(11, 3) %5 !120 ; OpExtInstImport: unknown set "x"
               OpUnknown(12, 6) %9 %6 !5 !3 !8 ; OpExtInst: the set is unknown here
               OpName %9 !0x41000062
          %7 = OpConstant %9 !1
          %9 = OpTypeInt 8 0
          %8 = OpConstant %9 !256
               OpUnknown(20, 2) %9 ; OpTypeBool: the result id is 0, or is already defined
`

func mustDisassemble(t testing.TB, data []byte) string {
	t.Helper()
	text, err := spvasm.Disassemble("test.spv", data)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestListing(t *testing.T) {
	for _, want := range []string{friendly, odd} {
		data := mustAssemble(t, want)
		text := mustDisassemble(t, data)
		if _, got, _ := strings.Cut(text, "; Schema: 0\n"); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
		for word := range slices.Chunk(data, 4) {
			slices.Reverse(word)
		}
		if swapped := mustDisassemble(t, data); swapped != text {
			t.Errorf("in the other byte order:\n%s", swapped)
		}
	}
}

// checkRoundTrip demands that a binary's listing, if it has one, gives the same words but for
// a renumbering of ids.
func checkRoundTrip(t *testing.T, data []byte) {
	text, err := spvasm.Disassemble("", data)
	if err != nil || data[0] != spec.Magic&0xFF {
		return
	}
	back := mustAssemble(t, text)
	if len(back) != len(data) {
		t.Fatalf("%d bytes come back as %d from\n%s", len(data), len(back), text)
	}
	if bytes.Equal(back[headerBytes:], data[headerBytes:]) {
		return
	}
	before, err := stream.Read("", data)
	if err != nil { // an OpUnknown hides from this test which words are ids
		return
	}
	after, err := stream.Read("", back)
	if err != nil {
		t.Fatal(err)
	}
	renumbered := map[uint32]uint32{}
	var reader stream.OperandReader
	for i := range before.Insts {
		in := before.Alone(&before.Insts[i])
		results := stream.ResultWord(in.Opcode.Instruction())
		ids := []int{1, 2}[:results]
		operands, _ := reader.Read(before, &in)
		for _, operand := range operands {
			if stream.IsID(operand.Kind) {
				ids = append(ids, 1+results+operand.At)
			}
		}
		for _, at := range ids {
			old, now := before.Words[int(in.At)+at], &after.Words[int(in.At)+at]
			if first, seen := renumbered[*now]; seen && first != old {
				t.Fatalf("%%%d and %%%d become one in\n%s", first, old, text)
			}
			renumbered[*now], *now = old, old
		}
	}
	if !slices.Equal(before.Words[stream.HeaderWords:], after.Words[stream.HeaderWords:]) {
		t.Fatalf("other words come back from\n%.5000s", text)
	}
}

func TestDamagedBinariesComeBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	seeds := [][]byte{mustAssemble(t, friendly), mustAssemble(t, odd)}
	for _, c := range syntaxCases {
		seeds = append(seeds, mustAssemble(t, c.text))
	}
	for range 4000 {
		data := slices.Concat(seeds[random.IntN(len(seeds))], seeds[random.IntN(len(seeds))][headerBytes:])
		for range random.IntN(4) {
			word := data[headerBytes+4*random.IntN((len(data)-headerBytes)/4):]
			word[random.IntN(8)/7*3] = byte(random.IntN(2 << random.IntN(8))) // mostly the low byte, which spares word counts
		}
		checkRoundTrip(t, data)
	}
}

// wholeGrammar gives a module with every instruction, enumerant and extended instruction,
// and with numbers of each format. Enumerants go by MLIR's names.
func wholeGrammar() string {
	var text strings.Builder
	ids := 0
	fresh := func() string { ids++; return fmt.Sprintf("%%v%d", ids) }
	var operands func(list []spec.Operand, kind spec.Kind, choice *spec.Enumerant) string
	operands = func(list []spec.Operand, kind spec.Kind, choice *spec.Enumerant) (s string) {
		for _, operand := range list {
			switch k := operand.Kind; {
			case k == spec.KindIdResult:
			case stream.IsID(k):
				s += " %int"
			case k == kind:
				s += " " + choice.Name + operands(choice.Parameters, spec.KindNone, nil)
			case stream.IsEnum(k):
				s += " " + k.Enumerants()[0].Name + operands(k.Enumerants()[0].Parameters, spec.KindNone, nil)
			case k == spec.KindLiteralString:
				s += ` "NonSemantic.\\ ;\"é"`
			case k.Category() != spec.CategoryPair:
				s += " 32"
			}
		}
		return s
	}
	covered := map[spec.Kind]bool{}
	add := func(in *spec.Instruction, head string) {
		line := func(kind spec.Kind, choice *spec.Enumerant) {
			if hasResult, _ := stream.Results(in); hasResult {
				text.WriteString(fresh() + " = ")
			}
			text.WriteString(head + operands(in.Operands, kind, choice) + "\n")
		}
		line(spec.KindNone, nil)
		for _, operand := range in.Operands {
			for i := 0; !covered[operand.Kind] && i < len(operand.Kind.Enumerants()); i++ {
				line(operand.Kind, &operand.Kind.Enumerants()[i])
			}
			covered[operand.Kind] = true
		}
	}
	text.WriteString("%int = OpTypeInt 32 1\n")
	for i, in := range spec.Instructions() {
		if in.Opcode == spec.OpSpecConstantOp || stream.IsExtInst(in.Opcode) {
			continue
		}
		add(&spec.Instructions()[i], "Op"+in.Name)
		if _, typed := stream.Results(&in); typed && in.Class != spec.ClassConstantCreation {
			fmt.Fprintf(&text, "%s = OpSpecConstantOp %%int %s%s\n", fresh(), in.Name, operands(in.Operands[2:], spec.KindNone, nil))
		}
	}
	for _, builtIn := range spec.KindBuiltIn.Enumerants() {
		fmt.Fprintf(&text, "OpDecorate %%int BuiltIn %s\n", builtIn.Name)
	}
	for _, set := range spec.ExtSets() {
		id := fresh()
		fmt.Fprintf(&text, "%s = OpExtInstImport %q\n", id, set.Name)
		for i, in := range set.Instructions {
			add(&set.Instructions[i], "OpExtInst %int "+id+" "+in.Name)
		}
	}
	for _, declaration := range []string{
		"Int 8 1", "Int 7 0", "Int 32 1", "Int 64 1", "Int 40 0", "Float 16", "Float 32", "Float 64", "Float 16 BFloat16KHR",
		"Float 8 Float8E4M3EXT", "Float 8 Float8E5M2EXT", "Float 6 Float6E2M3EXT", "Float 6 Float6E3M2EXT",
		"Float 4 Float4E2M1EXT", "Float 8 Float8UnsignedE8M0EXT", "Float 8 MXInt8EXT",
	} {
		id, width := fresh(), 0
		fmt.Sscan(strings.Fields(declaration)[1], &width)
		fmt.Fprintf(&text, "%s = OpType%s\n", id, declaration)
		for i := range uint64(1) << min(width+1, 12) { // every exponent, with a few fractions
			bits := i<<max(width-12, 0) | i*0x9E3779B97F4A7C15>>(64-max(width-12, 0))*(i%3%2)
			fmt.Fprintf(&text, "%s = OpConstant %s !%d", fresh(), id, uint32(bits))
			if width > 32 {
				fmt.Fprintf(&text, " !%d", bits>>32)
			}
			text.WriteString("\n")
		}
	}
	return text.String()
}

func TestWholeGrammarComesBack(t *testing.T) {
	data := mustAssemble(t, wholeGrammar())
	if text := mustDisassemble(t, data); !bytes.Equal(mustAssemble(t, text), data) {
		t.Error("other words come back")
	}
}

func TestKhronosReadsOurListings(t *testing.T) {
	if _, err := exec.LookPath("spirv-as"); err != nil {
		t.Skip("spirv-as is not installed")
	}
	for source, flags := range map[string][]string{wholeGrammar(): nil, friendly: nil, odd: {"--preserve-numeric-ids"}} {
		data := mustAssemble(t, source)
		text := mustDisassemble(t, data)
		var complaint strings.Builder
		peer := exec.Command("spirv-as", append(flags, "-", "-o", "-")...)
		peer.Stdin, peer.Stderr = strings.NewReader(text), &complaint
		theirs, err := peer.Output()
		if err != nil {
			t.Fatalf("%v: %s", err, &complaint)
		}
		if !bytes.Equal(theirs[headerBytes:], data[headerBytes:]) {
			t.Errorf("spirv-as gives other words for the listing that begins\n%.500s", text)
		}
	}
}

func FuzzDisassemble(f *testing.F) {
	for _, c := range syntaxCases {
		f.Add(mustAssemble(f, c.text))
	}
	f.Add(mustAssemble(f, friendly))
	f.Add(mustAssemble(f, odd))
	f.Fuzz(checkRoundTrip)
}

func BenchmarkBothWays(b *testing.B) {
	data := mustAssemble(b, wholeGrammar())
	text := mustDisassemble(b, data)
	b.Run("assemble", func(b *testing.B) {
		for b.Loop() {
			mustAssemble(b, text)
		}
	})
	b.Run("disassemble", func(b *testing.B) {
		for b.Loop() {
			mustDisassemble(b, data)
		}
	})
}
