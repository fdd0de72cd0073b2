package decorate

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/access"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func checkUniform(c *check.Context, d *stream.Decoration, target *stream.Inst) {
	if c.Type(target.Type).Opcode == spec.OpTypeVoid {
		c.Errorf(d.Inst, "%v cannot decorate %v, whose type is void", d.Kind, target)
	}
	if d.Kind == spec.DecorationUniformId {
		access.ExecutionScope(c, d.Inst, stream.ID(d.Value()))
	}
}

func checkWrapping(c *check.Context, d *stream.Decoration, target *stream.Inst) {
	switch target.Opcode {
	case spec.OpIAdd, spec.OpISub, spec.OpIMul, spec.OpShiftLeftLogical, spec.OpSNegate, spec.OpExtInst, spec.OpExtInstWithForwardRefsKHR:
	default:
		c.Errorf(d.Inst, "%v cannot decorate an %v; it is for integer addition, subtraction, multiplication, negation and left shifts", d.Kind, target.Opcode)
	}
}

func checkFastMath(c *check.Context, d *stream.Decoration, _ *stream.Inst) {
	const contract, reassociate, transform = 1 << 16, 1 << 17, 1 << 18
	if mode := d.Value(); mode&transform != 0 && (mode&contract == 0 || mode&reassociate == 0) {
		c.Errorf(d.Inst, "AllowTransform needs AllowContract and AllowReassoc beside it")
	}
}

func convertsFloats(opcode spec.Opcode) bool {
	switch opcode {
	case spec.OpFConvert, spec.OpConvertFToU, spec.OpConvertFToS, spec.OpConvertSToF, spec.OpConvertUToF:
		return true
	}
	return false
}

func checkTranspose(c *check.Context, d *stream.Decoration, target *stream.Inst) {
	converts := convertsFloats(target.Opcode) || target.Opcode == spec.OpSConvert || target.Opcode == spec.OpUConvert || target.Opcode == spec.OpCooperativeMatrixConvertUseEXT
	if d.Member == stream.Whole && (!converts || !c.Type(target.Type).IsCooperativeMatrix()) {
		c.Errorf(d.Inst, "%v is for the conversion of a cooperative matrix, which %v is not", d.Kind, target)
	}
}

func checkRounding(c *check.Context, d *stream.Decoration, target *stream.Inst) {
	const towardZero = 1 // the modes up to it are RTE and RTZ
	switch {
	case !c.Can(spec.CapabilityShader):
		if !convertsFloats(target.Opcode) && !roundsForIntel(c, target) {
			c.Errorf(d.Inst, "FPRoundingMode is for conversions to or from floats, not for an %v", target.Opcode)
		}
	case target.Opcode != spec.OpFConvert:
		c.Errorf(d.Inst, "in a shader, FPRoundingMode is only for OpFConvert, not for an %v", target.Opcode)
	case c.Vulkan() && d.Value() > towardZero:
		c.Errorf(d.Inst, "FPRoundingMode must be RTE or RTZ, not %v", spec.KindFPRoundingMode.Lookup(d.Value()).Name).VUID("StandaloneSpirv-FPRoundingMode-04675")
	case c.Decoration(d.Target, d.Kind) == d:
		for _, use := range c.Uses(d.Target) {
			if !mayUseRounded(c, use) {
				c.Errorf(d.Inst, "in a shader, a value with FPRoundingMode can only be stored, as 16-bit floats, to a buffer, a push constant or an output").
					Notef(use.Inst, "%v is used here", target)
				return
			}
		}
	}
}

// roundsForIntel reports whether one of Intel's extensions lets an instruction that is no conversion round.
func roundsForIntel(c *check.Context, target *stream.Inst) bool {
	return c.Can(spec.CapabilityRoundedDivideSqrtINTEL) && (target.Opcode == spec.OpFDiv || stream.IsExtInst(target.Opcode))
}

var storesRounded = shape.PointerTo(shape.Float.Bits(16).OrVector()).In(spec.StorageClassStorageBuffer, spec.StorageClassPhysicalStorageBuffer,
	spec.StorageClassUniform, spec.StorageClassPushConstant, spec.StorageClassInput, spec.StorageClassOutput)

func mayUseRounded(c *check.Context, use check.Use) bool {
	if use.Opcode == spec.OpStore {
		return use.Operand == 1 && storesRounded.Holds(c.TypeOf(use.ID(0)))
	}
	class := use.Opcode.Instruction().Class
	return use.Opcode == spec.OpFConvert || class == spec.ClassDebug || class == spec.ClassAnnotation || c.IsNonSemantic(use.Inst)
}
