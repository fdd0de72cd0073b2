package spvbin_test

import (
	"strings"
	"testing"

	"github.com/spvir/spvir/spvbin"
)

var portably = spvbin.DecodeOptions{Portable: true}

func TestPortableDropsOnlyNamesAndLines(t *testing.T) {
	text := decodedText(t, portably, assembleLoosely(commonAssembly+`OpEntryPoint GLCompute %f "run" | OpName %f "inner"
		%file = OpString "a.comp" | OpSource GLSL 450 %file | OpName %two "two" | OpName %x "x" | OpName %a "a<b>" | OpMemberName %a 0 "m"
		%a = OpTypeStruct %int | %b = OpTypeStruct %int | %c = OpTypeStruct %int | %all = OpTypeStruct %a %b %c
		%p = OpTypePointer Private %all | %v = OpVariable %p Private | OpName %v "state"`+
		inFunction(`OpLine %file 1 2 | %x = OpNot %int %two | OpReturn`)))
	expectText(t, text, "[Shader], []> {\n  spirv.GlobalVariable @state : ",
		"(!spirv.struct<a_b_, (i32)>, !spirv.struct<(i32)>, !spirv.struct<struct, (i32)>)",
		"spirv.func @run()", "%0 = spirv.Not %cst2_i32 : i32\n", "spirv.EntryPoint \"GLCompute\" @run\n")
}

func TestPortableJoinsAContinueConstruct(t *testing.T) {
	data := assembleLoosely(commonAssembly + inFunction(`OpBranch %head
		%head = OpLabel | OpLoopMerge %end %step None | OpBranchConditional %true %step %end
		%step = OpLabel | %x = OpNot %int %two | OpBranch %back
		%back = OpLabel | %y = OpSNegate %int %x | OpBranch %head
		%end = OpLabel | OpReturn`))
	expectText(t, decodedText(t, spvbin.DecodeOptions{}, data), "spirv.LoopMerge")
	text := decodedText(t, portably, data)
	expectText(t, text, "spirv.Not %cst2_i32 : i32\n      %1 = spirv.SNegate %0 : i32\n      spirv.Branch ^bb1\n")
	if strings.Contains(text, "spirv.LoopMerge") {
		t.Errorf("the marker is still in\n%s", text)
	}
}

func TestPortableNamesWhatIsNeeded(t *testing.T) {
	const variable = " | %p = OpTypePointer Private %t | %v = OpVariable %p Private"
	for _, c := range []struct{ assembly, want string }{
		{`OpCapability UntypedPointersKHR`, "needs the Capability UntypedPointersKHR, which MLIR 22 lacks"},
		{`OpExtension "SPV_ACME_new"`, `needs the extension "SPV_ACME_new"`},
		{`%t = OpTypeSampler` + variable, "word 34: error: OpVariable %9: not portable: needs the type '!spirv.sampler'"},
		{`%t = OpTypeStruct %int | OpDecorate %t BufferBlock` + variable, "the decoration BufferBlock on a struct"},
		{`%t = OpTypeFloat 32 | OpDecorate %v Centroid` + variable, "the decoration Centroid on 'spirv.GlobalVariable'"},
		{`%t = OpTypeFloat 32 | OpDecorate %p ArrayStride 4` + variable, "the decoration ArrayStride on a pointer"},
		{`%n = OpSpecConstant %int 1 | %t = OpTypeArray %int %n` + variable, "depends on the specialization constant @spirv_spec_const_0"},
		{`%t = OpTypeStruct %int | %p = OpTypePointer Uniform %t | %v = OpVariable %p Uniform`, "would add the decoration Block"},
		{`OpDecorate %two RelaxedPrecision`, "needs 'spirv.GlobalConstant'"},
		{`OpEntryPoint Vertex %f "a" | OpEntryPoint Fragment %f "b"` + inFunction(`OpReturn`), `an entry point "b"`},
		{inFunction(`%x = OpCopyObject %int %two | OpReturn`), "needs the op 'spirv.CopyObject'"},
		{`%t = OpTypeInt 32 1` + inFunction(`%x = OpIAdd %t %two %two | OpReturn`), "MLIR 22 cannot take this 'spirv.IAdd'"},
		{`%t = OpTypeStruct %int | %c = OpConstantComposite %t %two` + inFunction(`%x = OpCompositeExtract %int %c 0 | OpReturn`),
			"a list as a constant of type '!spirv.struct<(i32)>'"},
		{inFunction(`OpReturn | %dead = OpLabel | OpReturn`), "would leave out a block that nothing reaches"},
		{inFunction(`OpBranchConditional %true %b %b | %b = OpLabel | %x = OpPhi %int %two %entry | OpReturn`), "reaches in two ways"},
	} {
		expectDecodeError(t, portably, assembleLoosely(commonAssembly+c.assembly), c.want)
	}
}
