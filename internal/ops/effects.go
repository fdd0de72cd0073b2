package ops

import (
	"path"
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/spec"
)

// An effectsLine gives effects to the instructions whose names match one of its patterns.
// Operands are counted as in the instruction, after its result.
type effectsLine struct {
	effect        opdef.Effect
	reads, writes opdef.OperandSet
	patterns      string
}

const (
	first opdef.OperandSet = 1 << iota
	second
	third
	fourth
	all = ^opdef.OperandSet(0)

	outside    = opdef.ReadsOutside | opdef.WritesOutside
	together   = opdef.Convergent | opdef.Partial
	fence      = outside | opdef.Barrier
	atomic     = fence | opdef.Atomic
	ending     = opdef.EndsInvocation | opdef.ReadsOutside
	runsShader = fence | opdef.Observable | opdef.Convergent
)

// coreEffects has the exceptions to classEffects. The first line that matches counts.
var coreEffects = []effectsLine{
	// Memory, through pointers.
	{0, first, 0, "Load PredicatedLoadINTEL CooperativeVectorLoadNV"},
	{0, 0, first, "Store PredicatedStoreINTEL CooperativeVectorStoreNV LifetimeStart LifetimeStop"},
	{0, second, first, "CopyMemory CopyMemorySized"},
	{opdef.Unrepeatable, 0, 0, "Variable UntypedVariableKHR"},
	{opdef.Partial, 0, 0, "*AccessChain* *ImageTexelPointer* ArrayLength UntypedArrayLengthKHR PtrDiff BufferPointerEXT"},
	{0, 0, 0, "PtrEqual PtrNotEqual GenericPtrMemSemantics SizeOf PtrCastToCrossWorkgroupALTERA CrossWorkgroupCastToPtrALTERA"},
	{atomic, first, 0, "AtomicLoad"},
	{opdef.Observable, first, 0, "UntypedPrefetchKHR SubgroupBlockPrefetchINTEL"},

	// Values.
	{opdef.Partial, 0, 0, "[SU]Div [SU]Mod SRem ConvertFTo[SU] Vector*Dynamic BitField* *DotAccSat ExtractSubArrayQCOM"},
	{0, 0, 0, "Nop Undef PoisonKHR FreezeKHR ExpectKHR ArithmeticFenceEXT Phi IsValidReserveId FDot?MixAcc*VALVE UCount*ZerosINTEL " +
		"Abs?SubINTEL ?SubSatINTEL ?Mul32x16INTEL ArbitraryFloat* Fixed*ALTERA ImageSparseTexelsResident"},
	{opdef.Commutes, 0, 0, "Dot FmaKHR ?AddSatINTEL ?Average*INTEL"},
	{opdef.Partial, 0, 0, "ConvertUTo*NV Convert*ToUNV ConvertUToAccelerationStructureKHR ConvertHandleTo*INTEL"},
	{0, 0, 0, "CreateTensor*NV TensorLayout*NV TensorView*NV"},

	// Images. What is sampled or fetched does not change while a shader runs. A gather takes
	// derivatives under SPV_AMD_texture_gather_bias_lod.
	{together, 0, 0, "Image*ImplicitLod ImageQueryLod ImageGather ImageSparseGather ImageSampleFootprintNV"},
	{opdef.Partial, 0, 0, "Image*ExplicitLod Image*Fetch Image*DrefGather ImageQuery* Fragment*FetchAMD TensorQuerySizeARM"},
	{together, 0, 0, "Image*QCOM"},
	{0, 0, 0, "SampledImage Image"},
	{opdef.ReadsOutside, 0, 0, "ImageRead ImageSparseRead *AttachmentReadEXT TensorReadARM"},
	{opdef.WritesOutside, 0, 0, "ImageWrite TensorWriteARM"},

	// Invocations together.
	{together, first, 0, "CooperativeMatrixLoadKHR CooperativeMatrixLoadNV SubgroupBlockReadINTEL"},
	{together, 0, first, "CooperativeMatrixStore* SubgroupBlockWriteINTEL"},
	{0, 0, 0, "CooperativeMatrixLength*"},
	{together, 0, 0, "CooperativeMatrixMulAdd* CooperativeMatrixTransposeNV CooperativeMatrixConvertUseEXT " +
		"CooperativeMatrixGetCoordinateEXT Composite*CoopMatQCOM"},
	{together | opdef.ReadsOutside, 0, 0, "SubgroupImage*BlockReadINTEL"},
	{together | opdef.WritesOutside, 0, 0, "SubgroupImage*BlockWriteINTEL"},
	{opdef.Unknown, all, all, "*GroupAsyncCopy* GroupWaitEvents Subgroup2DBlock* ConditionalCopyObjectINTEL"},
	{fence, 0, 0, "MemoryBarrier"},
	{fence | opdef.Convergent, 0, 0, "ControlBarrier* MemoryNamedBarrier *InvocationInterlockEXT"},

	// The state of the invocation.
	{opdef.Unrepeatable | opdef.Convergent, 0, 0, "ReadClockKHR IsHelperInvocationEXT"},
	{opdef.Observable, 0, 0, "AssumeTrueKHR"},
	{opdef.Observable | opdef.Convergent | outside, 0, 0, "DemoteToHelperInvocation SetMeshOutputsEXT WritePackedPrimitiveIndices4x8NV"},
	{opdef.Branches, 0, 0, "Branch* Switch *Merge Return* Unreachable"},
	{opdef.Branches | ending, 0, 0, "Kill TerminateInvocation AbortKHR IgnoreIntersectionKHR TerminateRayKHR"},
	{opdef.Branches | ending | opdef.Convergent, fourth, 0, "EmitMeshTasksEXT"},
	{ending, 0, 0, "IgnoreIntersectionNV TerminateRayNV"},

	// Rays.
	{opdef.Partial, first, second, "HitObjectGetAttributes*"},
	{opdef.Partial, first, 0, "RayQueryGet* RayQueryIs* HitObjectGet* HitObjectIs*"},
	{opdef.Partial, first, first, "RayQuery*"},
	{runsShader, all, all, "Trace*Ray* Trace*NV ExecuteCallable* HitObject* ReorderThread*"},
	{runsShader | opdef.EndsInvocation, 0, 0, "ReportIntersectionKHR"},
	{opdef.Partial, 0, 0, "FetchMicroTriangle*"},
}

// classEffects has the classes of the grammar whose instructions are all of a kind.
func classEffects(class spec.Class) opdef.Effects {
	switch class {
	case spec.ClassArithmetic, spec.ClassBit, spec.ClassRelationalAndLogical, spec.ClassConversion, spec.ClassComposite:
		return opdef.Effects{}
	case spec.ClassDerivative, spec.ClassGroup, spec.ClassNonUniform:
		return opdef.Effects{Effect: together}
	case spec.ClassAtomic:
		return opdef.Effects{Effect: atomic, Reads: first, Writes: first}
	case spec.ClassPrimitive:
		return opdef.Effects{Effect: outside | opdef.Observable}
	case spec.ClassDebug:
		return opdef.Effects{Effect: opdef.Describes}
	}
	return opdef.Anything
}

// setEffects has the extended sets, but for those of debug information.
func setEffects(set string) []effectsLine {
	switch set {
	case "GLSL.std.450":
		return []effectsLine{
			{0, 0, second, "Modf Frexp"},
			{together, first, 0, "InterpolateAt*"},
			{opdef.Commutes, 0, 0, "[SU]Min [SU]Max Fma"},
			{0, 0, 0, "*"},
		}
	case "OpenCL.std":
		return []effectsLine{
			{0, 0, second, "fract frexp lgamma_r modf sincos"},
			{0, 0, third, "remquo vstore*"},
			{0, second, 0, "vload*"},
			{opdef.Observable, all, 0, "printf prefetch"},
			{opdef.Commutes, 0, 0, "[su]_min [su]_max [su]_add_sat [su]_mul_hi fma"},
			{0, 0, 0, "*"},
		}
	case "SPV_AMD_gcn_shader":
		return []effectsLine{{opdef.Unrepeatable | opdef.Convergent, 0, 0, "TimeAMD"}, {0, 0, 0, "CubeFace*"}}
	case "SPV_AMD_shader_ballot":
		return []effectsLine{{together, 0, 0, "*"}}
	case "SPV_AMD_shader_explicit_vertex_parameter":
		return []effectsLine{{together, first, 0, "*"}}
	case "SPV_AMD_shader_trinary_minmax":
		return []effectsLine{{0, 0, 0, "*"}}
	case "TOSA.001000.1", "Arm.MotionEngine.100":
		return []effectsLine{{opdef.Partial, 0, 0, "*"}}
	case "NonSemantic.DebugPrintf", "NonSemantic.DebugBreak":
		return []effectsLine{{opdef.Observable, all, 0, "*"}}
	}
	return nil
}

// effectsOf returns what an instruction may do. One that a newer grammar brings is like the rest
// of its class or set, and most classes are unknown.
func effectsOf(inst *spec.Instruction) opdef.Effects {
	lines, otherwise := coreEffects, classEffects(inst.Class)
	if set := inst.Set(); set != nil {
		if opdef.IsDebugInfoSet(set.Name) {
			return opdef.Effects{Effect: opdef.Describes}
		}
		lines, otherwise = setEffects(set.Name), opdef.Anything
	}
	for _, line := range lines {
		for pattern := range strings.FieldsSeq(line.patterns) {
			if matches(pattern, inst.Name) {
				return opdef.Effects{Effect: line.effect, Reads: line.reads, Writes: line.writes}
			}
		}
	}
	return otherwise
}

func matches(pattern, name string) bool {
	if c := pattern[0]; c != name[0] && c != '*' && c != '?' && c != '[' {
		return false // spares a small shader's run thousands of calls
	}
	matched, _ := path.Match(pattern, name) // a test tries every pattern
	return matched
}
