package spvbin_test

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/spvbin"
)

func withWord(data []byte, index int, word uint32) []byte {
	data = slices.Clone(data)
	binary.LittleEndian.PutUint32(data[4*index:], word)
	return data
}

func TestDecodeNamesTheWrongKindOfFile(t *testing.T) {
	valid := assembleLoosely(commonAssembly)
	for want, data := range map[string][]byte{
		"word 0: error: the input is empty":                          nil,
		"use --serialize":                                            []byte("spirv.module Logical GLSL450 {}"),
		"Khronos assembly, not a":                                    []byte("  OpCapability Shader\n"),
		"does not begin with the magic number":                       {0x7F, 'E', 'L', 'F', 2, 1, 1, 0},
		"not a whole number of 32-bit words":                         valid[:len(valid)-1],
		"ends inside its header":                                     valid[:16],
		"word 1: error: unknown SPIR-V version 0x00010700":           withWord(valid, 1, 0x10700),
		"word 1: error: unknown SPIR-V version 0x00020000":           withWord(withWord(valid, 1, 0x20000), 5, 2<<16|9999),
		"word 5: error: unknown opcode 9999":                         withWord(valid, 5, 2<<16|9999),
		"word 5: error: OpCapability: the instruction's word count":  withWord(valid, 5, 17),
		"word 5: error: OpCapability: unknown Capability 123456":     withWord(valid, 6, 123456),
		"word 25: error: OpTypeFunction %6: the instruction has 3 w": valid[:len(valid)-4],
		"below the header's bound of 4":                              withWord(valid, 3, 4),
	} {
		expectDecodeError(t, spvbin.DecodeOptions{}, data, want)
	}
}

func TestDecodeLocatesFaults(t *testing.T) {
	for _, c := range []struct{ assembly, want string }{
		{`%v = OpTypeVector %two 3 | OpName %v "bad"`, `word 28: error: OpTypeVector %7 "bad": expected a type, but %4 is an OpConstant`},
		{`%int = OpTypeFloat 32`, "the id is already defined by the OpTypeInt at word 12"},
		{`%s = OpTypeStruct %s`, "%7 is used before it is defined"},
		{`%p = OpTypePointer Private %p`, "nesting limit"},
		{`%s = OpTypeStruct %int | OpMemberName %s 1 "x"`, "there is no member 1 among the 1 of %7"},
		{`OpDecorate %nothing Flat`, "OpDecorate: %7 is not defined"},
		{`OpDecorate %two !30`, "the instruction ends before its operand"},
		{`OpUnknown(26, 3) %b 4`, "1 word(s) after its last operand"},
		{`OpExtension !0x41414141`, "a string runs past the end"},
		{`%set = OpExtInstImport "Made.Up"`, `unknown extended instruction set "Made.Up"`},
		{`OpTypeStructContinuedINTEL %int`, "there is no OpTypeStruct before it to continue"},
		{`OpSource GLSL 450 | OpSourceContinued "x"`, "has no text to continue"},
		{`OpMemoryModel Logical Vulkan`, "already has a memory model"},
		{`%c = OpConstant %int !1 2`, "a number of 32 bits takes 1 word(s), not 2"},
		{`%a = OpTypeArray %int %two | %c = OpConstantComposite %a %two`, "the type has 2 part(s), but the constant has 1"},
		{`%a = OpTypeArray %int %two | %c = OpConstantComposite %a %two %true`, "part 1, %5, does not have the type"},
		{`%c = OpSpecConstantOp %int Load %two`, "OpLoad cannot be inside OpSpecConstantOp"},
		{`%c = OpSpecConstantOp %int IAdd %two %true`, "word 28: error: OpSpecConstantOp %7: 'spirv.IAdd' op"},
		{`%p = OpTypePointer Input %int | %v = OpVariable %p Output`, "must be a pointer into its storage class, Output"},
		{`%x = OpIAdd %int %two %two`, "must be inside a function"},
		{`%f = OpFunction %void None %action`, "the binary ends before its OpFunctionEnd"},
		{`%f = OpFunction %int None %action | OpFunctionEnd`, "the result type is not that of the function's type"},
		{inFunction(`%t = OpTypeFloat 32 | OpReturn`), "cannot be inside a function"},
		{inFunction(`%x = OpNot %int %two`), "the last block has no terminator"},
		{inFunction(`OpReturn | OpReturn`), "must be inside a block"},
		{inFunction(`%x = OpNot %int %entry | OpReturn`), "expected a value, but %8 is an OpLabel"},
		{inFunction(`OpBranch %two`), "expected a label, but %4 is an OpConstant"},
		{inFunction(`OpSelectionMerge %entry None | OpReturn`), "expected a branch after OpSelectionMerge"},
		{inFunction(`OpSwitch %two %b !1 | %b = OpLabel | OpReturn`), "ends inside a case"},
		{inFunction(`OpBranch %b | %b = OpLabel | %x = OpPhi %int | OpReturn`), "OpPhi %10: it needs exactly one value for the branch at word 35"},
		{inFunction(`OpBranch %b | %b = OpLabel | %x = OpPhi %int %two %entry %two %b | OpReturn`), "does not branch to its block"},
		{inFunction(`%x = OpNot %int %two | OpReturn`) + `%g = OpFunction %void None %action | %b = OpLabel
			%y = OpNot %int %x | OpReturn | OpFunctionEnd`, "%9 belongs to the body of a function"},
	} {
		expectDecodeError(t, spvbin.DecodeOptions{}, assembleLoosely(commonAssembly+c.assembly), c.want)
	}
}

func TestTolerateGivesTheModuleAndItsFaults(t *testing.T) {
	var faults []string
	options := spvbin.DecodeOptions{Tolerate: func(d *diag.Diagnostic) { faults = append(faults, d.Message) }}
	text := decodedText(t, options, assembleLoosely(commonAssembly+inFunction(`%x = OpFNegate %int %two | OpReturn`)))
	if len(faults) != 1 || !strings.Contains(faults[0], "'spirv.FNegate' op") || !strings.Contains(text, "spirv.FNegate") {
		t.Errorf("got the faults %q and the text\n%s", faults, text)
	}
}

func TestDecodeNamesTheNestingLimit(t *testing.T) {
	types := "%t0 = OpTypeFloat 32\n" + joinEach(limit.TypeNesting, "\n", func(i int) string {
		return fmt.Sprintf("%%t%d = OpTypeArray %%t%d %%two", i+1, i)
	})
	expectDecodeError(t, spvbin.DecodeOptions{}, assembleLoosely(commonAssembly+types), fmt.Sprint("the limit of ", limit.TypeNesting))
}
