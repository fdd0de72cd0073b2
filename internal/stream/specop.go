package stream

import "github.com/spvir/spvir/spec"

// InSpecConstantOp reports whether OpSpecConstantOp may wrap an instruction, which may be nil.
func InSpecConstantOp(inst *spec.Instruction) bool {
	if inst == nil || inst.Set() != nil {
		return false
	}
	switch code := inst.Opcode; code {
	case spec.OpVectorShuffle, spec.OpCompositeExtract, spec.OpCompositeInsert, spec.OpBitcast,
		spec.OpConvertUToPtr, spec.OpPtrCastToGeneric, spec.OpGenericCastToPtr,
		spec.OpAccessChain, spec.OpInBoundsAccessChain, spec.OpPtrAccessChain, spec.OpInBoundsPtrAccessChain,
		spec.OpUntypedAccessChainKHR, spec.OpUntypedInBoundsAccessChainKHR,
		spec.OpUntypedPtrAccessChainKHR, spec.OpUntypedInBoundsPtrAccessChainKHR,
		spec.OpCooperativeMatrixLengthKHR, spec.OpCooperativeMatrixLengthNV:
		return true
	default: // conversions, arithmetic, logic with integer comparisons, and bits
		return spec.OpConvertFToU <= code && code <= spec.OpConvertPtrToU ||
			spec.OpSNegate <= code && code <= spec.OpFMod ||
			spec.OpLogicalEqual <= code && code <= spec.OpSLessThanEqual ||
			spec.OpShiftRightLogical <= code && code <= spec.OpNot
	}
}
