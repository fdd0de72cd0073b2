package textir_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/internal/testkit/littest"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir"
)

var compact = textir.PrintOptions{Compact: true}

func TestCompactTextPrintsAsWritten(t *testing.T) {
	for _, name := range []string{"expressions", "control-flow", "order", "debug"} {
		want := regexp.MustCompile(`(?m)^\n`).ReplaceAllString(littest.Chunks(t, "../test/compact/"+name+".mlir")[0], "")
		if got := printWith(t, compact, mustRead(t, want)); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

// outline spells each op with all that it has, but for what compact text may move or rename:
// the lines of constants, which stand at their uses, the place of entry points, and built-ins.
func outline(m *ir.Module) []string {
	var lines, entries []string
	var speller ir.Speller
	numbers, describe := map[any]int{}, func(op *ir.Op) string {
		text := op.Name()
		if op.Attrs() != nil {
			text += string(speller.AppendAttr(nil, op.Attrs()))
		}
		for _, result := range op.Results() {
			text += " : " + string(speller.AppendType(nil, result.Type()))
		}
		return text
	}
	number := func(thing any) int {
		if numbers[thing] == 0 {
			numbers[thing] = len(numbers) + 1
		}
		return numbers[thing]
	}
	for op := range m.Root.Walk() {
		if op.Has(ir.ConstantLike) {
			continue
		}
		line := describe(op)
		if strings.Contains(op.Name(), "EntryPoint") || strings.Contains(op.Name(), "ExecutionMode") {
			entries = append(entries, line)
			continue
		}
		if block := op.Block(); block != nil {
			line += fmt.Sprint(" in ", number(block), block.Name, block.Attrs, op.Loc() != nil)
			for _, arg := range block.Args() {
				line += fmt.Sprint(" arg ", number(arg), arg.Name(), arg.Type(), arg.Attrs())
			}
		}
		for _, v := range op.Operands() {
			if v.Op().Has(ir.ConstantLike) {
				line += " " + describe(v.Op())
			} else {
				line += fmt.Sprint(" %", number(v))
			}
		}
		for _, result := range op.Results() {
			line += fmt.Sprint(" -> ", number(result), result.Name())
		}
		for _, edge := range op.Edges() {
			line += fmt.Sprint(" ^", number(edge.Block()), edge.NumArgs())
		}
		lines = append(lines, line)
	}
	return append(lines, entries...)
}

// checkCompact wants the compact text of a module to read as the long text does, and to print again unchanged.
func checkCompact(t *testing.T, m *ir.Module) {
	t.Helper()
	options, text := textir.ReadOptions{AllowUnregistered: true, NoImplicitModule: true}, printWith(t, compact, m)
	again, err := readWith(options, text)
	if err != nil {
		t.Errorf("%v, in\n%s", err, text)
		return
	}
	if got := printWith(t, compact, again); got != text {
		t.Errorf("got\n%s\nwant\n%s", got, text)
	}
	longText := printWith(t, textir.PrintOptions{}, m)
	long, err := readWith(options, longText)
	if err != nil || strings.Contains(longText, "@spirv_") && strings.Contains(longText, "built_in") {
		return
	}
	if got, want := outline(again), outline(long); !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s\nfrom\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"), text)
	}
}

func TestCompactTextKeepsTheModulesOfAllLitFiles(t *testing.T) {
	checked := 0
	for _, chunk := range littest.Chunks(t, "../test/*/*.mlir") {
		if m, err := readWith(textir.ReadOptions{AllowUnregistered: true}, chunk); err == nil {
			checkCompact(t, m)
			checked++
		}
	}
	if checked < 100 {
		t.Errorf("only %d chunks were read", checked)
	}
}

func TestCompactTextWithOneTokenChangedIsRefusedOrKept(t *testing.T) {
	token := regexp.MustCompile(`\s*("[^"]*"|[\w%@!^#$]+|.)`)
	random, accepted := rand.New(rand.NewPCG(17, 1)), 0
	for _, chunk := range littest.Chunks(t, "../test/compact/*.mlir") {
		tokens := token.FindAllString(chunk, -1)
		for range tokens {
			changed := slices.Clone(tokens)
			at, other := random.IntN(len(tokens)), tokens[random.IntN(len(tokens))]
			changed[at] = []string{"", other, other + tokens[at]}[random.IntN(3)]
			if m, err := readWith(textir.ReadOptions{}, strings.Join(changed, "")); err == nil {
				checkCompact(t, m)
				accepted++
			} else if list := diag.ListOf(err); len(list) == 0 || list[0].Position().Line == 0 {
				t.Errorf("%v has no position", err)
			}
		}
	}
	if accepted == 0 {
		t.Error("no changed text was accepted")
	}
}

func inCompactFunction(body string) string {
	return `!Light = !spirv.struct<Light, (color: vector<3xf32>, range: f32)>
spirv.module Logical GLSL450 {
  GlobalVariable @light : !spirv.ptr<!Light, Private>
  Function @f(%x: f32, %v: vector<3xf32>, %i: si32) {
` + body + "\n    Return\n  }\n}\n"
}

func TestErrorsInCompactTextPointAtTheirOperand(t *testing.T) {
	const firstLine = 5
	deep := strings.Repeat("FNegate(", limit.ExpressionNesting)
	for marked, want := range map[string]string{
		"%0 = FAdd(%x, FMul(%x, »%v))":                        "operand #1 must be 'f32' like operand #0, but got 'vector<3xf32>'",
		"%0 = FAdd(%x, GL.Sin(»%i))":                          "operand #0 must be 16/32-bit float",
		"%0 = FMul(%x, »2)":                                   "but got 'si32'; a float has a dot",
		"Store @light.range, »FNegate(%v)":                    "must be 'f32', which operand #0 points to",
		"%0 = FNegate(Load(@light».rnage))":                   "there is no member 'rnage' in '!spirv.struct<Light, (color: vector<3xf32>, range: f32)>'; did you mean 'range'?",
		"%0 = FNegate(Load(»@lihgt.range))":                   "declared above; did you mean 'light'?",
		"%0 = Load(@light.color».xy)":                         "swizzle the value",
		"%0 = FNegate(%v».w)":                                 "has no component 'w'",
		"%0 = %v[»%i]":                                        "use VectorExtractDynamic",
		"%0 = @light[»%i]":                                    "is chosen by its name or a number",
		"%0 = FNegate(»Bitcast(%i))":                          "cannot be inferred; write it as in 'Bitcast(...) : type'",
		"%0 = FNegate(»@below(%i))":                           "write it as in '@below(...) : type'",
		"%0 = FNegate(»undef)":                                "write ': type' after it",
		"%0 = FNegate(»%later)":                               "if it is defined below, write ': type' after it",
		"%0 = FNegate(»GL.Normalise(%v))":                     "op 'GL.Normalise' is unknown; did you mean 'GL.Normalize'?",
		"%0 = FNegate(»FAdd(%x))":                             "expected 2 operands, but found 1",
		"%0 = FNegate(%x, »%x)":                               "has no place for this operand",
		"%0 = FNegate(»Store(@light.range, %x))":              "'Store' has no result",
		"%0 = FAdd(%x »%x)":                                   "expected ',' or the end of the operands",
		"%0 = FAdd(%x, »)":                                    "expected an operand",
		"%0 = FAdd»(%x, FNegate(%x)":                          "this '(' is not closed",
		"%0 = FNegate(%x »* 2.0)":                             "there are no operators",
		"%0 = FAdd(%x, »1.5f)":                                "is not a number",
		"%0 = FAdd(%v, [1.0, »%x, 2.0])":                      "a list holds only literals",
		"%0 = »%x":                                            "a value cannot be given a second name",
		"%0 = FNegate(»CompositeConstruct(%x) : i1)":          "operand #0 must be",
		"%0 = »Dot(%v, %v) : f16":                             "same element type",
		"%0 = " + deep + "FNegate»(%x":                        "deeper than the limit of 256",
		"%0 = AtomicIAdd(@light, »%i, <None>, 1)":             "expected a Scope in angle brackets",
		"Switch %i, default: ^a, »^a\n^a:":                    "expected a number and ':'",
		"%0 = FMul(%v, »%x)":                                  "VectorTimesScalar takes",
		"%0 = FAdd(%v, »1.0)":                                 "make a vector of it",
		"%0 = FAdd(%x, »@light.range)":                        "write Load(...)",
		"%0 = CompositeConstruct(%v, »1)":                     "write a dot",
		"%0 = FNegate(»normalize(%v))":                        "did you mean 'GL.Normalize'?",
		"%0 = FNegate(»spirv.FAdd(%x, %x))":                   "did you mean 'FAdd'?",
		"%0 = »OpFAdd(%x, %x)":                                "write 'FAdd', or",
		"%0 = %v.r; »DebugPrintf \"a\"":                       "did you mean 'DebugPrintf.DebugPrintf'?",
		"%0 = %v.bgr; »@light.range = %x":                     "write 'Store @variable, value'",
		"»%v.x = 1.0":                                         "there is no assignment",
		"%0 = %v.x »{indices = [1 : i32]}":                    "'indices' is given twice",
		"%0 = Variable : »vec4":                               "expected a type, such as",
		"%0 = »Variable":                                      "as in 'Variable : f32'",
		"%0 = FNegate(FNegate »(%x))":                         "no blank may stand",
		"%0 = FNegate(»/* why */ %x)":                         "a comment begins with //",
		"SelectionMerge ^a, <Flatten>, »4":                    "has no place",
		"selection { Branch »^end }":                          "the label of their end begins with ^merge",
		"selection { Branch ^merge#2; ^a: Branch »^merge#1 }": "without braces",
		"loop { ^h: selection { Branch »^merge#1 } BranchConditional true, ^h, ^merge#1 }": "'^merge#1' is a label outside these braces",
		"loop { ^h: Branch ^merge#1; ^a: selection { Branch »^merge#1 } Branch ^h }":       "'^merge#1' is a label outside these braces",
		"%0 = FNegate(Load(@light.range) »: stride=4)":                                     "only a pointer has a stride",
	} {
		before, after, _ := strings.Cut(marked, "»")
		_, err := readWith(textir.ReadOptions{}, inCompactFunction(before+after))
		if place := fmt.Sprintf("in.mlir:%d:%d: ", firstLine, len(before)+1); err == nil || !strings.HasPrefix(err.Error(), place) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s: got %v, want %s%s", marked, err, place, want)
		}
	}
	mustRead(t, inCompactFunction("%0 = "+deep+"%x"+strings.Repeat(")", limit.ExpressionNesting)))
}

func TestCompactTextMayHaveCommentsCRLFAndColours(t *testing.T) {
	want := printWith(t, compact, mustRead(t, inCompactFunction("Store @light.color, FAdd(%v.zyx, %v)\nStore @light.color.y, %v.x")))
	text := inCompactFunction("Store @light.color, // a comma,\nFAdd(%v.bgr // (\n, %v) // and,\nStore @light.color.g, %v.r")
	if got := printWith(t, compact, mustRead(t, strings.ReplaceAll(text, "\n", "\r\n"))); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestFloatsInCompactTextReadBackExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(17, 2))
	var body strings.Builder
	for i := range 300 {
		short := math.Float32bits(float32(random.IntN(2000)) * float32(math.Pow10(random.IntN(24)-12)))
		for j, constant := range []string{fmt.Sprintf("0x%X : f16", random.IntN(1<<16)), fmt.Sprintf("0x%X : f32", random.Uint32()),
			fmt.Sprintf("0x%X : f32", short), fmt.Sprintf("0x%X : f64", random.Uint64())} {
			fmt.Fprintf(&body, "%%%d = FNegate(%s)\n", 4*i+j, constant)
		}
	}
	checkCompact(t, mustRead(t, inCompactFunction(body.String())))
}

func TestCompactLinesStayReadablyWide(t *testing.T) {
	var body strings.Builder
	body.WriteString("%0 = FNegate(%x)\n")
	for i := range 400 {
		fmt.Fprintf(&body, "%%%d = FAdd(%%%d, %d.5)\n", i+1, i, i)
	}
	count := 0
	fmt.Fprintf(&body, "%%401 = CompositeConstruct(%s) : !spirv.array<300 x f32>", joined(300, func() string {
		count++
		return fmt.Sprintf("FMul(%%x, %d.0)", count)
	}))
	m := mustRead(t, inCompactFunction(body.String()))
	checkCompact(t, m)
	for line := range strings.Lines(printWith(t, compact, m)) {
		if len(line) > 140 {
			t.Errorf("too wide: %s", line)
		}
	}
}

// compactLibrary has functions enough to be read and printed in parallel. Each uses a global that stands at every so many.
func compactLibrary(functions, globalEvery int) string {
	var text strings.Builder
	text.WriteString("spirv.module Logical GLSL450 {\n")
	for i := range functions {
		if i%globalEvery == 0 {
			fmt.Fprintf(&text, "  GlobalVariable @g%d : !spirv.ptr<vector<4xf32>, Private>\n", i/globalEvery)
		}
		fmt.Fprintf(&text, "  Function @f%d(%%arg0: f32) {\n", i)
		for j := range 20 {
			fmt.Fprintf(&text, "    Store @g%d.x, FAdd(FMul(Load(@g0.y), %%arg0), %d.5)\n", i/globalEvery, 20*i+j)
		}
		text.WriteString("    Return\n  }\n")
	}
	return text.String() + "}\n"
}

func TestLongCompactTextIsTheSameOnAnyNumberOfGoroutines(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	for _, globalEvery := range []int{1000, 70} {
		want := compactLibrary(300, globalEvery)
		if got := printWith(t, compact, mustRead(t, want)); got != want {
			t.Errorf("with a global every %d functions, the text changes", globalEvery)
		}
	}
}

// BenchmarkCompact reads and prints two modules in both forms, side by side.
func BenchmarkCompact(b *testing.B) {
	for name, text := range map[string]string{"shader": littest.Chunks(b, "../test/compact/edits.mlir")[0], "library": compactLibrary(1000, 1000)} {
		m := mustRead(b, text)
		for _, form := range []textir.PrintOptions{{}, compact} {
			text := printWith(b, form, m)
			b.Run(fmt.Sprintf("%s/read/compact=%t", name, form.Compact), func(b *testing.B) {
				for b.Loop() {
					mustRead(b, text)
				}
			})
			b.Run(fmt.Sprintf("%s/print/compact=%t", name, form.Compact), func(b *testing.B) {
				for b.Loop() {
					printWith(b, form, m)
				}
			})
		}
	}
}
