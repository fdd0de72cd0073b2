package decorate

import (
	"github.com/spvir/spvir/spec"
)

var (
	stageInterface = []spec.StorageClass{spec.StorageClassInput, spec.StorageClassOutput}
	located        = []spec.StorageClass{
		spec.StorageClassInput, spec.StorageClassOutput, spec.StorageClassRayPayloadKHR, spec.StorageClassIncomingRayPayloadKHR,
		spec.StorageClassHitAttributeKHR, spec.StorageClassCallableDataKHR, spec.StorageClassIncomingCallableDataKHR,
		spec.StorageClassShaderRecordBufferKHR, spec.StorageClassHitObjectAttributeNV, spec.StorageClassHitObjectAttributeEXT, spec.StorageClassTileImageEXT,
	}
	bound = []spec.StorageClass{spec.StorageClassUniformConstant, spec.StorageClassUniform, spec.StorageClassStorageBuffer, spec.StorageClassTileAttachmentQCOM}

	onMember       = &place{on: member}
	onID           = &place{on: anyID}
	onObject       = &place{on: memoryObject}
	onObjectOrPart = &place{on: memoryObject | member}
	block          = &place{on: structType, inGroups: true}
	onStruct       = &place{on: structType}
	interpolation  = &place{on: memoryObject | member, storage: stageInterface, vuid: "StandaloneSpirv-Flat-04670"}
	binding        = &place{on: variable, storage: bound, vuid: "StandaloneSpirv-DescriptorSet-06491"}
	coherence      = &place{on: memoryObject | member, also: checkMemoryModel, inGroups: true}
	restriction    = &place{on: memoryObject | member, also: checkAccess, inGroups: true}
	uniform        = &place{on: value, also: checkUniform, inGroups: true}
	wrapping       = &place{on: anyID, also: checkWrapping, inGroups: true}
)

// places has a row for each decoration but the vendors' hints, which may sit anywhere.
var places = map[spec.Decoration]*place{
	spec.DecorationRelaxedPrecision:  {on: value | other | member, inGroups: true},
	spec.DecorationSpecId:            {on: specScalar},
	spec.DecorationLinkageAttributes: onID,
	spec.DecorationBuiltIn:           {on: anything, also: checkBuiltInTarget},

	spec.DecorationBlock:            block,
	spec.DecorationBufferBlock:      block,
	spec.DecorationGLSLShared:       onStruct,
	spec.DecorationGLSLPacked:       onStruct,
	spec.DecorationCPacked:          onStruct,
	spec.DecorationRowMajor:         onMember,
	spec.DecorationColMajor:         onMember,
	spec.DecorationMatrixStride:     onMember,
	spec.DecorationOffset:           {on: anything},
	spec.DecorationOffsetIdEXT:      {on: member, also: checkHeapLayout},
	spec.DecorationArrayStride:      {on: arrayType | pointerType, also: checkStride},
	spec.DecorationArrayStrideIdEXT: {on: arrayType, also: checkHeapLayout},
	spec.DecorationUTFEncodedKHR:    {on: arrayType | member, also: checkText},

	spec.DecorationNoPerspective:   interpolation,
	spec.DecorationFlat:            interpolation,
	spec.DecorationCentroid:        interpolation,
	spec.DecorationSample:          interpolation,
	spec.DecorationPatch:           onObjectOrPart,
	spec.DecorationStream:          onObjectOrPart,
	spec.DecorationXfbBuffer:       onObjectOrPart,
	spec.DecorationXfbStride:       onObjectOrPart,
	spec.DecorationPerPrimitiveEXT: onObjectOrPart,
	spec.DecorationPerVertexKHR:    {on: anything, storage: stageInterface[:1], vuid: "StandaloneSpirv-PerVertexKHR-06777", also: checkPerVertex},
	spec.DecorationInvariant:       {on: variable | member, storage: stageInterface, vuid: "StandaloneSpirv-Invariant-04677"},
	spec.DecorationLocation:        {on: variable | member, storage: located, vuid: "StandaloneSpirv-Location-06672", also: checkTyped, inGroups: true},
	spec.DecorationComponent:       {on: memoryObject | member, storage: located, vuid: "StandaloneSpirv-Location-06672", also: checkComponent, inGroups: true},
	spec.DecorationIndex:           {on: variable, storage: stageInterface[1:]},

	spec.DecorationBinding:              binding,
	spec.DecorationDescriptorSet:        binding,
	spec.DecorationInputAttachmentIndex: {on: variable, storage: bound[:1], vuid: "StandaloneSpirv-InputAttachmentIndex-06678"},
	spec.DecorationCounterBuffer:        onID,

	spec.DecorationRestrict:        onObjectOrPart,
	spec.DecorationAliased:         onObject,
	spec.DecorationRestrictPointer: onObject,
	spec.DecorationAliasedPointer:  onObject,
	spec.DecorationVolatile:        coherence,
	spec.DecorationCoherent:        coherence,
	spec.DecorationNonWritable:     restriction,
	spec.DecorationNonReadable:     restriction,
	spec.DecorationConstant:        {on: variable},
	spec.DecorationFuncParamAttr:   onID,
	spec.DecorationAlignment:       onID,
	spec.DecorationAlignmentId:     onID,
	spec.DecorationMaxByteOffset:   onID,
	spec.DecorationMaxByteOffsetId: onID,

	spec.DecorationUniform:                       uniform,
	spec.DecorationUniformId:                     uniform,
	spec.DecorationNonUniform:                    onID,
	spec.DecorationSaturatedConversion:           onID,
	spec.DecorationNoContraction:                 onID,
	spec.DecorationFPRoundingMode:                {on: anyID, also: checkRounding, inGroups: true},
	spec.DecorationFPFastMathMode:                {on: anyID, also: checkFastMath},
	spec.DecorationNoSignedWrap:                  wrapping,
	spec.DecorationNoUnsignedWrap:                wrapping,
	spec.DecorationCooperativeMatrixTransposeEXT: {on: value | member, also: checkTranspose},
}
