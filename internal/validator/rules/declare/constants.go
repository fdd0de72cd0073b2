package declare

import (
	"math/bits"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func registerConstants(t *check.Table) {
	t.On(shape.Signature(shape.Bool), spec.OpConstantTrue, spec.OpConstantFalse, spec.OpSpecConstantTrue, spec.OpSpecConstantFalse,
		spec.OpSpecConstantTargetINTEL, spec.OpSpecConstantArchitectureINTEL, spec.OpSpecConstantCapabilitiesINTEL)
	t.On(checkLiteral, spec.OpConstant, spec.OpSpecConstant, spec.OpSwitch)
	t.On(shape.Signature(shape.Of(spec.OpTypeSampler)), spec.OpConstantSampler)
	t.On(shape.Signature(shape.Of(spec.OpTypePipeStorage)), spec.OpConstantPipeStorage)
	t.On(checkComposite, spec.OpConstantComposite, spec.OpSpecConstantComposite, spec.OpConstantCompositeReplicateEXT,
		spec.OpSpecConstantCompositeReplicateEXT)
	t.On(checkNull, spec.OpConstantNull)
	t.On(checkUndef, spec.OpUndef, spec.OpPoisonKHR)
	t.On(checkData, spec.OpConstantDataKHR, spec.OpSpecConstantDataKHR)
	t.On(checkDescriptorSize, spec.OpConstantSizeOfEXT)
	t.On(checkOperation, spec.OpSpecConstantOp)
	t.On(checkConditionalCopy, spec.OpConditionalCopyObjectINTEL)
	t.On(checkNotStorageOnly, spec.OpConstant, spec.OpSpecConstant, spec.OpConstantComposite, spec.OpSpecConstantComposite, spec.OpConstantNull,
		spec.OpConstantCompositeReplicateEXT, spec.OpSpecConstantCompositeReplicateEXT, spec.OpSpecConstantOp, spec.OpUndef, spec.OpPoisonKHR)
}

func checkNotStorageOnly(c *check.Context, in *stream.Inst) {
	if t := c.Type(in.Type); c.HoldsStorageOnly(t) {
		c.Errorf(in, "%v cannot make %v: without the capability Int8, Int16 or Float16, such numbers are only for storage", in.Opcode, t)
	}
}

func checkUndef(c *check.Context, in *stream.Inst) {
	if c.Type(in.Type).Opcode == spec.OpTypeVoid {
		c.Errorf(in, "the result of %v cannot be void", in.Opcode)
	}
}

var lacksNull = check.Holds(func(c *check.Context, t stream.Type) bool {
	switch t.Opcode {
	case spec.OpTypeEvent, spec.OpTypeDeviceEvent, spec.OpTypeReserveId, spec.OpTypeQueue, spec.OpTypeArray, spec.OpTypeStruct:
		return false
	case spec.OpTypeTensorARM:
		return len(t.Args) < 3
	case spec.OpTypePointer, spec.OpTypeUntypedPointerKHR:
		return t.Storage() == spec.StorageClassPhysicalStorageBuffer
	}
	return !t.IsScalar() && !t.IsVector() && !t.IsMatrix() && !t.IsCooperativeMatrix()
})

func checkNull(c *check.Context, in *stream.Inst) {
	if t := c.Type(in.Type); lacksNull(c, t) {
		c.Errorf(in, "the type %v has no null value", t)
	}
}

func checkData(c *check.Context, in *stream.Inst) {
	if !shape.Expect(c, in, shape.Result, shape.Int.Array()) {
		return
	}
	t := c.Type(in.Type)
	length, known := t.Count()
	high, low := bits.Mul64(length, uint64(t.Element().Width()))
	if words := low/32 + min(low%32, 1); known && (high != 0 || words != uint64(len(in.Args))) {
		c.Errorf(in, "%v takes %d words of data, not %d", t, words, len(in.Args))
	} else if len(in.Args) == 0 {
		c.Errorf(in, "%v needs at least one word of data", in.Opcode)
	} else if stride := c.Decoration(t.Result, spec.DecorationArrayStride); stride != nil {
		c.Errorf(in, "the data of %v is packed, so its type cannot have an ArrayStride", in.Opcode).Notef(stride.Inst, "given here")
	}
}

func checkDescriptorSize(c *check.Context, in *stream.Inst) {
	shape.Expect(c, in, shape.Result, shape.Int.Bits(32, 64))
	switch t := c.Type(in.ID(0)); t.Opcode {
	case spec.OpTypeBufferEXT, spec.OpTypeImage, spec.OpTypeSampler, spec.OpTypeAccelerationStructureKHR, spec.OpTypeTensorARM:
	default:
		c.Errorf(in, "%v measures the type of a descriptor, and %v is an %v", in.Opcode, t.Inst, t.Opcode)
	}
}

func checkConditionalCopy(c *check.Context, in *stream.Inst) {
	if len(in.Args)%2 != 0 {
		c.Errorf(in, "the operands of %v come in pairs of a condition and a value", in.Opcode)
	}
	for i := 0; i+1 < len(in.Args); i += 2 {
		shape.Expect(c, in, shape.Slot(i), shape.Bool.Constant())
		shape.Expect(c, in, shape.Slot(i+1), shape.Same(shape.Result))
	}
}
