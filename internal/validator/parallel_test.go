package validator_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/spvir/spvir/spvasm"
	"github.com/spvir/spvir/validate"
)

func TestFindingsDoNotDependOnTheCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	const head = `OpCapability Shader
OpCapability Linkage
OpMemoryModel Logical GLSL450
%void = OpTypeVoid
%int = OpTypeInt 32 0
%one = OpConstant %int 1
%type = OpTypeFunction %void
%f = OpFunction %void None %type
%entry = OpLabel
`
	const wrongType, undominated = "%bad = OpFAdd %int %one %one", "OpBranch %next\n%dead = OpLabel\n%x = OpIAdd %int %one %one\nOpBranch %next\n" +
		"%next = OpLabel\n%y = OpIAdd %int %x %x"
	for _, c := range []struct {
		at         int
		line, want string
	}{
		{0, "", ""}, {0, wrongType, "OpFAdd"}, {1021, wrongType, "OpFAdd"}, {1022, wrongType, "OpFAdd"},
		{4999, wrongType, "OpFAdd"}, {2500, undominated, "OpIAdd"},
	} {
		lines := make([]string, 5000)
		for i := range lines {
			lines[i] = fmt.Sprintf("%%v%d = OpIMul %%int %%one %%one", i)
		}
		lines[c.at] = c.line
		binary, err := spvasm.Assemble("long", head+strings.Join(lines, "\n")+"\nOpReturn\nOpFunctionEnd")
		if err != nil {
			t.Fatal(err)
		}
		runtime.GOMAXPROCS(1)
		one := validate.Binary("long", binary)
		runtime.GOMAXPROCS(4)
		several := validate.Binary("long", binary)
		if (one == nil) != (c.want == "") || !strings.Contains(fmt.Sprint(one), c.want) || fmt.Sprint(one) != fmt.Sprint(several) {
			t.Errorf("with %q at %d, one core finds %v, and four find %v", c.line, c.at, one, several)
		}
	}
}
