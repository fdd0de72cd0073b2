package decorate

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

func checkBuiltInTarget(c *check.Context, d *stream.Decoration, target *stream.Inst) {
	switch builtIn := spec.BuiltIn(d.Value()); {
	case d.Member != stream.Whole:
	case builtIn == spec.BuiltInWorkgroupSize && c.Can(spec.CapabilityShader):
		if !target.IsConstant() {
			c.Errorf(d.Inst, "in a shader, WorkgroupSize must be a constant, but %v is an %v", target, target.Opcode).VUID("WorkgroupSize-WorkgroupSize-04426")
		}
	case !target.IsVariable():
		c.Errorf(d.Inst, "the built-in %v must be a variable or a member of a struct, but %v is an %v", builtIn, target, target.Opcode)
	}
}

func checkPerVertex(c *check.Context, d *stream.Decoration, target *stream.Inst) {
	if c.Vulkan() && d.Member == stream.Whole && !target.IsVariable() {
		c.Errorf(d.Inst, "PerVertexKHR is for Input variables, but %v is an %v", target, target.Opcode).VUID("StandaloneSpirv-PerVertexKHR-06777")
	}
}

func checkMemoryModel(c *check.Context, d *stream.Decoration, _ *stream.Inst) {
	if c.MemoryModel == spec.MemoryModelVulkan {
		c.Errorf(d.Inst, "the Vulkan memory model has no decoration %v; say it in the operands of each access to %s", d.Kind, c.DecorationTarget(d))
	}
}

// checkAccess judges NonWritable and NonReadable.
func checkAccess(c *check.Context, d *stream.Decoration, target *stream.Inst) {
	pointer, readOnly := c.Type(target.Type), d.Kind == spec.DecorationNonWritable
	switch storage := pointer.Storage(); {
	case d.Member != stream.Whole || target.Opcode == spec.OpRawAccessChainNV:
	case target.Opcode == spec.OpBufferPointerEXT:
		if readOnly && storage == spec.StorageClassUniform {
			c.Errorf(d.Inst, "NonWritable cannot decorate %v, a pointer to a uniform buffer in a heap", target)
		}
	case readOnly && target.IsVariable() && (storage == spec.StorageClassPrivate || storage == spec.StorageClassFunction):
		if c.Version() < spec.V1_4 {
			c.Errorf(d.Inst, "NonWritable on the %v variable %v needs SPIR-V %v", storage, target, spec.V1_4)
		}
	case !isStorageResource(c, storage, c.DataType(target)):
		c.Errorf(d.Inst, "%v is for storage images, tensors and blocks in buffers, but %v is %v", d.Kind, target, pointer)
	}
}

func isStorageResource(c *check.Context, storage spec.StorageClass, t stream.Type) bool {
	const sampled, forStorage = 5, 2 // an operand of OpTypeImage, and its value
	if t.IsArray() {
		t = t.Element()
	}
	switch storage {
	case spec.StorageClassUniform:
		return isBlock(c, t)
	case spec.StorageClassTileImageEXT, spec.StorageClassTileAttachmentQCOM:
		return storage == spec.StorageClassTileAttachmentQCOM
	case spec.StorageClassStorageBuffer:
		return c.Has(t.Result, spec.DecorationBlock)
	}
	return t.Opcode == spec.OpTypeImage && t.Arg(sampled) == forStorage || t.Opcode == spec.OpTypeTensorARM && storage == spec.StorageClassUniformConstant
}

func checkTyped(c *check.Context, d *stream.Decoration, target *stream.Inst) {
	if target.Opcode == spec.OpUntypedVariableKHR {
		c.Errorf(d.Inst, "%v cannot decorate %v, an untyped variable", d.Kind, target)
	}
}

func checkComponent(c *check.Context, d *stream.Decoration, target *stream.Inst) {
	checkTyped(c, d, target)
	t := c.DataType(target)
	if d.Member != stream.Whole {
		t = c.Type(d.Target).Member(int(d.Member))
	} else if storage := c.Type(target.Type).Storage(); target.IsVariable() && storage != spec.StorageClassInput && storage != spec.StorageClassOutput {
		c.Errorf(d.Inst, "Component needs the storage class Input or Output, but %v is in %v", target, storage)
	}
	if !c.Vulkan() {
		return
	}
	if t.Opcode != spec.OpTypeRuntimeArray {
		t = c.Measures().Leaf(t)
	}
	first, count, wide := uint64(d.Value()), c.Measures().Components(t), t.Width() == 64
	refuse := func(vuid, format string, args ...any) {
		c.Errorf(d.Inst, "%s cannot have Component %d: %s", c.DecorationTarget(d), first, c.Sprintf(format, args...)).VUID("StandaloneSpirv-Component-" + vuid)
	}
	switch {
	case count == 0 || t.Width() == 0:
		refuse("10583", "that is for numbers, vectors and arrays of them, not for %v", t)
	case first > 3:
		refuse("04920", "a location has the components 0 to 3")
	case wide && count > 4:
		refuse("07703", "%v takes more than one location", t)
	case wide && first%2 != 0:
		refuse("04923", "a 64-bit number begins at component 0 or 2")
	case wide && first+count > 4:
		refuse("04922", "%v takes all 4 components of a location", t)
	case first+count > 4:
		refuse("04921", "%v takes %d components, and a location has 4", t, count)
	}
}
