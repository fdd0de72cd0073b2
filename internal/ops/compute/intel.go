package compute

import (
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	. "github.com/spvir/spvir/internal/ops/rowkit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func intelRow(name string) Row {
	if !strings.HasPrefix(name, "INTEL.") {
		return Row{}
	}
	float32s := orCoopMatrixOf(Float32Type)
	int16s := orCoopMatrixOf(SignlessInt("Int16", 16))
	bfloat16 := ByExtension(spec.V1_0, "SPV_INTEL_bfloat16_conversion", spec.CapabilityBFloat16ConversionINTEL)
	blockIO := ByExtension(spec.V1_0, "SPV_INTEL_subgroups", spec.CapabilitySubgroupBufferBlockIOINTEL)
	switch name {
	case "INTEL.ConvertFToBF16":
		return intelConversion(name, float32s, int16s).Available(bfloat16)
	case "INTEL.ConvertBF16ToF":
		return intelConversion(name, int16s, float32s).Available(bfloat16)
	case "INTEL.RoundFToTF32":
		return intelConversion(name, float32s, float32s).
			Available(ByExtension(spec.V1_0, "SPV_INTEL_tensor_float32_conversion", spec.CapabilityTensorFloat32RoundingINTEL))

	case "INTEL.SubgroupBlockRead":
		return MlirOp(name, 0, Value("ptr", PointerType)).Returns(Value("value", SpirvType)).
			Format("$ptr attr-dict : type($ptr) -> type($value)").Portable(blockOfPointee).Available(blockIO)
	case "INTEL.SubgroupBlockWrite":
		return MlirOp(name, 0, Value("ptr", PointerType), Value("value", SpirvType)).
			Custom().Portable(blockOfPointee).Available(blockIO)
	}
	return Row{}
}

// orCoopMatrixOf takes in the matrices of SPV_INTEL_joint_matrix.
func orCoopMatrixOf(scalar *opdef.TypeConstraint) *opdef.TypeConstraint {
	return Widened(OrVectorOf(scalar), CoopMatrixOf(scalar).Accepts)
}

func intelConversion(name string, from, to *opdef.TypeConstraint) Row {
	return MlirOp(name, 0, Value("operand", from)).Returns(Value("result", to)).
		Format("$operand attr-dict : type($operand) to type($result)").
		Verify(OneShape)
}

func blockOfPointee(op *ir.Op, _ *opdef.Scope) error {
	block := op.Type()
	if block == nil {
		block = op.Operand(1).Type()
	}
	if block.Scalar() != PointeeAt(op, 0) {
		return ErrPointeeMismatch
	}
	return nil
}
