package compute

import (
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func registerVendors(t *check.Table) {
	t.On(anySign, spec.OpUCountLeadingZerosINTEL, spec.OpUCountTrailingZerosINTEL, spec.OpAbsISubINTEL, spec.OpAbsUSubINTEL,
		spec.OpIAddSatINTEL, spec.OpUAddSatINTEL, spec.OpIAverageINTEL, spec.OpUAverageINTEL, spec.OpIAverageRoundedINTEL,
		spec.OpUAverageRoundedINTEL, spec.OpISubSatINTEL, spec.OpUSubSatINTEL)
	t.On(shape.Signature(ints, ints.Like(result, shape.Lanes).Repeated()), spec.OpIMul32x16INTEL, spec.OpUMul32x16INTEL)
	t.On(shape.Signature(ints, likeResult, likeResult, likeResult, shape.I32.Constant()), spec.OpBitwiseFunctionINTEL)
	singles, halves := shape.F32.OrVector().OrCooperative(), shape.Int.Bits(16).OrVector().OrCooperative()
	t.On(shape.Signature(halves, singles.Like(result, shape.Lanes)), spec.OpConvertFToBF16INTEL)
	t.On(shape.Signature(singles, halves.Like(result, shape.Lanes)), spec.OpConvertBF16ToFINTEL)
	t.On(alike(singles), spec.OpRoundFToTF32INTEL)
	t.On(alike(floats), spec.OpArithmeticFenceEXT)

	for _, span := range [...][2]spec.Opcode{
		{spec.OpArbitraryFloatSinCosPiALTERA, spec.OpArbitraryFloatCastToIntALTERA},
		{spec.OpArbitraryFloatAddALTERA, spec.OpArbitraryFloatPowNINTEL},
		{spec.OpFixedSqrtALTERA, spec.OpFixedExpALTERA},
	} {
		for opcode := span[0]; opcode <= span[1]; opcode++ {
			t.ExemptCore("its literals say how to read integers of any width, which may be passed by pointer", opcode)
		}
	}
	t.ExemptCore("only the target's compiler knows what its operands must be",
		spec.OpAsmTargetINTEL, spec.OpAsmINTEL, spec.OpAsmCallINTEL, spec.OpTypeTaskSequenceALTERA, spec.OpTaskSequenceCreateALTERA,
		spec.OpTaskSequenceAsyncALTERA, spec.OpTaskSequenceGetALTERA, spec.OpTaskSequenceReleaseALTERA)
}
