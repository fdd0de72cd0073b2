package decorate

import (
	"strings"
	"testing"

	"github.com/spvir/spvir/spec"
)

// unplaced gives the reason why a decoration may sit anywhere.
var unplaced = []struct{ reason, names string }{
	{"the image instructions that need it look for it", "WeightTextureQCOM BlockMatchTextureQCOM BlockMatchSamplerQCOM"},
	{"it tells tools of the source, and has no meaning", "UserSemantic UserTypeGOOGLE"},
	{"it has no effect outside a conversion to 8-bit floats", "SaturatedToLargestFloat8NormalConversionEXT"},
	{"it applies to any instruction that the module may leave out", "ConditionalINTEL"},
	{"its extension is provisional", `NodeSharesPayloadLimitsWithAMDX NodeMaxPayloadsAMDX TrackFinishWritingAMDX PayloadNodeNameAMDX
		PayloadNodeBaseIndexAMDX PayloadNodeSparseArrayAMDX PayloadNodeArraySizeAMDX PayloadDispatchIndirectAMDX`},
	{"only one vendor's driver reads it, and Vulkan states no place for it", `ExplicitInterpAMD OverrideCoverageNV PassthroughNV ViewportRelativeNV
		SecondaryViewportRelativeNV PerViewNV PerTaskNV MemberOffsetNV BankNV HitObjectShaderRecordBufferNV HitObjectShaderRecordBufferEXT
		BindlessSamplerNV BindlessImageNV BoundSamplerNV BoundImageNV IntrinsicSAMSUNG`},
	{"it is a hint to Intel's compilers", `SIMTCallINTEL ReferencedIndirectlyINTEL ClobberINTEL SideEffectsINTEL VectorComputeVariableINTEL
		FuncParamIOKindINTEL VectorComputeFunctionINTEL StackCallINTEL GlobalVariableOffsetINTEL FunctionRoundingModeINTEL FunctionDenormModeINTEL
		AliasScopeINTEL NoAliasINTEL FunctionFloatingPointModeINTEL SingleElementVectorINTEL VectorComputeCallableFunctionINTEL MediaBlockIOINTEL
		FPMaxErrorDecorationINTEL HostAccessINTEL CacheControlLoadINTEL CacheControlStoreINTEL`},
}

func TestEveryDecorationHasAPlace(t *testing.T) {
	exempt := map[string]bool{}
	for _, group := range unplaced {
		for name := range strings.FieldsSeq(group.names) {
			exempt[name] = group.reason != ""
		}
	}
	for _, e := range spec.KindDecoration.Enumerants() {
		name := e.GrammarName()
		forFPGAs := strings.HasSuffix(name, "ALTERA") // hints for the synthesis of hardware
		if placed := places[spec.Decoration(e.Value)] != nil; placed == (exempt[name] || forFPGAs) {
			t.Errorf("%s must have either a place or an exemption", name)
		}
	}
}
