package memory

import (
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/access"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

func storageOf(variable *stream.Inst) spec.StorageClass { return spec.StorageClass(variable.Arg(0)) }

func checkVariable(c *check.Context, in *stream.Inst) {
	t, class, untyped := c.Type(in.Type), storageOf(in), in.Opcode == spec.OpUntypedVariableKHR
	switch local := c.FunctionOf(in) != nil; {
	case t.Opcode != pointerKind(untyped):
		c.Errorf(in, "the result type of %v must be an %v, not %v", in.Opcode, pointerKind(untyped), t)
	case class != t.Storage():
		c.Errorf(in, "the variable is in %v, but its type %v points into %v", class, t, t.Storage())
	case class == spec.StorageClassGeneric || class == spec.StorageClassPhysicalStorageBuffer:
		c.Errorf(in, "no variable can be in %v, which is only for pointers", class)
	case local && class != spec.StorageClassFunction:
		c.Errorf(in, "a variable in a function must be in the storage class Function, not %v", class)
	case !local && class == spec.StorageClassFunction:
		c.Errorf(in, "a variable outside functions cannot be in the storage class Function; use Private")
	case !untyped:
	case len(in.Args) > 1:
		if !isType(c.Def(in.ID(1))) {
			c.Errorf(in, "the data type %v is not a type", in.ID(1))
		}
	case class == spec.StorageClassFunction || class == spec.StorageClassPrivate || class == spec.StorageClassWorkgroup:
		c.Errorf(in, "an untyped variable in %v needs a data type", class)
	case c.Vulkan() && class != spec.StorageClassUniformConstant:
		c.Errorf(in, "in Vulkan, an untyped variable in %v needs a data type", class).VUID("StandaloneSpirv-OpUntypedVariableKHR-11167")
	case c.Vulkan() && !isHeap(c, in, spec.BuiltInSamplerHeapEXT) && !isHeap(c, in, spec.BuiltInResourceHeapEXT):
		c.Errorf(in, "an untyped variable without a data type must be the built-in SamplerHeapEXT or ResourceHeapEXT").
			VUID("StandaloneSpirv-OpUntypedVariableKHR-11347")
	}
}

func checkInitializer(c *check.Context, in *stream.Inst) {
	value, class := c.Def(access.Initializer(in)), storageOf(in)
	switch {
	case !value.Exists():
	case !value.IsConstant() && (!value.IsVariable() || c.FunctionOf(value) != nil):
		c.Errorf(in, "the initializer %v must be a constant or a variable of the module", value)
	case c.Type(value.Type) != c.DataType(in):
		c.Errorf(in, "the variable holds %v, but its initializer is %v", c.DataType(in), c.Type(value.Type))
	case class == spec.StorageClassOutput || class == spec.StorageClassPrivate || class == spec.StorageClassFunction:
	case c.Vulkan() && class == spec.StorageClassWorkgroup:
		if value.Opcode != spec.OpConstantNull {
			c.Errorf(in, "in Vulkan, only OpConstantNull can initialize a Workgroup variable").VUID("StandaloneSpirv-OpVariable-04734")
		}
	case c.Vulkan() || slices.Contains(neverInitialized, class):
		c.Errorf(in, "a variable in %v cannot have an initializer", class).VUID("StandaloneSpirv-OpVariable-04651")
	}
}

var neverInitialized = []spec.StorageClass{
	spec.StorageClassInput, spec.StorageClassTaskPayloadWorkgroupEXT, spec.StorageClassHitObjectAttributeNV, spec.StorageClassHitObjectAttributeEXT,
}
