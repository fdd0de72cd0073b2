package phrase

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/scan"
)

func readerOf(text string) *Reader {
	return NewBook(ir.NewContext(), scan.NewCursor(diag.TextSource("in", text), 0, len(text)), true).NewReader()
}

// respelled reads aliases and then attributes with one reader, and spells the attributes.
func respelled(text string) (spellings []string, err error) {
	p := readerOf(text)
	err = scan.Catch(func() {
		for p.Peek() != 0 {
			if ahead := p.Scanner; ahead.Scan().Text != "" && ahead.Accept('=') {
				p.ReadAlias()
			} else {
				spellings = append(spellings, string(new(ir.Speller).AppendAttr(nil, p.ReadAttr(nil))))
			}
		}
		p.FinishAliases()
	})
	return spellings, err
}

func checkUnchanged(t *testing.T, spellings ...string) {
	t.Helper()
	got, err := respelled(strings.Join(spellings, "\n"))
	if err != nil || len(got) != len(spellings) {
		t.Fatalf("read %d of %d: %v", len(got), len(spellings), err)
	}
	for i, want := range spellings {
		if got[i] != want {
			t.Errorf("got %.300s\nwant %.300s", got[i], want)
		}
	}
}

func TestEveryEnumerantReadsBack(t *testing.T) {
	ctx := ir.NewContext()
	var spellings []string
	for kind := range spec.Kinds() {
		all := uint32(0)
		for _, enumerant := range kind.Enumerants() {
			spellings = append(spellings, ctx.EnumAttr(kind, enumerant.Value).String())
			all |= enumerant.Value
		}
		if kind.Category() == spec.CategoryBitEnum {
			spellings = append(spellings, ctx.EnumAttr(kind, all).String())
		}
	}
	checkUnchanged(t, spellings...)
}

func TestPhrasesOfOnePatternKeepTheirOwnAtoms(t *testing.T) {
	var spellings []string
	for n := 1; n <= 40; n++ {
		spellings = append(spellings,
			fmt.Sprintf("!spirv.struct<S%d, (m%d: !spirv.array<%d x i%d, stride=%d> [%d])>", n, n+1, n+2, n+3, n+4, n+5),
			fmt.Sprintf(`{k%d = {j%d = [%d : i8, @s%d]}}`, n, n+1, n+2, n+3),
			fmt.Sprintf(`loc(callsite("f%d":%d:1 at "g%d"))`, n, n+1, n+2))
	}
	checkUnchanged(t, append(spellings, spellings...)...)
}

func TestSpellingsThatMisleadTheSkim(t *testing.T) {
	misleading := []string{
		`!spirv.struct<"a>", (f32)>`, `!spirv.struct<"a>b", (i8)>`, `!spirv.struct<"<", (i16)>`, `["]", "x"]`, `["]", "y"]`,
		`!spirv.ptr<(i8) -> i8, Generic>`, `!spirv.ptr<(i8) -> i8, Function>`, `(i8) -> i1`, `(i8) -> i16`, `{a = "}"}`, `{a = "}", b}`,
	}
	checkUnchanged(t, append(misleading, misleading...)...)
}

func TestLongLists(t *testing.T) {
	var numbers, members []string
	for n := range 3000 {
		numbers = append(numbers, fmt.Sprintf("%d : i32", 7*n))
		members = append(members, fmt.Sprintf("!spirv.array<%d x i8>", n%11+1))
	}
	checkUnchanged(t, "["+strings.Join(numbers, ", ")+", unit, true]", "!spirv.struct<("+strings.Join(members, ", ")+")>")
}

func TestSignatureOffsets(t *testing.T) {
	const written = `(%a: i8 {x.y} loc("l"), %"b c": f16) -> (i1 {z.z}) `
	p := readerOf(written + written)
	for _, start := range []int{0, len(written)} { // the second time it is looked up
		s := p.ReadSignature()
		got := fmt.Sprint(s.Typ)
		for _, arg := range append(s.Arguments, s.Results...) {
			got += fmt.Sprintf(" %s@%d%s", arg.Name, arg.Offset-start, arg.Attrs.Entries())
		}
		if want := `(i8, f16) -> i1 %a@1[{x.y unit}] %"b c"@24[] @41[{z.z unit}]`; got != want || s.Arguments[0].Loc.Text() != "l" {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestPhraseLimits(t *testing.T) {
	nested := func(open, core, end string, depth int) string {
		return strings.Repeat(open, depth) + core + strings.Repeat(end, depth)
	}
	chain := func(first, next string, length int) string {
		lines := []string{first}
		for n := range length {
			lines = append(lines, fmt.Sprintf(next, n+1, n))
		}
		return strings.Join(lines, "\n")
	}
	checkUnchanged(t, nested("!spirv.rtarray<", "i8", ">", limit.TypeNesting-1), nested("[", "", "]", limit.AttrNesting))
	const tooDeep = "deeper than 4096"
	for text, want := range map[string]string{
		nested("!spirv.rtarray<", "i8", ">", limit.TypeNesting):             tooDeep,
		nested("[", "", "]", 100000):                                        tooDeep,
		"loc(" + nested(`"a"(`, "unknown", ")", 100000) + ")":               tooDeep,
		"dense<" + nested("[", "1", "]", 100000) + "> : tensor<1xi8>":       tooDeep,
		chain("!t0 = i8", "!t%d = !spirv.rtarray<!t%d>", limit.TypeNesting): tooDeep,
		chain("#a0 = []", "#a%d = [#a%d]", limit.AttrNesting):               tooDeep,
		chain("#a0 = 1", "#a%d = [#a%[2]d, #a%[2]d]", 60):                   "an alias stands for more than",
		chain("!t0 = i8", "!t%d = tuple<!t%[2]d, !t%[2]d>", 60):             "too long",
		"-1 : i65537": "wider than the limit",
		nested("!spirv.ptr<", "!spirv.struct<Stray>", ", Input>", 45) + " i32": strayReference,
	} {
		if _, err := respelled(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %s", text, err, want)
		}
	}
}

// Whatever is read must be spelled so that it reads again as the same.
func FuzzPhrase(f *testing.F) {
	for _, seed := range []string{
		`!spirv.struct<"a b"#1, (p: !spirv.ptr<!spirv.struct<"a b"#1>, Generic, stride=4> [0, MergeALTERA=["a", "b"]]), Block>`,
		`(vector<2xbf16>, memref<?x4xi8, 1>) -> (!spirv.coopmatrix<@m x 8 x f16, @s, MatrixA>, !spirv.arm.tensor<*xi1>)`,
		`{a = [1 : i8, -2.5 : f16, @a::@b, #spirv.null : i8], b = dense<[[1], [0x2]]> : tensor<2x1xui16>, c = array<i1: true>}`,
		`#spirv.target_env<#spirv.vce<v1.3, [Int8], ["x"]>, api=Metal, AMD:CPU:7, #spirv.resource_limits<subgroup_size = 8>>`,
		`[#spirv.interface_var_abi<(0, 1), Input>, #spirv.linkage_attributes<linkage_name = "a", linkage_type = <Import>>]`,
		`#l = loc("f":1:2 to 3:4) !t = !spirv.tensor_view_nv<2 : i32, true, #2> loc(fused<!t>[callsite("a"(#l) at #l), "b"])`,
		`[!spirv<pipe<ReadOnly>>, !spirv.float<8, MXInt8EXT>, dense<"0x0102"> : vector<2xi8>, #spirv.loop_control<Unroll|PeelCount>]`,
	} {
		if _, err := respelled(seed); err != nil {
			f.Fatal(err)
		}
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if spellings, err := respelled(text); err == nil && len(spellings) == 1 && len(text) < 500 {
			checkUnchanged(t, spellings...)
		}
	})
}

func TestHeaders(t *testing.T) {
	const models = "Logical GLSL450 "
	const vce = "#spirv.vce<v1.3, [Shader, Int8], [SPV_KHR_8bit_storage, \"x y\"]>"
	const read = "addressing_model=#spirv.addressing_model<Logical> memory_model=#spirv.memory_model<GLSL450> "
	for text, want := range map[string]string{
		models + "{":                                          read + "{",
		"@m " + models + "attributes":                         read + `sym_name="m" attributes`,
		models + "requires " + vce + " {":                     read + "vce_triple=" + vce + " {",
		models + "requires #spirv<vce<v1.0, [], []>> {":       read + "vce_triple=#spirv.vce<v1.0, [], []> {",
		"Logical {":                                           "1:9: error: custom op 'spirv.module' expected valid keyword",
		models + "Simple {":                                   "1:16: error: expected '{' to begin a region",
		models + "requires 3 {":                               "1:26: error: custom op 'spirv.module' invalid kind of attribute specified",
		models + "requires #none {":                           "1:31: error: undefined symbol alias id 'none'",
		models + "requires #spirv.vce<v1.0, [], [] {":         "1:36: error: unbalanced '{' character in pretty dialect name",
		models + "requires #spirv.vce<>":                      "1:37: error: expected valid keyword",
		models + "requires #spirv.vce<v1.0>":                  "1:41: error: expected ','",
		models + "requires #spirv.vce<v1.0, Shader>":          "1:42: error: expected '['",
		models + "requires #spirv.vce<v1.0, [Shader Int8]>":   "1:50: error: expected ']'",
		models + "requires #spirv.vce<v1.0, [Shader, 3], []>": "1:52: error: expected valid keyword",
		models + "requires #spirv.vce<v1.0, [Shader], [;]>":   "1:54: error: unexpected character ';'",
		models + "requires #spirv.vce<v1.0, [], [], []>":      "1:49: error: expected '>'",
	} {
		p, got := readerOf(text), ""
		if err := scan.Catch(func() {
			for _, attr := range p.ReadModuleHeader() {
				got += attr.Name + "=" + attr.Value.String() + " "
			}
			got += text[p.Offset():]
		}); err != nil {
			got = strings.TrimPrefix(err.Error(), "in:")
		}
		if got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", text, got, want)
		}
	}
}
