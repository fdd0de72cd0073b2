package compute

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func registerLogic(t *check.Table) {
	t.On(shape.Signature(shape.Bool, shape.Bool.Vector()), spec.OpAny, spec.OpAll)
	t.On(alike(bools), spec.OpLogicalEqual, spec.OpLogicalNotEqual, spec.OpLogicalOr, spec.OpLogicalAnd, spec.OpLogicalNot)
	t.On(shape.Signature(bools, floats.Like(result, shape.Lanes), shape.Same(0)), floatTests...)
	t.On(shape.Signature(bools, ints.Like(result, shape.Lanes), ints.Like(0, shape.Lanes|shape.Width)),
		spec.OpIEqual, spec.OpINotEqual, spec.OpUGreaterThan, spec.OpSGreaterThan, spec.OpUGreaterThanEqual, spec.OpSGreaterThanEqual,
		spec.OpULessThan, spec.OpSLessThan, spec.OpULessThanEqual, spec.OpSLessThanEqual)
	t.On(checkSelectable, spec.OpSelect)
	t.On(shape.Signature(shape.Any, bools, likeResult, likeResult), spec.OpSelect)
	t.On(checkCondition, spec.OpSelect)
	t.On(shape.Signature(shape.Any, shape.Bool), spec.OpAssumeTrueKHR)
	t.On(alike(shape.Either(ints, bools)), spec.OpExpectKHR)
}

var floatTests = []spec.Opcode{
	spec.OpIsNan, spec.OpIsInf, spec.OpIsFinite, spec.OpIsNormal, spec.OpSignBitSet, spec.OpLessOrGreater, spec.OpOrdered, spec.OpUnordered,
	spec.OpFOrdEqual, spec.OpFUnordEqual, spec.OpFOrdNotEqual, spec.OpFUnordNotEqual, spec.OpFOrdLessThan, spec.OpFUnordLessThan,
	spec.OpFOrdGreaterThan, spec.OpFUnordGreaterThan, spec.OpFOrdLessThanEqual, spec.OpFUnordLessThanEqual,
	spec.OpFOrdGreaterThanEqual, spec.OpFUnordGreaterThanEqual,
}

func checkSelectable(c *check.Context, in *stream.Inst) {
	t := c.Type(in.Type)
	switch t.Opcode {
	case spec.OpTypeBool, spec.OpTypeInt, spec.OpTypeFloat, spec.OpTypeVector, spec.OpTypeVectorIdEXT:
	case spec.OpTypePointer, spec.OpTypeUntypedPointerKHR:
		if c.Addressing == spec.AddressingModelLogical && !c.Can(spec.CapabilityVariablePointersStorageBuffer) {
			c.Errorf(in, "selecting between pointers needs the capability VariablePointers or VariablePointersStorageBuffer")
		}
	case spec.OpTypeImage, spec.OpTypeSampler, spec.OpTypeSampledImage:
		if !c.Can(spec.CapabilityBindlessTextureNV) {
			c.Errorf(in, "selecting between images or samplers needs the capability BindlessTextureNV")
		}
	case spec.OpTypeArray, spec.OpTypeMatrix, spec.OpTypeStruct:
		if c.Version() < spec.V1_4 {
			c.Errorf(in, "selecting between values of %v needs SPIR-V v1.4, and the module is %v", t, c.Version())
		}
	default:
		c.Errorf(in, "the result of OpSelect must be a scalar, vector, pointer, matrix, array or struct, not %v", t)
	}
}

func checkCondition(c *check.Context, in *stream.Inst) {
	switch condition, t := c.TypeOf(in.ID(0)), c.Type(in.Type); {
	case condition.IsVector():
		shape.Expect(c, in, 0, bools.Like(result, shape.Lanes))
	case t.IsVector() && c.Version() < spec.V1_4:
		c.Errorf(in, "selecting between vectors by one Boolean needs SPIR-V v1.4, and the module is %v; make the condition a vector", c.Version())
	}
}
