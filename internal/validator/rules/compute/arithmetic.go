package compute

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func registerArithmetic(t *check.Table) {
	// The sizes of two cooperative matrices may agree only once specialized.
	cooperative := func(s, operands shape.Shape, aspects shape.Aspect) check.Rule {
		return shape.Signature(s.Cooperative(), operands.Cooperative().Like(result, shape.Lanes|aspects).Repeated())
	}
	t.On(orCooperative(alike(floats), cooperative(shape.Float, shape.Float, shape.Component)),
		spec.OpFNegate, spec.OpFAdd, spec.OpFSub, spec.OpFDiv)
	t.On(alike(floats.OrCooperative()), spec.OpFMul, spec.OpFmaKHR)
	t.On(alike(floats), spec.OpFRem, spec.OpFMod)
	t.On(orCooperative(alike(unsigneds), cooperative(shape.Unsigned, shape.Unsigned, shape.Component)), spec.OpUDiv)
	t.On(alike(unsigneds), spec.OpUMod)
	t.On(orCooperative(anySign, cooperative(shape.Int, shape.Int, shape.Width)),
		spec.OpSNegate, spec.OpIAdd, spec.OpISub, spec.OpIMul, spec.OpSDiv)
	t.On(anySign, spec.OpSRem, spec.OpSMod)
	t.On(checkVectorsByID, spec.OpSNegate, spec.OpIAdd, spec.OpISub, spec.OpIMul, spec.OpSDiv, spec.OpSRem, spec.OpSMod)
	t.On(notOnNVMatrices, spec.OpFMul, spec.OpIMul)

	t.On(shape.Signature(shape.Struct(unsigneds, unsigneds)), spec.OpIAddCarry, spec.OpISubBorrow, spec.OpUMulExtended)
	t.On(shape.Signature(shape.Struct(ints, ints)), spec.OpSMulExtended)
	t.On(checkHalves, spec.OpIAddCarry, spec.OpISubBorrow, spec.OpUMulExtended, spec.OpSMulExtended)

	derivatives := []spec.Opcode{
		spec.OpDPdx, spec.OpDPdy, spec.OpFwidth, spec.OpDPdxFine, spec.OpDPdyFine, spec.OpFwidthFine,
		spec.OpDPdxCoarse, spec.OpDPdyCoarse, spec.OpFwidthCoarse,
	}
	t.On(alike(shape.F32.OrVector()), derivatives...)
	t.On(checkDerivativeStage, derivatives...)
}

// anySign is the rule for integers that agree in all but their signedness.
var anySign = shape.Signature(ints, ints.Like(result, shape.Lanes|shape.Width).Repeated())

func checkVectorsByID(c *check.Context, in *stream.Inst) {
	for i := 0; c.Type(in.Type).Opcode == spec.OpTypeVectorIdEXT && i < len(in.Args); i++ {
		shape.Expect(c, in, shape.Slot(i), shape.Of(spec.OpTypeVectorIdEXT))
	}
}

func notOnNVMatrices(c *check.Context, in *stream.Inst) {
	if c.Type(in.Type).Opcode == spec.OpTypeCooperativeMatrixNV {
		c.Errorf(in, "%v works on Khronos's cooperative matrices, but not on NVIDIA's", in.Opcode)
	}
}

// checkHalves is for operations that give the low and the high part of their result.
func checkHalves(c *check.Context, in *stream.Inst) {
	pair := c.Type(in.Type)
	if pair.Member(0) != pair.Member(1) {
		c.Errorf(in, "both members of the result of %v must have one type, but it is %v", in.Opcode, pair)
	}
	for i := range in.Args {
		if t := c.TypeOf(in.ID(i)); t != pair.Member(0) {
			c.Errorf(in, "operand %d of %v must be of the type of the result's members, %v, not %v", i+1, in.Opcode, pair.Member(0), t)
		}
	}
}

// checkDerivativeStage asks for no execution mode in a module that could not declare one, as spirv-val asks for none.
func checkDerivativeStage(c *check.Context, in *stream.Inst) {
	if c.Can(spec.CapabilityComputeDerivativeGroupQuadsKHR, spec.CapabilityComputeDerivativeGroupLinearKHR) {
		check.NeedsDerivatives(c, in)
	} else {
		check.DerivativeStages(c, in)
	}
}
