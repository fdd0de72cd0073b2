package extended

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func registerOpenCLMemory(s set) {
	readable := append([]spec.StorageClass{spec.StorageClassUniformConstant}, writable...)
	vector, half, wide := shape.Number.Vector(kernelLanes...), shape.PointerTo(shape.Float.Bits(16)), shape.Float.Bits(32, 64)
	const halfVectorStores = " vstore_halfn vstore_halfn_r vstorea_halfn vstorea_halfn_r"

	s.on(shape.Signature(vector, shape.Int, shape.PointerTo(shape.ComponentOf(result)).In(readable...)), "vloadn")
	s.on(shape.Signature(shape.Float, shape.Int, half.In(readable...)), "vload_half")
	s.on(shape.Signature(shape.Float.Vector(kernelLanes...), shape.Int, half.In(readable...)), "vload_halfn vloada_halfn")
	s.on(isSize(0), "vloadn vload_half vload_halfn vloada_halfn")
	s.on(checkLoadedLanes, "vloadn vload_halfn vloada_halfn")

	s.on(shape.Signature(shape.Void, vector, shape.Int, shape.PointerTo(shape.ComponentOf(0)).In(writable...)), "vstoren")
	s.on(shape.Signature(shape.Void, wide, shape.Int, half.In(writable...)), "vstore_half vstore_half_r")
	s.on(shape.Signature(shape.Void, wide.Vector(kernelLanes...), shape.Int, half.In(writable...)), halfVectorStores)
	s.on(shape.Signature(shape.Void, shape.PointerTo(kernelNumbers).In(spec.StorageClassCrossWorkgroup), shape.Int), "prefetch")
	s.on(isSize(1), "prefetch vstoren vstore_half vstore_half_r"+halfVectorStores)
	s.on(isTyped(0), "prefetch")
	s.on(isTyped(1), "vloadn")
	s.on(isTyped(2), "vstoren")

	char := shape.Int.Bits(8)
	format := shape.PointerTo(shape.Either(char, char.Array()))
	s.on(shape.Signature(shape.I32, format.In(readable...)), "printf")
	s.on(checkFormatStorage, "printf")
}

// isSize is the rule that an operand is a size_t.
func isSize(slot shape.Slot) check.Rule {
	return func(c *check.Context, in *stream.Inst) {
		bits := uint32(64)
		switch c.Addressing {
		case spec.AddressingModelPhysical32:
			bits = 32
		case spec.AddressingModelPhysical64:
		default:
			c.Errorf(in, "%s needs the addressing model Physical32 or Physical64, not %v", c.InstructionName(in), c.Addressing)
		}
		if operandType(c, in, slot).Width() != bits {
			shape.Expect(c, in, slot, shape.Int.Bits(bits))
		}
	}
}

func checkLoadedLanes(c *check.Context, in *stream.Inst) {
	if t, n := c.Type(in.Type), in.Arg(firstOperand+2); t.Lanes() != n {
		c.Errorf(in, "%s loads %d components, but its result is %v", c.InstructionName(in), n, t)
	}
}

func checkFormatStorage(c *check.Context, in *stream.Inst) {
	const relaxed = "SPV_EXT_relaxed_printf_string_address_space"
	if storage := operandType(c, in, 0).Storage(); storage != spec.StorageClassUniformConstant && !c.Extends(relaxed) {
		c.Errorf(in, "the format of printf is in %v; outside UniformConstant it needs the extension %s", storage, relaxed)
	}
}
