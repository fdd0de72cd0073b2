package compute

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func registerDotProducts(t *check.Table) {
	t.On(shape.Signature(shape.Float, shape.Float.Vector().Like(result, shape.Component), shape.Float.Vector().Like(0, shape.Lanes|shape.Component)), spec.OpDot)

	packed := shape.I32
	signed, unsigned := shape.Either(packed, shape.Int.Vector()), shape.Either(packed, shape.Unsigned.Vector())
	for _, dot := range []struct {
		plain, accumulating spec.Opcode
		sum, first, second  shape.Shape
	}{
		{spec.OpSDot, spec.OpSDotAccSat, shape.Int, signed, signed},
		{spec.OpUDot, spec.OpUDotAccSat, shape.Unsigned, unsigned, unsigned},
		{spec.OpSUDot, spec.OpSUDotAccSat, shape.Int, signed, unsigned},
	} {
		t.On(shape.Signature(dot.sum, dot.first, dot.second), dot.plain)
		t.On(shape.Signature(dot.sum, dot.first, dot.second, likeResult), dot.accumulating)
		t.On(checkIntegerDot(2), dot.plain)
		t.On(checkIntegerDot(3), dot.accumulating)
	}

	halves, bytes := shape.Float.Bits(16).Vector(2), shape.Float.Bits(8).Vector(4)
	t.On(shape.Signature(shape.F32, halves, shape.Same(0), likeResult), spec.OpFDot2MixAcc32VALVE)
	t.On(shape.Signature(shape.Float.Bits(16), halves.Like(result, shape.Component), shape.Same(0), likeResult), spec.OpFDot2MixAcc16VALVE)
	t.On(shape.Signature(shape.F32, bytes, bytes, likeResult), spec.OpFDot4MixAcc32VALVE)
	t.On(checkMixedDot(spec.CapabilityDotProductFloat16AccFloat32VALVE), spec.OpFDot2MixAcc32VALVE)
	t.On(checkMixedDot(spec.CapabilityDotProductFloat16AccFloat16VALVE), spec.OpFDot2MixAcc16VALVE)
}

// checkMixedDot asks for the capability that goes with the encoding of the factors.
func checkMixedDot(forIEEE spec.Capability) check.Rule {
	return func(c *check.Context, in *stream.Inst) {
		needed, factors := forIEEE, c.TypeOf(in.ID(0))
		if len(factors.Element().Args) > 1 {
			needed = spec.CapabilityDotProductBFloat16AccVALVE
		}
		if !c.Can(needed) {
			c.Lackf(in, "%v of %v needs the capability %v", in.Opcode, factors, needed)
		}
	}
}

// checkIntegerDot takes the place of the optional format of packed vectors.
func checkIntegerDot(format int) check.Rule {
	return func(c *check.Context, in *stream.Inst) {
		sum, vector := c.Type(in.Type), c.TypeOf(in.ID(0))
		width := uint32(8)
		if vector.IsVector() {
			width = vector.Width()
		}
		switch {
		case !shape.Expect(c, in, 1, ints.Like(0, shape.Lanes|shape.Width)):
		case !vector.IsVector() && len(in.Args) <= format:
			c.Errorf(in, "the operands of %v are scalars, so it needs a packed vector format", in.Opcode)
		case !vector.IsVector() && !c.Can(spec.CapabilityDotProductInput4x8BitPacked):
			c.Lackf(in, "%v of packed vectors needs the capability DotProductInput4x8BitPacked", in.Opcode)
		case vector.IsVector() && (width != 8 || vector.Lanes() != 4) && !c.Can(spec.CapabilityDotProductInputAll):
			c.Lackf(in, "%v of %v needs the capability DotProductInputAll", in.Opcode, vector)
		case vector.IsVector() && !c.Can(spec.CapabilityDotProductInput4x8Bit, spec.CapabilityDotProductInputAll):
			c.Lackf(in, "%v of %v needs the capability DotProductInput4x8Bit or DotProductInputAll", in.Opcode, vector)
		case sum.Width() < width:
			c.Errorf(in, "the result of %v, %v, is narrower than the %d-bit components that it sums", in.Opcode, sum, width)
		}
	}
}
