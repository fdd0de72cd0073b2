package dialect

import (
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func intelRow(name string) row {
	if !strings.HasPrefix(name, "INTEL.") {
		return row{}
	}
	float32s := orVectorOf(float32Type)
	int16s := orVectorOf(signlessInt("Int16", 16))
	bfloat16 := byExtension(spec.V1_0, "SPV_INTEL_bfloat16_conversion", spec.CapabilityBFloat16ConversionINTEL)
	blockIO := byExtension(spec.V1_0, "SPV_INTEL_subgroups", spec.CapabilitySubgroupBufferBlockIOINTEL)
	switch name {
	case "INTEL.ConvertFToBF16":
		return intelConversion(name, float32s, int16s).available(bfloat16)
	case "INTEL.ConvertBF16ToF":
		return intelConversion(name, int16s, float32s).available(bfloat16)
	case "INTEL.RoundFToTF32":
		return intelConversion(name, float32s, float32s).
			available(byExtension(spec.V1_0, "SPV_INTEL_tensor_float32_conversion", spec.CapabilityTensorFloat32RoundingINTEL))

	case "INTEL.SubgroupBlockRead":
		return mlirOp(name, 0, value("ptr", pointerType)).returns(value("value", spirvType)).
			format("$ptr attr-dict : type($ptr) -> type($value)").portable(blockOfPointee).available(blockIO)
	case "INTEL.SubgroupBlockWrite":
		return mlirOp(name, 0, value("ptr", pointerType), value("value", spirvType)).
			custom().portable(blockOfPointee).available(blockIO)
	}
	return row{}
}

func intelConversion(name string, from, to *opdef.TypeConstraint) row {
	return mlirOp(name, 0, value("operand", from)).returns(value("result", to)).
		format("$operand attr-dict : type($operand) to type($result)").
		verify(oneShape)
}

func blockOfPointee(op *ir.Op, _ *opdef.Scope) error {
	block := op.Type()
	if block == nil {
		block = op.Operand(1).Type()
	}
	if block.Scalar() != pointeeAt(op, 0) {
		return errPointeeMismatch
	}
	return nil
}
