package spvbin_test

import (
	"strings"
	"testing"

	"github.com/spvir/spvir/spvasm"
	"github.com/spvir/spvir/spvbin"
	"github.com/spvir/spvir/textir"
)

// assembleLoosely takes one instruction to a line, or several with " | " between them.
func assembleLoosely(text string) []byte {
	data, err := spvasm.Assemble("test.spvasm", strings.ReplaceAll(text, " | ", "\n"))
	if err != nil {
		panic(err)
	}
	return data
}

// commonAssembly takes words 5 to 27 and ids 1 to 6.
const commonAssembly = `OpCapability Shader | OpMemoryModel Logical GLSL450
%void = OpTypeVoid | %int = OpTypeInt 32 0 | %bool = OpTypeBool | %two = OpConstant %int 2
%true = OpConstantTrue %bool | %action = OpTypeFunction %void
`

// inFunction returns a function whose first block, %entry, begins with body.
func inFunction(body string) string {
	return "\n%f = OpFunction %void None %action | %entry = OpLabel | " + body + " | OpFunctionEnd\n"
}

func decodedText(t testing.TB, options spvbin.DecodeOptions, data []byte) string {
	t.Helper()
	m, err := options.Decode("test.spv", data)
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	if err := textir.Print(&text, m); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func expectDecodeError(t *testing.T, options spvbin.DecodeOptions, data []byte, want string) {
	t.Helper()
	if _, err := options.Decode("test.spv", data); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want one with %q", err, want)
	}
}
