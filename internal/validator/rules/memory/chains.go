package memory

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/access"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func checkChain(c *check.Context, in *stream.Inst) {
	untyped, steps := access.ChainForm(in.Opcode)
	result, base := c.Type(in.Type), c.TypeOf(access.Base(in))
	t, indexes := access.Indexes(c, in)
	switch {
	case result.Opcode != pointerKind(untyped):
		c.Errorf(in, "the result type of %v must be an %v, not %v", in.Opcode, pointerKind(untyped), result)
	case untyped && (!isType(t.Inst) || t.IsPointer()):
		c.Errorf(in, "the base type %v of %v must be a type, and no pointer", in.ID(0), in.Opcode)
	case !base.IsPointer():
		c.Errorf(in, "the base of %v must be a pointer, not %v", in.Opcode, base)
	case !t.Exists():
		c.Errorf(in, "the base of %v is untyped; use an untyped access chain", in.Opcode)
	case result.Storage() != base.Storage():
		c.Errorf(in, "the result of %v points into %v, but its base into %v", in.Opcode, result.Storage(), base.Storage())
	case len(indexes) > int(c.MaxAccessChainIndexes):
		c.Errorf(in, "%v has %d indexes, above the limit of %d; --max-access-chain-indexes raises it", in.Opcode, len(indexes), c.MaxAccessChainIndexes)
	default:
		if untyped {
			checkBlockArrayView(c, in, t)
		}
		if steps {
			checkStep(c, in, base, t, shape.Slot(len(in.Args)-len(indexes)-1))
		}
		for _, index := range indexes {
			if t = indexed(c, in, t, stream.ID(index)); !t.Exists() {
				return
			}
		}
		if !untyped && result.Pointee() != t {
			c.Errorf(in, "the indexes of %v lead to %v, but its result points to %v", in.Opcode, t, result.Pointee())
		}
	}
}

// indexed returns the part of a type that an index picks, or after an error no type.
func indexed(c *check.Context, in *stream.Inst, t stream.Type, index stream.ID) stream.Type {
	value, known := c.Integer(index)
	switch indexType := c.TypeOf(index); {
	case !indexType.IsInt():
		c.Errorf(in, "an index of %v must be an integer, not %v", in.Opcode, indexType)
	case t.IsStruct() && !known:
		c.Errorf(in, "an index into the struct %v must be an OpConstant, but %v is not", t, index)
	case t.IsStruct() && value >= uint64(len(t.Args)):
		c.Errorf(in, "%v has no member %d; it has %d", t, int64(value), len(t.Args))
	case t.IsStruct():
		return t.Member(int(value))
	case !t.Element().Exists() || t.Opcode == spec.OpTypeTensorARM:
		c.Errorf(in, "%v has too many indexes: %v has no parts", in.Opcode, t)
	case int64(value) < 0 && !indexType.IsUnsigned() && !c.RelaxLogicalPointer && access.IsLogical(c, c.Type(in.Type)):
		c.Errorf(in, "an index of a logical pointer cannot be negative, as %d is", int64(value))
	default:
		return t.Element()
	}
	return c.Type(0)
}

// checkStep checks the Element operand, which treats the base as one of an array.
func checkStep(c *check.Context, in *stream.Inst, base, pointee stream.Type, element shape.Slot) {
	shape.Expect(c, in, element, shape.Int)
	class := base.Storage()
	laidOut := class == spec.StorageClassUniform || class == spec.StorageClassStorageBuffer || class == spec.StorageClassPhysicalStorageBuffer ||
		class == spec.StorageClassPushConstant || class == spec.StorageClassWorkgroup && c.Can(spec.CapabilityWorkgroupMemoryExplicitLayoutKHR)
	untyped := c.Type(in.Type).Opcode == spec.OpTypeUntypedPointerKHR
	switch step, known := c.Integer(in.ID(int(element))); {
	case isBlock(c, pointee) && known && step != 0:
		c.Errorf(in, "%v cannot step from one block to another, so its element must be 0", in.Opcode)
	case laidOut && c.Can(spec.CapabilityShader) && !c.Has(base.Result, spec.DecorationArrayStride) && !c.Has(base.Result, spec.DecorationArrayStrideIdEXT):
		c.Errorf(in, "%v steps through %v, so the type of its base, %v, needs an ArrayStride", in.Opcode, class, base).Notef(base.Inst, "the type")
	case !c.Vulkan() || class == spec.StorageClassPhysicalStorageBuffer || untyped:
	case class == spec.StorageClassWorkgroup && !c.Can(spec.CapabilityVariablePointers):
		c.Errorf(in, "%v in Workgroup needs the capability VariablePointers", in.Opcode).VUID("StandaloneSpirv-Base-07651")
	case class == spec.StorageClassStorageBuffer && !c.Can(spec.CapabilityVariablePointersStorageBuffer):
		c.Errorf(in, "%v in StorageBuffer needs the capability VariablePointersStorageBuffer", in.Opcode).VUID("StandaloneSpirv-Base-07652")
	case class != spec.StorageClassWorkgroup && class != spec.StorageClassStorageBuffer:
		c.Errorf(in, "in Vulkan, the base of %v must point into Workgroup, StorageBuffer or PhysicalStorageBuffer, not %v", in.Opcode, class).
			VUID("StandaloneSpirv-Base-07650")
	}
}

// checkBlockArrayView keeps an untyped chain from seeing an array of descriptors as memory, or the reverse.
func checkBlockArrayView(c *check.Context, in *stream.Inst, view stream.Type) {
	const mostCopies = 16 // keeps the time linear
	base := c.Def(in.ID(1))
	for i := 0; i < mostCopies && base.Opcode == spec.OpCopyObject; i++ {
		base = c.Def(base.ID(0))
	}
	actual := c.Type(base.Type).Pointee()
	if base.IsVariable() {
		actual = c.DataType(base)
	}
	isBlockArray := func(t stream.Type) bool { return t.Opcode == spec.OpTypeArray && isBlock(c, t.Element()) }
	if actual.Exists() && view != actual && (isBlockArray(view) || isBlockArray(actual)) {
		c.Errorf(in, "%v sees %v as %v, but it holds %v, and an array of blocks can only be seen as itself", in.Opcode, base, view, actual)
	}
}

var rawResult = shape.Pointer.In(spec.StorageClassStorageBuffer, spec.StorageClassPhysicalStorageBuffer, spec.StorageClassUniform)

func checkRawChain(c *check.Context, in *stream.Inst) {
	const perComponent, perElement = 1, 2 // the bits of RawAccessChainOperands
	if !shape.Expect(c, in, shape.Result, rawResult) || !shape.Expect(c, in, 0, shape.Pointer) ||
		!shape.Expect(c, in, 1, shape.Int) || !shape.Expect(c, in, 2, shape.I32) || !shape.Expect(c, in, 3, shape.I32) {
		return
	}
	result, robustness := c.Type(in.Type), in.Arg(4)
	switch stride, _ := c.Integer(in.ID(1)); {
	case result.Opcode != spec.OpTypePointer || result.Pointee().IsArray() || result.Pointee().IsMatrix() || result.Pointee().IsStruct():
		c.Errorf(in, "the result of OpRawAccessChainNV must be a typed pointer to no array, matrix or struct, not %v", result)
	case c.Def(in.ID(1)).Opcode != spec.OpConstant:
		c.Errorf(in, "the stride of OpRawAccessChainNV must be an OpConstant, but %v is not", in.ID(1))
	case robustness == perComponent|perElement:
		c.Errorf(in, "robustness is either per component or per element, not both")
	case robustness != 0 && result.Storage() == spec.StorageClassPhysicalStorageBuffer:
		c.Errorf(in, "a PhysicalStorageBuffer has no bounds, so an access to it cannot be robust")
	case robustness == perElement && stride == 0:
		c.Errorf(in, "robustness per element needs a stride above 0")
	}
}
