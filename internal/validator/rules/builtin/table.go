package builtin

import (
	"fmt"

	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

// A row is what Vulkan asks of one built-in.
type row struct {
	shape   *shape.Shape
	in, out stages // those that have it as an input, and as an output
	vuids   vuids
	traits  traits
	arrayed stages // those in which a variable may be an array of it
}

// vuids are the numbers of a built-in's rules; 0 where Vulkan has none.
type vuids struct {
	stage, storage, shape int
	mustRead, mustWrite   int // for a stage that has it only as an input, or only as an output
}

// from numbers the three rules that most built-ins have.
func from(first int) vuids { return vuids{stage: first, storage: first + 1, shape: first + 2} }

func vuid(builtIn spec.BuiltIn, number int) string {
	if number == 0 {
		return ""
	}
	return fmt.Sprintf("%s-%[1]s-%05d", spec.KindBuiltIn.Lookup(uint32(builtIn)).GrammarName(), number)
}

type traits uint8

const (
	alone      traits = 1 << iota // it cannot be a member of a block
	shapedLate                    // its type depends on the stage, so it is judged where it is used
	onlyIfUsed                    // compilers declare it in blocks of stages that lack it, so only a used variable is judged
	perPatch                      // it needs Patch, and a length that specializing cannot change
)

func of(s shape.Shape) *shape.Shape { return &s }

var (
	boolean, integer, float = &shape.Bool, &shape.I32, &shape.F32
	int2, int3, int4        = of(shape.I32.Vector(2)), of(shape.I32.Vector(3)), of(shape.I32.Vector(4))
	float2, float3, float4  = of(shape.F32.Vector(2)), of(shape.F32.Vector(3)), of(shape.F32.Vector(4))
	integers, floats        = of(shape.I32.Array()), of(shape.F32.Array())
	transform               = of(float3.Matrix(4))
)

func input(s *shape.Shape, in stages, first int) row {
	return row{shape: s, in: in, vuids: from(first)}
}

func output(s *shape.Shape, out stages, first int) row {
	return row{shape: s, out: out, vuids: from(first)}
}

// anywhere is an input of all stages; its rules begin with that of the storage class.
func anywhere(s *shape.Shape, first int) row { return input(s, everywhere, first-1) }

func (r row) with(t traits) row { r.traits |= t; return r }

// ofVertex is a built-in that travels with each vertex.
func ofVertex(s *shape.Shape, alsoIn stages, v vuids) row {
	return row{s, perVertex | alsoIn, perVertex | vertex | mesh, v, shapedLate, perVertex | mesh}
}

// ofPrimitive is a built-in that a primitive carries to its fragments.
func ofPrimitive(in, out stages, v vuids) row {
	return row{integer, in, out, v, shapedLate, everywhere}
}

func vendor(r row) row {
	r.arrayed = mesh | perVertex
	return r.with(onlyIfUsed)
}

// heaps are the built-ins that hold descriptors, with the number of their one rule.
var heaps = map[spec.BuiltIn]int{spec.BuiltInSamplerHeapEXT: 11239, spec.BuiltInResourceHeapEXT: 11241}

// rows has all built-ins but those that a test lists with the reason.
var rows = map[spec.BuiltIn]row{
	spec.BuiltInPosition:     ofVertex(float4, 0, vuids{4318, 4320, 4321, 0, 4319}),
	spec.BuiltInPointSize:    ofVertex(float, 0, vuids{4314, 4316, 4317, 0, 4315}),
	spec.BuiltInClipDistance: ofVertex(floats, fragment, vuids{4187, 4190, 4191, 4189, 4188}),
	spec.BuiltInCullDistance: ofVertex(floats, fragment, vuids{4196, 4199, 4200, 4198, 4197}),

	spec.BuiltInPrimitiveId:             ofPrimitive(perVertex|fragment|object, geometry|mesh, vuids{4330, 4335, 4337, 4334, 4336}),
	spec.BuiltInLayer:                   ofPrimitive(fragment, vertex|evaluation|geometry|mesh, vuids{4272, 4274, 4276, 4275, 4274}),
	spec.BuiltInViewportIndex:           ofPrimitive(fragment, vertex|evaluation|geometry|mesh, vuids{4404, 4406, 4408, 4407, 4406}),
	spec.BuiltInPrimitiveShadingRateKHR: output(integer, vertex|geometry|mesh, 4484).with(shapedLate),

	spec.BuiltInVertexIndex:   input(integer, vertex, 4398),
	spec.BuiltInInstanceIndex: input(integer, vertex, 4263),
	spec.BuiltInBaseVertex:    input(integer, vertex, 4184),
	spec.BuiltInBaseInstance:  input(integer, vertex, 4181),
	spec.BuiltInDrawIndex:     input(integer, vertex|task|mesh, 4207),
	spec.BuiltInViewIndex:     input(integer, everywhere&^compute, 4401),
	spec.BuiltInDeviceIndex:   anywhere(integer, 4205),

	spec.BuiltInInvocationId:   input(integer, control|geometry, 4257),
	spec.BuiltInPatchVertices:  input(integer, control|evaluation, 4308),
	spec.BuiltInTessCoord:      input(float3, evaluation, 4387),
	spec.BuiltInTessLevelOuter: {of(float.Array(4)), evaluation, control, vuids{4390, 4391, 4393, 4392, 4391}, perPatch, 0},
	spec.BuiltInTessLevelInner: {of(float.Array(2)), evaluation, control, vuids{4394, 4395, 4397, 4396, 4395}, perPatch, 0},

	spec.BuiltInFragCoord:              input(float4, fragment, 4210),
	spec.BuiltInPointCoord:             input(float2, fragment, 4311),
	spec.BuiltInFrontFacing:            input(boolean, fragment, 4229),
	spec.BuiltInHelperInvocation:       input(boolean, fragment, 4239),
	spec.BuiltInSampleId:               input(integer, fragment, 4354),
	spec.BuiltInSamplePosition:         input(float2, fragment, 4360),
	spec.BuiltInSampleMask:             {shape: integers, in: fragment, out: fragment, vuids: from(4357)},
	spec.BuiltInFragDepth:              output(float, fragment, 4213),
	spec.BuiltInFragStencilRefEXT:      output(&shape.Int, fragment, 4223),
	spec.BuiltInFullyCoveredEXT:        input(boolean, fragment, 4232),
	spec.BuiltInFragSizeEXT:            input(int2, fragment, 4220),
	spec.BuiltInFragInvocationCountEXT: input(integer, fragment, 4217),
	spec.BuiltInShadingRateKHR:         input(integer, fragment, 4490),
	spec.BuiltInBaryCoordKHR:           input(float3, fragment, 4154),
	spec.BuiltInBaryCoordNoPerspKHR:    input(float3, fragment, 4160),
	spec.BuiltInTileOffsetQCOM:         input(int2, fragment|compute, 10626),
	spec.BuiltInTileDimensionQCOM:      input(int3, fragment|compute, 10629),
	spec.BuiltInTileApronSizeQCOM:      input(int2, fragment|compute, 10632),

	spec.BuiltInBaryCoordNoPerspAMD:         vendor(input(float2, fragment, 4157)),
	spec.BuiltInBaryCoordNoPerspCentroidAMD: vendor(input(of(float.Vector(2, 3)), fragment, 4163)), // Vulkan and the extension differ
	spec.BuiltInBaryCoordNoPerspSampleAMD:   vendor(input(float2, fragment, 4166)),
	spec.BuiltInBaryCoordPullModelAMD:       vendor(input(float3, fragment, 4169)),
	spec.BuiltInBaryCoordSmoothAMD:          vendor(input(float2, fragment, 4172)),
	spec.BuiltInBaryCoordSmoothCentroidAMD:  vendor(input(float2, fragment, 4175)),
	spec.BuiltInBaryCoordSmoothSampleAMD:    vendor(input(float2, fragment, 4178)),

	spec.BuiltInNumWorkgroups:        input(int3, workgroups, 4296),
	spec.BuiltInWorkgroupId:          input(int3, workgroups, 4422),
	spec.BuiltInLocalInvocationId:    input(int3, workgroups, 4281),
	spec.BuiltInGlobalInvocationId:   input(int3, workgroups, 4236),
	spec.BuiltInLocalInvocationIndex: input(integer, workgroups, 4284),

	spec.BuiltInNumSubgroups:              input(integer, workgroups, 4293).with(alone),
	spec.BuiltInSubgroupId:                input(integer, workgroups, 4367).with(alone),
	spec.BuiltInSubgroupSize:              anywhere(integer, 4382).with(alone),
	spec.BuiltInSubgroupLocalInvocationId: anywhere(integer, 4380).with(alone),
	spec.BuiltInSubgroupEqMask:            anywhere(int4, 4370).with(alone),
	spec.BuiltInSubgroupGeMask:            anywhere(int4, 4372).with(alone),
	spec.BuiltInSubgroupGtMask:            anywhere(int4, 4374).with(alone),
	spec.BuiltInSubgroupLeMask:            anywhere(int4, 4376).with(alone),
	spec.BuiltInSubgroupLtMask:            anywhere(int4, 4378).with(alone),

	spec.BuiltInCoreCountARM:                 anywhere(integer, 7595),
	spec.BuiltInCoreMaxIDARM:                 anywhere(integer, 7597),
	spec.BuiltInCoreIDARM:                    anywhere(integer, 7599),
	spec.BuiltInWarpMaxIDARM:                 anywhere(integer, 7601),
	spec.BuiltInWarpIDARM:                    anywhere(integer, 7603),
	spec.BuiltInSMCountNV:                    anywhere(integer, 4363),
	spec.BuiltInSMIDNV:                       anywhere(integer, 4365),
	spec.BuiltInWarpsPerSMNV:                 anywhere(integer, 4418),
	spec.BuiltInWarpIDNV:                     anywhere(integer, 4420),
	spec.BuiltInShaderIndexAMDX:              vendor(anywhere(integer, 9175)),
	spec.BuiltInRemainingRecursionLevelsAMDX: vendor(row{shape: integer, in: everywhere}),

	spec.BuiltInCullPrimitiveEXT:            output(boolean, meshEXT, 7034).with(shapedLate),
	spec.BuiltInPrimitivePointIndicesEXT:    {shape: integers, out: meshEXT, vuids: vuids{stage: 7041, storage: 7043, shape: 7044}},
	spec.BuiltInPrimitiveLineIndicesEXT:     {shape: of(int2.Array()), out: meshEXT, vuids: vuids{stage: 7047, storage: 7049, shape: 7050}},
	spec.BuiltInPrimitiveTriangleIndicesEXT: {shape: of(int3.Array()), out: meshEXT, vuids: vuids{stage: 7053, storage: 7055, shape: 7056}},

	spec.BuiltInTaskCountNV:             vendor(output(integer, taskNV, 4384)),
	spec.BuiltInPrimitiveCountNV:        vendor(output(integer, meshNV, 4327)),
	spec.BuiltInPrimitiveIndicesNV:      vendor(output(integers, meshNV, 4338)),
	spec.BuiltInMeshViewCountNV:         vendor(input(integer, meshNV|taskNV, 4287)),
	spec.BuiltInMeshViewIndicesNV:       vendor(input(integers, meshNV|taskNV, 4290)),
	spec.BuiltInClipDistancePerViewNV:   vendor(row{shape: of(floats.Array()), out: meshNV, vuids: vuids{stage: 4192, storage: 4193, shape: 4195}}),
	spec.BuiltInCullDistancePerViewNV:   vendor(row{shape: of(floats.Array()), out: meshNV, vuids: vuids{stage: 4201, storage: 4202, shape: 4204}}),
	spec.BuiltInLayerPerViewNV:          vendor(row{shape: integers, out: meshNV, vuids: vuids{stage: 4277, storage: 4278, shape: 4280}}),
	spec.BuiltInPositionPerViewNV:       vendor(ofVertex(of(float4.Array()), 0, vuids{4322, 4324, 4325, 0, 4323})),
	spec.BuiltInSecondaryPositionNV:     vendor(ofVertex(float4, 0, vuids{})),
	spec.BuiltInViewportMaskNV:          vendor(output(integers, vertex|perVertex|meshNV, 4409)),
	spec.BuiltInViewportMaskPerViewNV:   vendor(output(integers, vertex|perVertex|meshNV, 4412)),
	spec.BuiltInSecondaryViewportMaskNV: vendor(row{shape: integers, out: vertex | perVertex | meshNV}),

	spec.BuiltInLaunchIdKHR:                   input(int3, tracing, 4266),
	spec.BuiltInLaunchSizeKHR:                 input(int3, tracing, 4269),
	spec.BuiltInWorldRayOriginKHR:             input(float3, ray, 4431),
	spec.BuiltInWorldRayDirectionKHR:          input(float3, ray, 4428),
	spec.BuiltInRayTminKHR:                    input(float, ray, 4351),
	spec.BuiltInRayTmaxKHR:                    input(float, ray, 4348),
	spec.BuiltInIncomingRayFlagsKHR:           input(integer, ray, 4248),
	spec.BuiltInCullMaskKHR:                   input(integer, ray, 6735),
	spec.BuiltInObjectRayOriginKHR:            input(float3, object, 4302),
	spec.BuiltInObjectRayDirectionKHR:         input(float3, object, 4299),
	spec.BuiltInObjectToWorldKHR:              input(transform, object, 4305),
	spec.BuiltInWorldToObjectKHR:              input(transform, object, 4434),
	spec.BuiltInInstanceId:                    input(integer, object, 4254),
	spec.BuiltInInstanceCustomIndexKHR:        input(integer, object, 4251),
	spec.BuiltInRayGeometryIndexKHR:           input(integer, object, 4345),
	spec.BuiltInHitKindKHR:                    input(integer, hit, 4242),
	spec.BuiltInHitTNV:                        input(float, hit, 4245),
	spec.BuiltInHitTriangleVertexPositionsKHR: input(of(float3.Array(3)), hit, 8747),

	spec.BuiltInCurrentRayTimeNV:                     vendor(input(float, ray, 4942)),
	spec.BuiltInHitIsSphereNV:                        vendor(input(boolean, hit, 10513)),
	spec.BuiltInHitIsLSSNV:                           vendor(input(boolean, hit, 10516)),
	spec.BuiltInHitSpherePositionNV:                  vendor(input(float3, hit, 10519)),
	spec.BuiltInHitSphereRadiusNV:                    vendor(input(float, hit, 10522)),
	spec.BuiltInHitLSSPositionsNV:                    vendor(input(of(float3.Array(2)), hit, 10525)),
	spec.BuiltInHitLSSRadiiNV:                        vendor(input(of(float.Array(2)), hit, 10528)),
	spec.BuiltInClusterIDNV:                          vendor(input(integer, hit, 10531)),
	spec.BuiltInHitMicroTriangleVertexPositionsNV:    vendor(row{shape: of(float3.Array(3)), in: hit}),
	spec.BuiltInHitMicroTriangleVertexBarycentricsNV: vendor(row{shape: of(float2.Array(3)), in: hit}),
	spec.BuiltInHitKindFrontFacingMicroTriangleNV:    vendor(row{shape: integer, in: tracing}),
	spec.BuiltInHitKindBackFacingMicroTriangleNV:     vendor(row{shape: integer, in: tracing}),
}
