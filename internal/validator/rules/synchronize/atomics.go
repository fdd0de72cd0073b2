package synchronize

import (
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/access"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/env"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func registerAtomics(t *check.Table) {
	halves := shape.Float.Bits(16).IEEE().Vector(2, 4)
	for _, family := range []struct {
		value   shape.Shape
		opcodes []spec.Opcode
	}{
		{shape.Number, []spec.Opcode{spec.OpAtomicLoad}},
		{shape.Either(shape.Number, halves), []spec.Opcode{spec.OpAtomicExchange}},
		{shape.Either(shape.Float.IEEE(), halves), []spec.Opcode{spec.OpAtomicFAddEXT, spec.OpAtomicFMinEXT, spec.OpAtomicFMaxEXT}},
		{shape.Int, []spec.Opcode{
			spec.OpAtomicIIncrement, spec.OpAtomicIDecrement, spec.OpAtomicIAdd, spec.OpAtomicISub, spec.OpAtomicSMin, spec.OpAtomicUMin,
			spec.OpAtomicSMax, spec.OpAtomicUMax, spec.OpAtomicAnd, spec.OpAtomicOr, spec.OpAtomicXor,
		}},
	} {
		same := shape.Same(shape.Result)
		t.On(shape.Signature(family.value, shape.PointerTo(same), shape.Skip, shape.Skip, same), family.opcodes...)
		t.On(checkAtomic, family.opcodes...)
	}

	same := shape.Same(shape.Result)
	t.On(shape.Signature(shape.Int, shape.PointerTo(same), shape.Skip, shape.Skip, shape.Skip, same, same),
		spec.OpAtomicCompareExchange, spec.OpAtomicCompareExchangeWeak)
	t.On(shape.Signature(shape.Any, shape.PointerTo(shape.Number), shape.Skip, shape.Skip, shape.PointeeOf(0)), spec.OpAtomicStore)
	t.On(shape.Signature(shape.Any, shape.Skip, shape.Skip, shape.Skip, shape.Number), spec.OpAtomicStore)
	t.On(shape.Signature(shape.Bool, shape.PointerTo(shape.I32)), spec.OpAtomicFlagTestAndSet, spec.OpAtomicFlagClear)
	t.On(checkAtomic, spec.OpAtomicCompareExchange, spec.OpAtomicCompareExchangeWeak, spec.OpAtomicStore, spec.OpAtomicFlagTestAndSet, spec.OpAtomicFlagClear)
}

func checkAtomic(c *check.Context, in *stream.Inst) {
	t := c.Type(in.Type)
	switch in.Opcode {
	case spec.OpAtomicStore:
		t = c.TypeOf(in.ID(3))
	case spec.OpAtomicFlagTestAndSet, spec.OpAtomicFlagClear:
		if t = c.TypeOf(in.ID(0)).Pointee(); !t.Exists() {
			c.Errorf(in, "%v cannot take an untyped pointer", in.Opcode)
		}
	}
	checkAtomicType(c, in, t)
	checkAtomicStorage(c, in, c.TypeOf(in.ID(0)).Storage())
	access.Semantics(c, in, in.ID(1), in.ID(2))
	if in.Opcode == spec.OpAtomicCompareExchange || in.Opcode == spec.OpAtomicCompareExchangeWeak {
		access.UnequalSemantics(c, in, in.ID(1), in.ID(2), in.ID(3))
	}
}

// floatCapabilities are those for adding, and for the least and greatest, by width.
var floatCapabilities = map[uint32][2]spec.Capability{
	16: {spec.CapabilityAtomicFloat16AddEXT, spec.CapabilityAtomicFloat16MinMaxEXT},
	32: {spec.CapabilityAtomicFloat32AddEXT, spec.CapabilityAtomicFloat32MinMaxEXT},
	64: {spec.CapabilityAtomicFloat64AddEXT, spec.CapabilityAtomicFloat64MinMaxEXT},
}

func checkAtomicType(c *check.Context, in *stream.Inst, t stream.Type) {
	var needed spec.Capability
	switch {
	case t.IsVector():
		needed = spec.CapabilityAtomicFloat16VectorNV
	case t.IsInt() && t.Width() == 64:
		needed = spec.CapabilityInt64Atomics
	case t.IsFloat() && len(t.Args) > 1:
		c.Errorf(in, "%v does not work on %v", in.Opcode, t)
	case !c.Can(spec.CapabilityShader): // any of the instruction's capabilities will do
	case in.Opcode == spec.OpAtomicFAddEXT:
		needed = floatCapabilities[t.Width()][0]
	case in.Opcode == spec.OpAtomicFMinEXT || in.Opcode == spec.OpAtomicFMaxEXT:
		needed = floatCapabilities[t.Width()][1]
	}
	if needed != 0 && !c.Can(needed) {
		c.Errorf(in, "%v on %v needs the capability %v", in.Opcode, t, needed)
	}
}

var (
	vulkanAtomics = []spec.StorageClass{
		spec.StorageClassUniform, spec.StorageClassStorageBuffer, spec.StorageClassPhysicalStorageBuffer,
		spec.StorageClassWorkgroup, spec.StorageClassImage, spec.StorageClassTaskPayloadWorkgroupEXT,
	}
	openCLAtomics = []spec.StorageClass{
		spec.StorageClassFunction, spec.StorageClassWorkgroup, spec.StorageClassCrossWorkgroup, spec.StorageClassGeneric,
	}
)

func checkAtomicStorage(c *check.Context, in *stream.Inst, class spec.StorageClass) {
	inVulkan, inOpenCL := slices.Contains(vulkanAtomics, class), slices.Contains(openCLAtomics, class)
	switch {
	case c.Vulkan() && !inVulkan:
		c.Errorf(in, "in Vulkan, atomics work in %s, not in %v", check.Or(vulkanAtomics), class).VUID("StandaloneSpirv-None-04686")
	case c.Env.IsOpenCL() && !inOpenCL:
		c.Errorf(in, "in OpenCL, atomics work in %s, not in %v", check.Or(openCLAtomics), class)
	case !inVulkan && !inOpenCL && class != spec.StorageClassAtomicCounter:
		c.Errorf(in, "atomics do not work in the storage class %v", class)
	case class == spec.StorageClassFunction && c.Can(spec.CapabilityShader):
		c.Errorf(in, "in a shader, atomics do not work in the storage class Function")
	case class == spec.StorageClassGeneric && (c.Env == env.OpenCL1_2 || c.Env == env.OpenCL1_2Embedded):
		c.Errorf(in, "in OpenCL 1.2, atomics do not work in the storage class Generic")
	}
}
