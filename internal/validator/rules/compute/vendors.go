package compute

import (
	"strings"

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

	all := spec.Instructions()
	for i := range all {
		if name := all[i].Name; strings.HasPrefix(name, "ArbitraryFloat") || strings.HasPrefix(name, "Fixed") {
			t.Exempt("its literals say how to read integers of any width, which may be passed by pointer", &all[i])
		}
	}
	t.ExemptCore("only the target's compiler knows what its operands must be",
		spec.OpAsmTargetINTEL, spec.OpAsmINTEL, spec.OpAsmCallINTEL, spec.OpTypeTaskSequenceALTERA, spec.OpTaskSequenceCreateALTERA,
		spec.OpTaskSequenceAsyncALTERA, spec.OpTaskSequenceGetALTERA, spec.OpTaskSequenceReleaseALTERA)
}
