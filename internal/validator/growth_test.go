package validator_test

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/spvir/spvir/internal/assembly"
	"github.com/spvir/spvir/internal/validator"
	"github.com/spvir/spvir/internal/validator/env"
)

// A shape is what it adds to each part of a module. Text between braces is repeated, with # for the
// number of the repeat and + for the next; ^ counts down, and $ is the number of repeats.
type shape struct{ name, entries, decorations, globals, body, functions string }

const (
	compute  = `OpEntryPoint GLCompute %main "main" `
	size     = " OpExecutionMode %main LocalSize 1 1 1"
	fragment = `OpEntryPoint Fragment %main "main" `
	origin   = " OpExecutionMode %main OriginUpperLeft"

	manyEntries = `{OpEntryPoint Vertex %e# "e#" %g }`
	callChain   = "{%f# = OpFunction %void None %fn %l# = OpLabel %r# = OpFunctionCall %void %f+ OpReturn OpFunctionEnd }" +
		"%f$ = OpFunction %void None %fn %last = OpLabel OpStore %g %one OpReturn OpFunctionEnd "
	private    = "%g = OpVariable %private Private "
	wideStruct = "%wide = OpTypeStruct {%u32 }"
)

var shapes = []shape{
	{name: "blocks", body: "{OpBranch %b# %b# = OpLabel %x# = OpIAdd %u32 %one %one }"},
	{name: "selections", body: "{OpSelectionMerge %m# None OpBranchConditional %true %t# %m# %t# = OpLabel OpBranch %m# %m# = OpLabel }"},
	{name: "nested selections", body: "{OpSelectionMerge %m+ None OpBranchConditional %true %t# %m+ %t# = OpLabel }{OpBranch %m^ %m^ = OpLabel }"},
	{name: "nested loops", body: "{OpBranch %h+ %h+ = OpLabel OpLoopMerge %m+ %c+ None }{OpBranch %c^ %c^ = OpLabel OpBranchConditional %true %h^ %m^ %m^ = OpLabel }"},
	{name: "breaks", body: "OpBranch %h %h = OpLabel OpLoopMerge %m %c None OpBranch %b0 {%b# = OpLabel OpBranchConditional %true %m %b+ }" +
		"%b$ = OpLabel OpBranch %c %c = OpLabel OpBranch %h %m = OpLabel"},
	{name: "cases", body: "OpSelectionMerge %m None OpSwitch %one %m {# %c# }{%c# = OpLabel OpBranch %m }%m = OpLabel"},
	{name: "nested types", globals: "%t0 = OpTypeStruct %u32 {%t+ = OpTypeArray %t# %one }%p = OpTypePointer Private %t$ {%v# = OpVariable %p Private }"},
	{name: "nested layouts", decorations: "OpDecorate %t$ Block OpDecorate %v DescriptorSet 0 OpDecorate %v Binding 0 OpMemberDecorate %t0 0 Offset 0 {OpMemberDecorate %t+ 0 Offset 0 }",
		globals: "%t0 = OpTypeStruct %u32 {%t+ = OpTypeStruct %t# }%p = OpTypePointer Uniform %t$ %v = OpVariable %p Uniform"},
	{name: "members", decorations: "OpDecorate %wide Block {OpMemberDecorate %wide # Offset #00 OpDecorate %v# DescriptorSet 0 OpDecorate %v# Binding # }",
		globals: wideStruct + "%p = OpTypePointer StorageBuffer %wide {%v# = OpVariable %p StorageBuffer }"},
	{name: "copies", globals: wideStruct + "%twin = OpTypeStruct {%u32 }%u = OpUndef %wide", body: "{%c# = OpCopyLogical %twin %u }"},
	{name: "replicas", globals: wideStruct + "{%k# = OpConstantCompositeReplicateEXT %wide %one }", body: "{%c# = OpCompositeConstructReplicateEXT %wide %one }"},
	{name: "decorations", decorations: `{OpDecorateString %g UserSemantic "#" }`, entries: manyEntries, globals: private,
		functions: "{%e# = OpFunction %void None %fn %k# = OpLabel OpStore %g %one OpReturn OpFunctionEnd }"},
	{name: "pointer chain", entries: compute + "%g" + size, globals: private, body: "%p0 = OpCopyObject %private %g {%p+ = OpCopyObject %private %p# OpStore %p# %one }"},
	{name: "calls", entries: compute + "%g" + size, globals: private, body: "%r = OpFunctionCall %void %f0", functions: callChain},
	{name: "entry points", entries: manyEntries, globals: private,
		functions: callChain + "{%e# = OpFunction %void None %fn %k# = OpLabel %s# = OpFunctionCall %void %f0 OpReturn OpFunctionEnd }"},
	{name: "names of one entry point", entries: `{OpEntryPoint Vertex %main "e#" %g }`, globals: private, body: "{OpStore %g %one }"},
	{name: "locations", entries: fragment + "{%v# }" + origin, decorations: "{OpDecorate %v# Location # }", globals: "%p = OpTypePointer Output %u32 {%v# = OpVariable %p Output }"},
}

// build returns the binary of a shape with so many repeats.
func (s shape) build(t testing.TB, repeats int) []byte {
	if s.entries == "" {
		s.entries = compute + size
	}
	template := strings.Join([]string{
		`OpCapability Shader OpCapability ReplicatedCompositesEXT OpExtension "SPV_EXT_replicated_composites" OpMemoryModel Logical GLSL450`,
		s.entries, s.decorations,
		"%void = OpTypeVoid %fn = OpTypeFunction %void %bool = OpTypeBool %true = OpConstantTrue %bool",
		"%u32 = OpTypeInt 32 0 %one = OpConstant %u32 1 %private = OpTypePointer Private %u32", s.globals,
		"%main = OpFunction %void None %fn %entry = OpLabel", s.body, "OpReturn OpFunctionEnd", s.functions,
	}, "\n")
	var text []byte
	for part := range strings.SplitSeq(strings.ReplaceAll(template, "$", strconv.Itoa(repeats)), "}") {
		once, repeated, _ := strings.Cut(part, "{")
		text = append(text, once...)
		for i := range repeats {
			for _, char := range []byte(repeated) {
				if which := strings.IndexByte("#+^", char); which >= 0 {
					text = strconv.AppendInt(text, int64([...]int{i, i + 1, repeats - i}[which]), 10)
				} else {
					text = append(text, char)
				}
			}
		}
	}
	program, err := assembly.Assemble(s.name, string(text), assembly.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return program.Bytes()
}

func validateShape(t testing.TB, binary []byte) time.Duration {
	const roomy = 1 << 30
	start := time.Now()
	options := env.Options{Env: env.Vulkan1_3, MaxStructDepth: roomy, MaxControlFlowNestingDepth: roomy}
	if err := validator.Binary("shape", binary, options).Err(); err != nil {
		t.Fatal(err)
	}
	return time.Since(start)
}

func TestShapesAreValid(t *testing.T) {
	for _, s := range shapes {
		t.Run(s.name, func(t *testing.T) { validateShape(t, s.build(t, 30)) })
	}
}

// BenchmarkGrowth reports the time for one repeat in a large module against that in one a sixteenth
// of its size: about 1 if time is linear, and 16 if it is quadratic.
func BenchmarkGrowth(b *testing.B) {
	const small, factor = 1000, 16 // a struct's members and a switch's cases end at 16,383
	for _, s := range shapes {
		b.Run(s.name, func(b *testing.B) {
			few, many := s.build(b, small), s.build(b, small*factor)
			var onFew, onMany time.Duration
			for b.Loop() {
				for range factor {
					onFew += validateShape(b, few)
				}
				onMany += validateShape(b, many)
			}
			b.ReportMetric(float64(onMany)/float64(onFew), "growth")
		})
	}
}
