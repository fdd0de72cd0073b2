package spvbin_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spvbin/internal/encode"
)

func TestOriginsLeadBackToTheText(t *testing.T) {
	m := readLibrary(t, `spirv.GlobalVariable @spirv_var_0 bind(0, 1) : !spirv.ptr<!spirv.struct<Light, (f32 [0])>, Uniform>
spirv.func @f(%x: i32, %c: i1) -> i32 "None" {
  %seven = spirv.Constant 7 : i32
  %0 = spirv.IAdd %x, %seven {no_signed_wrap} : i32
  spirv.BranchConditional %c, ^end(%0 : i32), ^end(%x : i32)
^end(%chosen: i32):
  spirv.ReturnValue %chosen : i32
}`)
	origins := new(stream.Origins)
	result, err := encode.Module(m, false, false, origins)
	data := result.Binary
	if err != nil || !bytes.Equal(data, mustEncode(t, m)) {
		t.Fatalf("asking for origins changes the binary: %v", err)
	}
	binary, err := stream.Read("test.spv", data)
	if err != nil || len(binary.Insts) != len(origins.Positions) {
		t.Fatalf("%d positions do not fit the binary: %v", len(origins.Positions), err)
	}
	var got []string
	for i, inst := range binary.Insts {
		line := origins.Source.Position(origins.Positions[i]).Line
		got = append(got, strings.TrimSpace(fmt.Sprintf("%d %v %s", line, inst.Opcode, origins.Name(inst.Result))))
	}
	expectText(t, strings.Join(got, "; "), "1 OpCapability; 1 OpMemoryModel; 2 OpName; 3 OpName; 2 OpMemberDecorate; 2 OpDecorate;",
		"5 OpDecorate; 2 OpTypeFloat f32; 2 OpTypeStruct Light;", "2 OpVariable @spirv_var_0; 3 OpTypeInt i32;",
		"4 OpConstant; 3 OpFunction @f; 3 OpFunctionParameter %x; 3 OpFunctionParameter %c; 4 OpLabel; 5 OpIAdd %0; 6 OpBranchConditional;",
		"8 OpLabel; 7 OpPhi %chosen; 8 OpReturnValue; 6 OpLabel; 6 OpBranch; 3 OpFunctionEnd")
}
