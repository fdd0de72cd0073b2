// Package pointers checks where logical pointers, which have no address, may come from and go to,
// and what the variable-pointer capabilities add to that.
package pointers

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/access"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

// Register adds the family's rules.
func Register(t *check.Table) {
	t.On(checkPointerVariable, spec.OpVariable, spec.OpUntypedVariableKHR)
	t.On(checkArguments, spec.OpFunctionCall)
	t.On(shape.Signature(shape.Bool, shape.Pointer, shape.Pointer), spec.OpPtrEqual, spec.OpPtrNotEqual)
	t.On(shape.Signature(shape.Int, shape.Pointer, shape.Pointer), spec.OpPtrDiff)
	t.On(checkComparison, spec.OpPtrEqual, spec.OpPtrNotEqual, spec.OpPtrDiff)
	t.On(checkPhi, spec.OpPhi)
	t.OnModule(checkLogicalPointers)
}

// mayVary reports whether the module can have variable pointers into a storage class.
func mayVary(c *check.Context, class spec.StorageClass) bool {
	return class == spec.StorageClassStorageBuffer && c.Can(spec.CapabilityVariablePointersStorageBuffer) ||
		class == spec.StorageClassWorkgroup && c.Can(spec.CapabilityVariablePointers)
}

// whyFixed explains a false [mayVary].
func whyFixed(class spec.StorageClass) string {
	switch class {
	case spec.StorageClassStorageBuffer:
		return "that needs the capability VariablePointersStorageBuffer"
	case spec.StorageClassWorkgroup:
		return "that needs the capability VariablePointers"
	}
	return "only pointers into StorageBuffer and Workgroup can be variable"
}

var (
	holdsLogical = check.Holds(access.IsLogical)
	holdsFixed   = check.Holds(func(c *check.Context, t stream.Type) bool { return access.IsLogical(c, t) && !mayVary(c, t.Storage()) })
)

func checkPointerVariable(c *check.Context, in *stream.Inst) {
	switch t, class := c.DataType(in), spec.StorageClass(in.Arg(0)); {
	case t.IsScalar() || c.RelaxLogicalPointer || !holdsLogical(c, t):
	case holdsFixed(c, t):
		c.Errorf(in, "a variable cannot hold %v: the only logical pointers in memory are those into StorageBuffer, "+
			"with the capability VariablePointersStorageBuffer, and into Workgroup, with VariablePointers", t)
	case class != spec.StorageClassFunction && class != spec.StorageClassPrivate:
		c.Errorf(in, "a variable that holds a logical pointer must be in Function or Private, not %v", class)
	}
}

func checkArguments(c *check.Context, in *stream.Inst) {
	if c.RelaxLogicalPointer {
		return
	}
	for _, id := range in.From(1) {
		argument := c.Def(stream.ID(id))
		t := c.Type(argument.Type)
		if !access.IsLogical(c, t) || mayVary(c, t.Storage()) {
			continue
		}
		switch class := t.Storage(); class {
		case spec.StorageClassUniformConstant:
		case spec.StorageClassFunction, spec.StorageClassPrivate, spec.StorageClassWorkgroup, spec.StorageClassAtomicCounter,
			spec.StorageClassTileImageEXT, spec.StorageClassTileAttachmentQCOM, spec.StorageClassShaderRecordBufferKHR:
			if !argument.IsVariable() && argument.Opcode != spec.OpFunctionParameter {
				c.Errorf(in, "a pointer into %v that is passed to a function must be a variable or a parameter, but %v comes from %v",
					class, argument, argument.Opcode)
			}
		default:
			c.Errorf(in, "%v, a pointer into %v, cannot be passed to a function: %s", argument, class, whyFixed(class))
		}
	}
}

// checkPhi holds even where the rules of logical pointers are relaxed.
func checkPhi(c *check.Context, in *stream.Inst) {
	if c.Addressing == spec.AddressingModelLogical && c.Type(in.Type).IsPointer() && !c.Can(spec.CapabilityVariablePointersStorageBuffer) {
		c.Errorf(in, "with Logical addressing, an OpPhi of pointers needs the capability VariablePointers or VariablePointersStorageBuffer")
	}
}

func checkComparison(c *check.Context, in *stream.Inst) {
	a, b := c.TypeOf(in.ID(0)), c.TypeOf(in.ID(1))
	switch class := a.Storage(); {
	case a != b && (in.Opcode == spec.OpPtrDiff || a.Pointee().Exists() && b.Pointee().Exists()):
		c.Errorf(in, "the pointers of %v must be of one type, not %v and %v", in.Opcode, a, b)
	case class != b.Storage():
		c.Errorf(in, "the pointers of %v must point into one storage class, not %v and %v", in.Opcode, class, b.Storage())
	case access.IsLogical(c, a) && !mayVary(c, class):
		c.Errorf(in, "%v cannot compare pointers into %v: %s", in.Opcode, class, whyFixed(class))
	case class == spec.StorageClassPhysicalStorageBuffer:
		c.Errorf(in, "%v cannot compare pointers into PhysicalStorageBuffer; convert them to integers", in.Opcode)
	}
}
