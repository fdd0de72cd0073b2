package declare

import (
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// The operations that OpSpecConstantOp may do: in any module, and in kernels alone.
var (
	anyOperations = []spec.Opcode{
		spec.OpSConvert, spec.OpUConvert, spec.OpFConvert, spec.OpQuantizeToF16, spec.OpSNegate, spec.OpNot, spec.OpIAdd, spec.OpISub, spec.OpIMul,
		spec.OpUDiv, spec.OpSDiv, spec.OpUMod, spec.OpSRem, spec.OpSMod, spec.OpShiftRightLogical, spec.OpShiftRightArithmetic,
		spec.OpShiftLeftLogical, spec.OpBitwiseOr, spec.OpBitwiseXor, spec.OpBitwiseAnd, spec.OpVectorShuffle, spec.OpCompositeExtract,
		spec.OpCompositeInsert, spec.OpLogicalOr, spec.OpLogicalAnd, spec.OpLogicalNot, spec.OpLogicalEqual, spec.OpLogicalNotEqual, spec.OpSelect,
		spec.OpIEqual, spec.OpINotEqual, spec.OpULessThan, spec.OpSLessThan, spec.OpUGreaterThan, spec.OpSGreaterThan, spec.OpULessThanEqual,
		spec.OpSLessThanEqual, spec.OpUGreaterThanEqual, spec.OpSGreaterThanEqual, spec.OpCooperativeMatrixLengthKHR, spec.OpCooperativeMatrixLengthNV,
	}
	kernelOperations = []spec.Opcode{
		spec.OpConvertFToS, spec.OpConvertSToF, spec.OpConvertFToU, spec.OpConvertUToF, spec.OpConvertPtrToU, spec.OpConvertUToPtr,
		spec.OpGenericCastToPtr, spec.OpPtrCastToGeneric, spec.OpBitcast, spec.OpFNegate, spec.OpFAdd, spec.OpFSub, spec.OpFMul, spec.OpFDiv,
		spec.OpFRem, spec.OpFMod,
	}
	kernelChains = []spec.Opcode{
		spec.OpAccessChain, spec.OpInBoundsAccessChain, spec.OpPtrAccessChain, spec.OpInBoundsPtrAccessChain, spec.OpUntypedAccessChainKHR,
		spec.OpUntypedInBoundsAccessChainKHR, spec.OpUntypedPtrAccessChainKHR, spec.OpUntypedInBoundsPtrAccessChainKHR,
	}
)

func checkOperation(c *check.Context, in *stream.Inst) {
	inner := *in
	inner.Opcode, inner.Args = spec.Opcode(in.Arg(0)), in.From(1)
	kernel, general, chain := c.Can(spec.CapabilityKernel), slices.Contains(anyOperations, inner.Opcode), slices.Contains(kernelChains, inner.Opcode)
	switch {
	case !general && !chain && !slices.Contains(kernelOperations, inner.Opcode):
		c.Errorf(in, "%v cannot do %v", in.Opcode, inner.Opcode)
	case !general && !kernel:
		c.Errorf(in, "%v on constants needs the capability Kernel", inner.Opcode)
	case inner.Opcode == spec.OpQuantizeToF16 && !c.Can(spec.CapabilityShader):
		c.Errorf(in, "%v on constants needs the capability Shader", inner.Opcode)
	case inner.Opcode == spec.OpUConvert && !kernel && c.Version() < spec.V1_4 && !c.Extends("SPV_AMD_gpu_shader_int16"):
		c.Errorf(in, "%v on constants needs SPIR-V %v, the capability Kernel or the extension SPV_AMD_gpu_shader_int16", inner.Opcode, spec.V1_4)
	case !chain: // producers index such addresses more freely than those in a function
		c.Apply(&inner)
	}
}
