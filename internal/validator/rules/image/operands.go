package image

import (
	"math/bits"

	"github.com/spvir/spvir/internal/validator/access"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

const offsets = spec.ImageOperandsConstOffset | spec.ImageOperandsOffset | spec.ImageOperandsConstOffsets | spec.ImageOperandsOffsets

// checkOperands checks the image operands whose mask is Args[at], or their absence.
func (a *use) checkOperands(at int) {
	c, in, mask := a.c, a.in, spec.ImageOperands(a.in.Arg(at))
	const levels = spec.ImageOperandsLod | spec.ImageOperandsGrad
	const extensions = spec.ImageOperandsSignExtend | spec.ImageOperandsZeroExtend
	switch {
	case a.multisampled && mask&spec.ImageOperandsSample == 0:
		c.Errorf(in, "%v of a multisampled image needs the image operand Sample", in.Opcode)
	case a.is(writes) && c.Env.IsOpenCL() && at < len(in.Args) && !c.Can(spec.CapabilityImageMipmap):
		c.Errorf(in, "in OpenCL, %v takes no image operands", in.Opcode)
	case a.is(explicit) && mask&levels == 0:
		c.Errorf(in, "%v needs the image operand Lod or Grad", in.Opcode)
	}
	for _, exclusive := range [...]spec.ImageOperands{offsets, levels, extensions} {
		if bits.OnesCount32(uint32(mask&exclusive)) > 1 {
			c.Errorf(in, "the image operands %v exclude each other", mask&exclusive)
		}
	}
	slot := shape.Slot(at + 1)
	for rest := mask; rest != 0 && !c.Faulty(in); rest &= rest - 1 {
		operand := rest & -rest
		if takers := a.takers(operand, mask); takers != "" {
			c.Errorf(in, "the image operand %v is for %s, not for %v", operand, takers, in.Opcode)
		}
		a.checkOperand(operand, mask, slot)
		slot += shape.Slot(len(spec.KindImageOperands.Lookup(uint32(operand)).Parameters))
	}
	if c.Vulkan() && holdsIntegers(a.format) {
		signed := mask&spec.ImageOperandsSignExtend != 0 || mask&spec.ImageOperandsZeroExtend == 0 && !a.texel.IsUnsigned()
		if signed != isSigned(a.format) {
			c.Errorf(in, "the format %v differs in signedness from the access, which the sampled type %v sets unless SignExtend or ZeroExtend does",
				a.format, a.texel).VUID("StandaloneSpirv-Image-04965")
		}
	}
}

// takers returns "" if the instruction takes an operand, and else says which do.
func (a *use) takers(operand, mask spec.ImageOperands) string {
	gathersAtLevel := a.is(gathers) && !a.is(compares) && a.in.Opcode != spec.OpImageGatherQCOM && a.c.Can(spec.CapabilityImageGatherBiasLodAMD)
	switch {
	case operand == spec.ImageOperandsBias && !a.is(implicit) && !gathersAtLevel:
		return "sampling at an implicit level"
	case operand == spec.ImageOperandsLod && !a.is(explicit|fetches) && !gathersAtLevel && !(a.is(reads|writes) && a.c.Can(spec.CapabilityImageReadWriteLodAMD, spec.CapabilityImageMipmap)):
		return "fetching, or sampling at an explicit level"
	case operand == spec.ImageOperandsGrad && !a.is(explicit):
		return "sampling at an explicit level"
	case operand == spec.ImageOperandsMinLod && !a.is(implicit) && mask&spec.ImageOperandsGrad == 0:
		return "sampling at an implicit level or with Grad"
	case (operand == spec.ImageOperandsConstOffsets || operand == spec.ImageOperandsOffsets) && !a.is(gathers):
		return "gathering"
	case operand == spec.ImageOperandsSample && a.is(samples):
		return "fetching, reading and writing"
	case operand == spec.ImageOperandsMakeTexelAvailable && !a.is(writes):
		return "writing"
	case operand == spec.ImageOperandsMakeTexelVisible && !a.is(reads):
		return "reading"
	}
	return ""
}

var fourOffsets = shape.I32.Vector(2).Array(4)

func (a *use) checkOperand(operand, mask spec.ImageOperands, slot shape.Slot) {
	c, in := a.c, a.in
	if operand&offsets != 0 && a.dim == spec.DimCube {
		c.Errorf(in, "the image operand %v cannot take a Cube image", operand)
	}
	switch operand {
	case spec.ImageOperandsBias, spec.ImageOperandsLod, spec.ImageOperandsMinLod:
		want := &shape.F32
		if !a.is(samples) {
			want = &shape.I32
		}
		a.expect(operand, slot, want, 1)
		a.needDim(c, in, operand, mipmapped...)
		a.needOneSample(c, in, operand)
	case spec.ImageOperandsGrad:
		a.expect(operand, slot, &floats, a.axes())
		a.expect(operand, slot+1, &floats, a.axes())
	case spec.ImageOperandsConstOffset, spec.ImageOperandsOffset:
		a.expect(operand, slot, &integers, a.axes())
		a.checkOffset(operand)
	case spec.ImageOperandsConstOffsets, spec.ImageOperandsOffsets:
		a.expect(operand, slot, &fourOffsets, 1)
		if _, fixed := c.TypeOf(in.ID(int(slot))).Count(); !fixed {
			c.Errorf(in, "the image operand %v must have 4 offsets, but specializing can change their number", operand)
		}
	case spec.ImageOperandsSample:
		if a.expect(operand, slot, &shape.I32, 1); !a.multisampled {
			c.Errorf(in, "the image operand Sample needs a multisampled image")
		}
	case spec.ImageOperandsMakeTexelAvailable, spec.ImageOperandsMakeTexelVisible:
		if mask&spec.ImageOperandsNonPrivateTexel == 0 {
			c.Errorf(in, "the image operand %v needs NonPrivateTexel too", operand)
		}
		access.MemoryScope(c, in, in.ID(int(slot)))
	case spec.ImageOperandsSignExtend, spec.ImageOperandsZeroExtend:
		if !a.texelType().Component().IsInt() {
			c.Errorf(in, "the image operand %v is for texels of integers, not %v", operand, a.texelType())
		} else if operand == spec.ImageOperandsZeroExtend && !a.is(writes) && !a.texelType().Component().IsUnsigned() {
			c.Errorf(in, "the image operand ZeroExtend gives unsigned integers, not %v", a.texelType())
		}
	}
	if value := c.Def(in.ID(int(slot))); operand&(spec.ImageOperandsConstOffset|spec.ImageOperandsConstOffsets) != 0 && !value.IsConstant() {
		c.Errorf(in, "the image operand %v must be a constant, and %v is not", operand, value)
	}
}

func (a *use) checkOffset(operand spec.ImageOperands) {
	switch c := a.c; {
	case operand == spec.ImageOperandsOffset && c.Vulkan() && !a.is(gathers) && !c.AllowOffsetTextureOperand && !c.BeforeHLSLLegalization:
		c.Errorf(a.in, "in Vulkan, the image operand Offset is for gathering; use ConstOffset, or --allow-offset-texture-operand").VUID("RuntimeSpirv-Offset-10213")
	case operand == spec.ImageOperandsConstOffset && c.Env.IsOpenCL():
		c.Errorf(a.in, "OpenCL has no image operand ConstOffset")
	}
}

func (a *use) expect(operand spec.ImageOperands, slot shape.Slot, want *shape.Shape, lanes uint32) {
	if t := a.c.TypeOf(a.in.ID(int(slot))); !want.Holds(t) {
		a.c.Errorf(a.in, "the image operand %v must be %v, not %v", operand, *want, t)
	} else if t.Lanes() != lanes && t.Lanes() != 0 {
		a.c.Errorf(a.in, "the image operand %v must have %d components for this image, not %d", operand, lanes, t.Lanes())
	}
}
