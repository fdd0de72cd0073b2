package compute

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func registerBits(t *check.Table) {
	t.On(anySign, spec.OpBitwiseOr, spec.OpBitwiseXor, spec.OpBitwiseAnd, spec.OpNot)
	t.On(shape.Signature(ints, ints.Like(result, shape.Lanes|shape.Width), ints.Like(result, shape.Lanes)),
		spec.OpShiftRightLogical, spec.OpShiftRightArithmetic, spec.OpShiftLeftLogical)
	t.On(shape.Signature(ints, likeResult, likeResult, shape.Int, shape.Int), spec.OpBitFieldInsert)
	t.On(shape.Signature(ints, likeResult, shape.Int, shape.Int), spec.OpBitFieldSExtract, spec.OpBitFieldUExtract, spec.OpBitReverse)
	t.On(shape.Signature(ints, ints.Like(result, shape.Lanes)), spec.OpBitCount)
	t.On(checkVulkanBase, spec.OpBitFieldInsert, spec.OpBitFieldSExtract, spec.OpBitFieldUExtract, spec.OpBitReverse, spec.OpBitCount)
}

func checkVulkanBase(c *check.Context, in *stream.Inst) {
	if base := c.TypeOf(in.ID(0)); c.Vulkan() && !c.AllowVulkan32BitBitwise && base.Width() != 32 {
		c.Errorf(in, "in Vulkan the base of %v must have 32-bit components, not %v; with the feature maintenance9, pass --allow-vulkan-32-bit-bitwise",
			in.Opcode, base).VUID("RuntimeSpirv-None-10824")
	}
}
