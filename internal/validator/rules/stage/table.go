package stage

import (
	"slices"

	"github.com/spvir/spvir/spec"
)

type (
	models = []spec.ExecutionModel
	modes  = []spec.ExecutionMode
)

var (
	inputs     = modes{spec.ExecutionModeInputPoints, spec.ExecutionModeInputLines, spec.ExecutionModeInputLinesAdjacency, spec.ExecutionModeTriangles, spec.ExecutionModeInputTrianglesAdjacency}
	spacings   = modes{spec.ExecutionModeSpacingEqual, spec.ExecutionModeSpacingFractionalEven, spec.ExecutionModeSpacingFractionalOdd}
	windings   = modes{spec.ExecutionModeVertexOrderCw, spec.ExecutionModeVertexOrderCcw}
	origins    = modes{spec.ExecutionModeOriginUpperLeft, spec.ExecutionModeOriginLowerLeft}
	depths     = modes{spec.ExecutionModeDepthGreater, spec.ExecutionModeDepthLess, spec.ExecutionModeDepthUnchanged}
	fronts     = modes{spec.ExecutionModeStencilRefUnchangedFrontAMD, spec.ExecutionModeStencilRefGreaterFrontAMD, spec.ExecutionModeStencilRefLessFrontAMD}
	backs      = modes{spec.ExecutionModeStencilRefUnchangedBackAMD, spec.ExecutionModeStencilRefGreaterBackAMD, spec.ExecutionModeStencilRefLessBackAMD}
	localSizes = modes{spec.ExecutionModeLocalSize, spec.ExecutionModeLocalSizeId}
	interlocks = modes{
		spec.ExecutionModePixelInterlockOrderedEXT, spec.ExecutionModePixelInterlockUnorderedEXT, spec.ExecutionModeSampleInterlockOrderedEXT,
		spec.ExecutionModeSampleInterlockUnorderedEXT, spec.ExecutionModeShadingRateInterlockOrderedEXT, spec.ExecutionModeShadingRateInterlockUnorderedEXT,
	}
	// perType are the modes that are given once for each width or type of float, their first parameter.
	perType = modes{
		spec.ExecutionModeDenormPreserve, spec.ExecutionModeDenormFlushToZero, spec.ExecutionModeSignedZeroInfNanPreserve,
		spec.ExecutionModeRoundingModeRTE, spec.ExecutionModeRoundingModeRTZ, spec.ExecutionModeFPFastMathDefault, spec.ExecutionModeRoundingModeRTPINTEL,
		spec.ExecutionModeRoundingModeRTNINTEL, spec.ExecutionModeFloatingPointModeALTINTEL, spec.ExecutionModeFloatingPointModeIEEEINTEL,
	}
)

// A home says which stages some modes are for.
type home struct {
	models models // nil for all
	modes  modes
	vuid   string // if set, the limit is Vulkan's alone
}

// homes has every mode once.
var homes = []home{
	{models: models{geometry}, modes: modes{
		spec.ExecutionModeInvocations, spec.ExecutionModeInputPoints, spec.ExecutionModeInputLines, spec.ExecutionModeInputLinesAdjacency,
		spec.ExecutionModeInputTrianglesAdjacency, spec.ExecutionModeOutputLineStrip, spec.ExecutionModeOutputTriangleStrip,
	}},
	{models: models{control, evaluation}, modes: slices.Concat(spacings, windings, modes{spec.ExecutionModePointMode, spec.ExecutionModeQuads, spec.ExecutionModeIsolines})},
	{models: models{control, evaluation, geometry}, modes: modes{spec.ExecutionModeTriangles}},
	{models: models{control, evaluation, geometry, mesh, meshNV}, modes: modes{spec.ExecutionModeOutputVertices}},
	{models: models{geometry, mesh, meshNV}, modes: modes{spec.ExecutionModeOutputPoints}},
	{models: models{mesh, meshNV}, modes: modes{spec.ExecutionModeOutputLinesEXT, spec.ExecutionModeOutputTrianglesEXT, spec.ExecutionModeOutputPrimitivesEXT}},
	{models: models{fragment}, modes: slices.Concat(origins, depths, fronts, backs, interlocks, modes{
		spec.ExecutionModePixelCenterInteger, spec.ExecutionModeEarlyFragmentTests, spec.ExecutionModeDepthReplacing, spec.ExecutionModePostDepthCoverage,
		spec.ExecutionModeNonCoherentColorAttachmentReadEXT, spec.ExecutionModeNonCoherentDepthAttachmentReadEXT,
		spec.ExecutionModeNonCoherentStencilAttachmentReadEXT, spec.ExecutionModeEarlyAndLateFragmentTestsAMD,
		spec.ExecutionModeStencilRefReplacingEXT, spec.ExecutionModeRequireFullQuadsKHR,
	})},
	{models: models{fragment, compute}, modes: modes{spec.ExecutionModeQuadDerivativesKHR}},
	{models: models{compute, kernel, task, mesh, taskNV, meshNV}, modes: localSizes},
	{models: models{kernel}, modes: modes{spec.ExecutionModeLocalSizeHint, spec.ExecutionModeLocalSizeHintId, spec.ExecutionModeVecTypeHint, spec.ExecutionModeContractionOff}},
	{models{fragment}, modes{spec.ExecutionModeNonCoherentTileAttachmentReadQCOM}, "StandaloneSpirv-Execution-10687"},
	{models{compute}, modes{spec.ExecutionModeTileShadingRateQCOM}, "StandaloneSpirv-Execution-10688"},
	// Their capabilities are all that limits these.
	{modes: slices.Concat(perType, modes{
		spec.ExecutionModeXfb, spec.ExecutionModeInitializer, spec.ExecutionModeFinalizer, spec.ExecutionModeSubgroupSize,
		spec.ExecutionModeSubgroupsPerWorkgroup, spec.ExecutionModeSubgroupsPerWorkgroupId, spec.ExecutionModeSubgroupUniformControlFlowKHR,
		spec.ExecutionModeCoalescingAMDX, spec.ExecutionModeIsApiEntryAMDX, spec.ExecutionModeMaxNodeRecursionAMDX,
		spec.ExecutionModeStaticNumWorkgroupsAMDX, spec.ExecutionModeShaderIndexAMDX, spec.ExecutionModeMaxNumWorkgroupsAMDX,
		spec.ExecutionModeSharesInputWithAMDX, spec.ExecutionModeArithmeticPoisonKHR, spec.ExecutionModeDerivativeGroupQuadsKHR,
		spec.ExecutionModeDerivativeGroupLinearKHR, spec.ExecutionModeShader64BitIndexingEXT, spec.ExecutionModeSharedLocalMemorySizeINTEL,
		spec.ExecutionModeMaxWorkgroupSizeINTEL, spec.ExecutionModeMaxWorkDimINTEL, spec.ExecutionModeNoGlobalOffsetINTEL,
		spec.ExecutionModeNumSIMDWorkitemsINTEL, spec.ExecutionModeSchedulerTargetFmaxMhzINTEL, spec.ExecutionModeMaximallyReconvergesKHR,
		spec.ExecutionModeOpacityMicromapIdKHR, spec.ExecutionModeStreamingInterfaceINTEL, spec.ExecutionModeRegisterMapInterfaceINTEL,
		spec.ExecutionModeNamedBarrierCountINTEL, spec.ExecutionModeMaximumRegistersINTEL, spec.ExecutionModeMaximumRegistersIdINTEL,
		spec.ExecutionModeNamedMaximumRegistersINTEL,
	})},
}

func homeOf(mode spec.ExecutionMode) *home {
	for i := range homes {
		if slices.Contains(homes[i].modes, mode) {
			return &homes[i]
		}
	}
	return nil
}

// choices lists the sets of modes of which an entry point has at most one.
var choices = []struct {
	models   models // nil for all
	required bool
	modes    modes
}{
	{models{fragment}, true, origins},
	{models{fragment}, false, depths},
	{models{fragment}, false, fronts},
	{models{fragment}, false, backs},
	{models{fragment}, false, interlocks},
	{models{control, evaluation}, false, spacings},
	{models{control, evaluation}, false, windings},
	{models{control, evaluation}, false, modes{spec.ExecutionModeTriangles, spec.ExecutionModeQuads, spec.ExecutionModeIsolines}},
	{models{geometry}, true, inputs},
	{models{geometry}, true, modes{spec.ExecutionModeOutputPoints, spec.ExecutionModeOutputLineStrip, spec.ExecutionModeOutputTriangleStrip}},
	{models{mesh}, true, modes{spec.ExecutionModeOutputPoints, spec.ExecutionModeOutputLinesEXT, spec.ExecutionModeOutputTrianglesEXT}},
	{models{mesh}, true, modes{spec.ExecutionModeOutputVertices}},
	{models{mesh}, true, modes{spec.ExecutionModeOutputPrimitivesEXT}},
	{nil, false, modes{spec.ExecutionModeFPFastMathDefault, spec.ExecutionModeContractionOff}},
	{nil, false, modes{spec.ExecutionModeFPFastMathDefault, spec.ExecutionModeSignedZeroInfNanPreserve}},
}
