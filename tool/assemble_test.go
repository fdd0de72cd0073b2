package tool

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const assemblyText = `; Version: 1.1
OpCapability Shader
OpCapability Linkage
OpMemoryModel Logical GLSL450
OpName %f "listed"
%void = OpTypeVoid
%action = OpTypeFunction %void
%f = OpFunction %void None %action
%30 = OpLabel
OpReturn
OpFunctionEnd
`

func (w workspace) contains(got string, parts ...string) {
	w.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			w.Errorf("%q is not in\n%s", part, got)
		}
	}
}

func TestAssemblyStandsWhereABinaryDoes(t *testing.T) {
	w := newWorkspace(t, map[string]string{"a.spvasm": assemblyText, "m.mlir": moduleNamed("written")})
	text := strings.Replace(moduleNamed("listed"), "v1.0", "v1.1", 1)
	w.equal(w.run("spv-translate --deserialize a.spvasm", "", 0, ""), text)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(assemblyText)
	for _, variant := range []string{assemblyText, "\uFEFF" + strings.ReplaceAll(assemblyText, "\n", "\r\n"), utf16} {
		w.equal(w.run("spv-opt --no-implicit-module", variant, 0, ""), text+"\n")
	}
	w.run("spv-opt --cse a.spvasm -o b.spvasm", "", 0, "")
	w.contains(w.read("b.spvasm"), "; Version: 1.1\n", "%listed = OpFunction %void None")
	w.run("spv-translate --serialize m.mlir -o m.spvasm", "", 0, "")
	w.contains(w.read("m.spvasm"), "; Version: 1.0\n", "%written = OpFunction %void None")
}

func TestAssembleAndDisassemble(t *testing.T) {
	w := newWorkspace(t, map[string]string{"in/a.spvasm": assemblyText, "in/sub/invalid.spvasm": "OpReturn\nOpCapability !9999"})
	w.run("spv-translate --assemble --target-env vulkan1.1 in --out-dir bin", "", 0, "2 translated, 0 failed")
	w.run("spv-translate --disassemble bin --out-dir text", "", 0, "2 translated, 0 failed")
	w.contains(w.read("text/a.spvasm"), "; Version: 1.3\n", "%listed = OpFunction", "%4 = OpLabel")
	w.contains(w.read("text/sub/invalid.spvasm"), "OpReturn\n", "OpUnknown(17, 2) !9999")
	w.contains(w.run("spv-translate --assemble --preserve-numeric-ids --disassemble --raw-id", assemblyText, 0, ""),
		"; Version: 1.1\n", "%1 = OpFunction %2 None %3", "%30 = OpLabel")
	w.run("spv-translate --assemble", moduleNamed("f"), 1, "use --serialize")
	w.run("spv-translate --serialize", assemblyText, 1, "use --assemble")
}

func TestErrorsStandOnTheLinesOfAssembly(t *testing.T) {
	w := newWorkspace(t, nil)
	for _, c := range []struct{ old, new, want string }{
		{"OpReturn", "OpRetrun", "<stdin>:10:1: error: unknown opcode 'OpRetrun'; did you mean 'OpReturn'?"},
		{"OpReturn", "  OpBranch %action", "<stdin>:10:3: error: expected a label, but %action is an OpTypeFunction"},
		{"%action =", "%void = OpTypeBool\n%action =", "<stdin>:7:1: error: the id is already defined by the OpTypeVoid at line 6"},
	} {
		w.run("spv-opt", strings.Replace(assemblyText, c.old, c.new, 1), 1, c.want)
	}
}
