package reflection_test

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/sebdah/goldie/v2"

	"github.com/spvir/spvir/reflection"
	"github.com/spvir/spvir/spvasm"
)

func Example() {
	binary, err := os.ReadFile("../examples/tint.spv")
	if err != nil {
		log.Fatal(err)
	}
	module, err := reflection.Reflect("tint.spv", binary)
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range module.Descriptors {
		fmt.Println(d.Set, d.Binding, d.Type, d.Name)
	}
	// Output:
	// 0 0 COMBINED_IMAGE_SAMPLER photo
	// 0 1 UNIFORM_BUFFER look
	// 1 0 COMBINED_IMAGE_SAMPLER mask
}

func reflectAssembly(t *testing.T, text string) (*reflection.Module, error) {
	t.Helper()
	binary, err := spvasm.Assemble("test.spvasm", text)
	if err != nil {
		t.Fatal(err)
	}
	return reflection.Reflect("test.spv", binary)
}

func TestShaders(t *testing.T) {
	for _, name := range []string{"resources.comp", "interface.vert"} {
		text, err := os.ReadFile("testdata/" + name + ".spvasm")
		if err != nil {
			t.Fatal(err)
		}
		module, err := reflectAssembly(t, string(text))
		if err != nil {
			t.Fatal(err)
		}
		goldie.New(t).AssertJson(t, name, module)

		var again reflection.Module
		if data, _ := json.Marshal(module); json.Unmarshal(data, &again) != nil || !reflect.DeepEqual(module, &again) {
			t.Errorf("%s comes back from JSON as %+v", name, again)
		}
	}
}

func TestEachEntryPointHasItsOwnUses(t *testing.T) {
	module, err := reflectAssembly(t, `OpMemoryModel Logical GLSL450
		OpEntryPoint GLCompute %writer "writer"
		OpEntryPoint Fragment %idle "idle"
		OpExecutionModeId %writer LocalSizeId %one %wide %one
		OpDecorate %wide SpecId 7
		OpDecorate %odd SpecId 8
		OpDecorate %buffer Binding 5
		%void = OpTypeVoid
		%u32 = OpTypeInt 32 0
		%f32 = OpTypeFloat 32
		%one = OpConstant %u32 1
		%wide = OpSpecConstant %u32 64
		%odd = OpSpecConstant %f32 -0x1p+128
		%block = OpTypeStruct %u32
		%pointer = OpTypePointer StorageBuffer %block
		%buffer = OpVariable %pointer StorageBuffer
		%nothing = OpConstantNull %block
		%plain = OpTypeFunction %void
		%taking = OpTypeFunction %void %pointer
		%clear = OpFunction %void None %taking
		%target = OpFunctionParameter %pointer
		%1 = OpLabel OpStore %target %nothing OpReturn OpFunctionEnd
		%writer = OpFunction %void None %plain
		%2 = OpLabel %3 = OpFunctionCall %void %clear %buffer OpReturn OpFunctionEnd
		%idle = OpFunction %void None %plain
		%4 = OpLabel OpReturn OpFunctionEnd`)
	if err != nil {
		t.Fatal(err)
	}
	writer, idle, buffer := module.EntryPoints[0], module.EntryPoints[1], module.Descriptors[0]
	odd, _ := json.Marshal(module.SpecConstants[1].Default)
	got := fmt.Sprint(writer.Descriptors, idle.Descriptors, *writer.WorkgroupSize, *writer.WorkgroupSizeSpecIDs[1], buffer.Read, buffer.Write, string(odd))
	if want := `[0] [] [1 64 1] 7 false true"-Inf"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLengthsAreComputedFromDefaults(t *testing.T) {
	for computed, want := range map[string]uint64{
		"IAdd %n %two": 9, "ISub %n %two": 5, "IMul %n %two": 14, "UDiv %n %two": 3, "UMod %n %minus": 7, "UDiv %n %zero": 1,
		"SDiv %minus %minus": 1, "SRem %n %minus": 2, "SMod %minus %n": 2, "SNegate %minus": 5, "Not %minus": 4,
		"ShiftLeftLogical %n %two": 28, "ShiftRightLogical %minus %n": 1<<25 - 1, "BitwiseXor %n %two": 5,
		"Select %less %n %two": 7, "Select %more %n %two": 2, "CompositeExtract %size 1": 7, "IMul %wide %two": 14,
	} {
		module, err := reflectAssembly(t, `OpMemoryModel Logical GLSL450
			OpEntryPoint GLCompute %main "main"
			OpExecutionModeId %main LocalSizeId %wide %two %two
			OpName %again "N"
			OpDecorate %n SpecId 4 OpDecorate %again SpecId 4 OpDecorate %samplers Binding 0
			%void = OpTypeVoid %bool = OpTypeBool %int = OpTypeInt 32 1 %pair = OpTypeVector %int 2
			%zero = OpConstant %int 0 %two = OpConstant %int 2 %minus = OpConstant %int -5
			%n = OpSpecConstant %int 7 %again = OpSpecConstant %int 7
			%size = OpSpecConstantComposite %pair %two %n
			%wide = OpSpecConstantOp %int CompositeExtract %size 1
			%less = OpSpecConstantOp %bool SLessThan %minus %n
			%more = OpSpecConstantOp %bool ULessThan %minus %n
			%length = OpSpecConstantOp %int `+computed+`
			%sampler = OpTypeSampler %array = OpTypeArray %sampler %length %pointer = OpTypePointer UniformConstant %array
			%samplers = OpVariable %pointer UniformConstant
			%plain = OpTypeFunction %void
			%main = OpFunction %void None %plain %1 = OpLabel OpReturn OpFunctionEnd`)
		if err != nil {
			t.Fatal(err)
		}
		got := fmt.Sprint(module.Descriptors[0].Count, *module.EntryPoints[0].WorkgroupSize, module.SpecConstants)
		if want := fmt.Sprint(want, " [7 2 2] [{4 N i32 4 7}]"); got != want {
			t.Errorf("%s: got %s, want %s", computed, got, want)
		}
	}
}

func TestExponentialTypesAreRefused(t *testing.T) {
	text := "OpMemoryModel Logical GLSL450\n%t0 = OpTypeInt 32 0\n"
	for i := range 40 {
		text += fmt.Sprintf("%%t%d = OpTypeStruct %%t%d %%t%d\n", i+1, i, i)
	}
	_, err := reflectAssembly(t, text+"%p = OpTypePointer PushConstant %t40\n%v = OpVariable %p PushConstant")
	if err == nil || !strings.Contains(err.Error(), "more than the limit") {
		t.Errorf("got %v", err)
	}
}
