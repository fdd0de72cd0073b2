package spvasm_test

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/spvasm"
)

const headerBytes = 20

func hexWords(data []byte) string {
	var words []string
	for ; len(data) >= 4; data = data[4:] {
		words = append(words, fmt.Sprintf("%x", binary.LittleEndian.Uint32(data)))
	}
	return strings.Join(words, " ")
}

func mustAssemble(t testing.TB, text string) []byte {
	t.Helper()
	data, err := spvasm.Assemble("test.spvasm", text)
	if err != nil {
		t.Fatalf("%.2000s: %v", text, err)
	}
	return data
}

// The words are those that spirv-as gives.
var syntaxCases = []struct{ text, words string }{
	{"%a = OpTypeVoid;comment\r\n%b = OpTypeVector %c 4", "20013 1 40017 2 3 4"},
	{"%r = OpUndef %t", "30001 1 2"},
	{"%x = OpTypeInt 010 +1 %y = OpTypeInt 0X1f 0", "40015 1 8 1 40015 2 1f 0"},
	{`OpName %a "a;\n\"\\" OpSourceExtension "b` + "\r\n" + `"`, "40005 1 226e3b61 5c 20004 a0d62"},
	{"OpStore %a %b MakePointerAvailable|Aligned 16 %c", "6003e 1 2 a 10 3"},
	{"OpMemoryModel Logical OpenCL OpCapability StorageUniform16", "3000e 0 2 20011 1152"},
	{`OpDecorateStringGOOGLE %a HlslSemanticGOOGLE "x"`, "41600 1 1603 78"},
	{"OpDecorate %a FPMaxErrorDecorationINTEL 1", "40047 1 181a 3f800000"},
	{`!1 !2 3 "a" %x -1 1.5 0x10`, "1 2 3 61 1 ffffffff 3fc00000 10"},
	{"OpCapability !1 2\n!3 OpNop !4", "40011 1 2 3 10000 4"},
	{"%r = OpUndef !7 8", "40001 7 1 8"},
	{"OpUnknown(21, 4) %a 32 0 OpUnknown( 0x9000 ,1 )", "40015 1 20 0 19000"},
	{"%r = OpSpecConstantOp %t CompositeExtract %a 7", "60034 1 2 51 3 7"},
	{"%t = OpTypeInt 64 1 %v = OpUndef %t OpSwitch %v %d -2 %l", "40015 1 40 1 30001 1 2 600fb 2 3 fffffffe ffffffff 4"},
	{`%s = OpExtInstImport "OpenCL.std" %r = OpExtInst %t %s vloadn %a %b 3`, "5000b 1 6e65704f 732e4c43 6474 8000c 2 3 1 ab 4 5 3"},
	{`%s = OpExtInstImport "NonSemantic.x" %r = OpExtInst %t %s 9 %a`, "6000b 1 536e6f4e 6e616d65 2e636974 78 6000c 2 3 1 9 4"},
}

func TestSyntax(t *testing.T) {
	for _, c := range syntaxCases {
		if got := hexWords(mustAssemble(t, c.text)[headerBytes:]); got != c.words {
			t.Errorf("%s: got %s, want %s", c.text, got, c.words)
		}
	}
}

func TestNumbers(t *testing.T) {
	for declaration, cases := range map[string]string{ // nothing after "=" means an error
		"Int 16 1":                      "-1=ffffffff 0xffff=ffffffff -0x8000=ffff8000 32767=7fff -0=0 0x10000= 32768= -32769= 0177777= 1.0= 1_0=",
		"Int 8 0":                       "255=ff 256= -1= 08=",
		"Int 48 1":                      "0x800000000000=0,ffff8000",
		"Int 64 1":                      "-9223372036854775808=0,80000000 9223372036854775808= -9223372036854775809= 18446744073709551615=",
		"Int 64 0":                      "18446744073709551615=ffffffff,ffffffff 18446744073709551616=",
		"Int 128 0":                     "1= !1=1",
		"Float 32":                      "1.=3f800000 .1=3dcccccd -0=80000000 1e-50=0 1e-40=116c2 -0x1p128=ff800000 0x1.000002p+128=7f800001 0x3p127=7fc00000 0x1p200=7f800000 0x1.ffffffp0=3fffffff 0x1.8p-149=1 1e40= inf= 0x10= 1.5f=",
		"Float 64":                      "0.1=9999999a,3fb99999 0x1.0000000000001p1024=1,7ff00000 1e-320=7e8,0",
		"Float 16":                      "0.3=34cc 1.00097655=3c01 65519=7bff 1e-7=1 0x1.8p16=7e00 65536=",
		"Float 16 BFloat16KHR":          "0.1=3dcc 0x1.8p128=7fc0",
		"Float 8 Float8E4M3EXT":         "0.1=1c 448=7e 0x1.ep8=7f 470= 480=",
		"Float 8 Float8E5M2EXT":         "57344=7b 0x1p16=7c 65536=",
		"Float 6 Float6E2M3EXT":         "-1=28 7.5=1f 8=",
		"Float 4 Float4E2M1EXT":         "0.5=1 -6=f 7=",
		"Float 8 Float8UnsignedE8M0EXT": "1=7f 0x1p-127=0 3= 0= -1=",
		"Float 8 MXInt8EXT":             "1=40 -1=c0 0x1p-6=1 0.51= 2=",
	} {
		for _, c := range strings.Fields(cases) {
			literal, want, _ := strings.Cut(c, "=")
			data, err := spvasm.Assemble("", "%t = OpType"+declaration+" %c = OpConstant %t "+literal)
			_, got, _ := strings.Cut(hexWords(data), "002b 1 2 ")
			if got != strings.ReplaceAll(want, ",", " ") {
				t.Errorf("%s as %s: got %q and %v, want %q", literal, declaration, got, err, want)
			}
		}
	}
}

func TestHeaderAndNumericIDs(t *testing.T) {
	const ids = "%a = OpTypeVector %2 2 %7 = OpTypeVector %b 2 %1 = OpTypeBool"
	for _, c := range []struct {
		options     spvasm.AssembleOptions
		text, words string
	}{
		{spvasm.AssembleOptions{}, ids, "10600 0 6 0 40017 1 2 2 40017 3 4 2 20014 5"},
		{spvasm.AssembleOptions{PreserveNumericIDs: true}, ids, "10600 0 8 0 40017 3 2 2 40017 7 4 2 20014 1"},
		{spvasm.AssembleOptions{}, "\uFEFF; SPIR-V\r\n; Version: 1.2\r\nOpNop\r\n", "10200 0 1 0 10000"},
		{spvasm.AssembleOptions{}, "OpNop\n; Version: 1.2", "10600 0 1 0 10000"},
		{spvasm.AssembleOptions{Version: spec.V1_4}, "; Version: 1.2\nOpNop", "10400 0 1 0 10000"},
	} {
		data, err := c.options.Assemble("", c.text)
		if got := hexWords(data); got != "7230203 "+c.words {
			t.Errorf("%+v on %q: got %s and %v, want %s", c.options, c.text, got, err, c.words)
		}
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		"OpNop\n%a = OpTypeVod":           "2:6: error: unknown opcode 'OpTypeVod'; did you mean 'OpTypeVoid'?",
		"OpCapability Shadr":              "1:14: error: unknown Capability 'Shadr'; did you mean 'Shader'?",
		"OpCapability 1":                  "1:14: error: unknown Capability '1'; to give it by number, write !1",
		"OpStore %a %b Volatile|Alined 4": "1:24: error: unknown MemoryAccess 'Alined'; did you mean 'Aligned'?",
		"OpStore %a\nOpNop":               "1:11: error: OpStore ends before its operand 'object'",
		"OpReturn %a":                     "1:10: error: OpReturn takes no more operands, but '%a' follows",
		"OpTypeVoid":                      "1:1: error: OpTypeVoid has a result, so it needs '%name =' before it",
		"%a = OpNop":                      "1:1: error: OpNop has no result to call %a",
		"%a= OpTypeVoid":                  "1:1: error: the '=' after a result needs a blank on each side",
		"OpName %a \"b\nOpNop":            "1:11: error: the string has no closing quote",
		"OpName %a.b \"\"":                "1:8: error: the name of an id has only letters, digits and '_', unlike '%a.b'",
		"OpUnknown(5, 3) %a":              "1:1: error: the word count is 3, but the instruction has 2",
		"%c = OpSpecConstantOp %t OpIAdd": "1:26: error: OpSpecConstantOp names its operation without 'Op': write IAdd",
		"%c = OpConstant %t 1":            "1:20: error: the type of a constant must be an OpTypeInt or OpTypeFloat that stands before it",
		"%t = OpTypeInt x 0 %c = OpConstant %t 1\nOpFoo":                  "1:16: error: 'x' is not an integer\nt:2:1: error: unknown opcode 'OpFoo'",
		`%s = OpExtInstImport "GLSL.std.450" %r = OpExtInst %t %s Sqr %a`: "1:58: error: GLSL.std.450 has no instruction 'Sqr'; did you mean 'Sqrt'?",
		"%s = OpTypeStruct" + strings.Repeat(" %m", 65534):                "1:1: error: the instruction has 65536 words, and the limit is 65535",
	} {
		_, err := spvasm.Assemble("t", text)
		var got []string
		for _, d := range diag.ListOf(err) {
			got = append(got, d.Error())
		}
		if strings.Join(got, "\n") != "t:"+want {
			t.Errorf("%.80s: got %q, want %q", text, got, want)
		}
	}
}

func FuzzAssemble(f *testing.F) {
	for _, c := range syntaxCases {
		f.Add(c.text)
	}
	f.Add(friendly)
	f.Add(odd)
	f.Fuzz(func(t *testing.T, text string) {
		data, err := spvasm.Assemble("", text)
		if err == nil {
			checkRoundTrip(t, data)
		} else if faults := diag.ListOf(err); len(faults) == 0 || faults[0].Position().Line == 0 {
			t.Errorf("an error with no position: %v", err)
		}
	})
}
