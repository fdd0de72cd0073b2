package cooperative

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func registerConversions(t *check.Table) {
	t.On(checkVectorBitcast, spec.OpBitcast)
	t.On(shape.Signature(matrixKHR, matrixKHR.Like(result, shape.Component)), spec.OpCooperativeMatrixConvertUseEXT)
	t.On(shape.Signature(matrixKHR, matrixKHR), spec.OpCooperativeMatrixTransposeNV)
	t.On(checkConversion, spec.OpConvertFToU, spec.OpConvertFToS, spec.OpConvertSToF, spec.OpConvertUToF, spec.OpUConvert, spec.OpSConvert,
		spec.OpFConvert, spec.OpCooperativeMatrixConvertUseEXT, spec.OpCooperativeMatrixTransposeNV)
}

func checkConversion(c *check.Context, in *stream.Inst) {
	if !c.Type(in.Type).IsCooperativeMatrix() {
		return
	}
	from, to := matrix{c.TypeOf(in.ID(0)), "the operand"}, resultOf(c, in)
	if from.Opcode != to.Opcode {
		c.Errorf(in, "%v cannot turn an %v into an %v", in.Opcode, from.Opcode, to.Opcode)
	}
	agree(c, in, from, scope, to, scope)
	if in.Opcode != spec.OpCooperativeMatrixTransposeNV && !c.Has(in.Result, spec.DecorationCooperativeMatrixTransposeEXT) {
		agree(c, in, from, rows, to, rows)
		agree(c, in, from, columns, to, columns)
		checkChangeOfUse(c, in, from, to)
		return
	}
	agree(c, in, from, rows, to, columns)
	agree(c, in, from, columns, to, rows)
	expectUse(c, in, from, accumulator)
	if in.Opcode == spec.OpCooperativeMatrixTransposeNV {
		expectUse(c, in, to, useB)
	} else {
		expectUse(c, in, to, useA, useB)
	}
}

func checkChangeOfUse(c *check.Context, in *stream.Inst, from, to matrix) {
	old, known := use.of(c, from.Type)
	switch {
	case !known || in.Opcode != spec.OpCooperativeMatrixConvertUseEXT && !shape.Differ(c, from.ID(int(use)), to.ID(int(use))):
	case !c.Can(spec.CapabilityCooperativeMatrixConversionsEXT, spec.CapabilityCooperativeMatrixConversionsNV):
		c.Errorf(in, "changing the use of a cooperative matrix needs the capability CooperativeMatrixConversionsEXT")
	case spec.CooperativeMatrixUse(old) == accumulator:
		expectUse(c, in, to, useA, useB)
	case c.Can(spec.CapabilityCooperativeMatrixConversionsEXT):
		expectUse(c, in, to, accumulator)
	default:
		expectUse(c, in, from, accumulator)
	}
}

func checkVectorBitcast(c *check.Context, in *stream.Inst) {
	to, from := c.Type(in.Type), c.TypeOf(in.ID(0))
	if (to.Opcode == spec.OpTypeVectorIdEXT) != (from.Opcode == spec.OpTypeVectorIdEXT) && !c.Can(spec.CapabilityLongVectorEXT) {
		c.Errorf(in, "without LongVectorEXT, OpBitcast casts a cooperative vector only to or from another, and one of %v and %v is none", from, to)
	}
}
