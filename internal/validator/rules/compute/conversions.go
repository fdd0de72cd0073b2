package compute

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func registerConversions(t *check.Table) {
	// Package cooperative compares the sizes and uses of its matrices.
	convert := func(to, from shape.Shape) check.Rule {
		return orCooperative(shape.Signature(to.OrVector(), from.OrVector().Like(result, shape.Lanes)), shape.Signature(to.Cooperative(), from.Cooperative()))
	}
	t.On(convert(shape.Unsigned, shape.Float), spec.OpConvertFToU)
	t.On(convert(shape.Int, shape.Float), spec.OpConvertFToS)
	t.On(convert(shape.Float, shape.Int), spec.OpConvertSToF, spec.OpConvertUToF)
	t.On(convert(shape.Unsigned, shape.Int), spec.OpUConvert)
	t.On(convert(shape.Int, shape.Int), spec.OpSConvert)
	t.On(convert(shape.Float, shape.Float), spec.OpFConvert)
	t.On(checkVectorKinds, spec.OpConvertFToU, spec.OpConvertFToS, spec.OpConvertSToF, spec.OpConvertUToF, spec.OpUConvert, spec.OpSConvert, spec.OpFConvert)
	t.On(checkChange, spec.OpUConvert, spec.OpSConvert, spec.OpFConvert)
	t.On(alike(shape.F32.OrVector()), spec.OpQuantizeToF16)
	t.On(shape.Signature(ints, ints.Like(result, shape.Lanes)), spec.OpSatConvertSToU, spec.OpSatConvertUToS)

	castable := shape.Either(numbers, shape.Pointer)
	t.On(orCooperative(shape.Signature(castable, castable), shape.Signature(shape.Any, shape.Number.Cooperative().Like(result, shape.Lanes|shape.Width))), spec.OpBitcast)
	t.On(checkBitcast, spec.OpBitcast)
	t.On(shape.Signature(numbers, numbers.Like(result, shape.Lanes), shape.Int), spec.OpBitcastExtractEXT)
	t.On(checkNarrowing, spec.OpBitcastExtractEXT)
	t.On(computable, spec.OpConvertFToU, spec.OpConvertFToS, spec.OpConvertSToF, spec.OpConvertUToF, spec.OpBitcast)
}

func checkVectorKinds(c *check.Context, in *stream.Inst) {
	if to, from := c.Type(in.Type), c.TypeOf(in.ID(0)); to.IsVector() && to.Opcode != from.Opcode {
		c.Errorf(in, "%v cannot turn an %v into an %v", in.Opcode, from.Opcode, to.Opcode)
	}
}

func checkChange(c *check.Context, in *stream.Inst) {
	to, from := c.Type(in.Type), c.TypeOf(in.ID(0))
	if in.Opcode == spec.OpFConvert && to.Component() == from.Component() {
		c.Errorf(in, "OpFConvert must change the component type, but both are %v", to.Component())
	} else if in.Opcode != spec.OpFConvert && to.Width() == from.Width() {
		c.Errorf(in, "%v must change the width, but %v and %v both have %d bits; OpBitcast changes signedness", in.Opcode, from, to, to.Width())
	}
}

func checkBitcast(c *check.Context, in *stream.Inst) {
	to, from := c.Type(in.Type), c.TypeOf(in.ID(0))
	bits := func(t stream.Type) uint64 { return uint64(t.Lanes()) * uint64(t.Width()) }
	switch {
	case to.IsPointer() || from.IsPointer():
		checkPointerBitcast(c, in, to, from)
	case (to.Lanes() == 0) != (from.Lanes() == 0):
		c.Errorf(in, "OpBitcast must keep the number of bits, but specializing can change the length of only one of %v and %v", from, to)
	case bits(to) != bits(from):
		c.Errorf(in, "OpBitcast must keep the number of bits, but %v has %d and %v has %d", from, bits(from), to, bits(to))
	}
}

func checkNarrowing(c *check.Context, in *stream.Inst) {
	if to, from := c.Type(in.Type), c.TypeOf(in.ID(0)); to.Width() >= from.Width() {
		c.Errorf(in, "the components of the result of %v, %v, must be narrower than those of its base, %v", in.Opcode, to, from)
	}
}
