package memory

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/access"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/internal/validator/shape"
	"github.com/spvir/spvir/spec"
)

func isHeap(c *check.Context, variable *stream.Inst, heap spec.BuiltIn) bool {
	return spec.BuiltIn(c.Decoration(variable.Result, spec.DecorationBuiltIn).Value()) == heap
}

// checkHeapLoad asks that a descriptor come from a binding, or from the heap of its kind.
func checkHeapLoad(c *check.Context, in *stream.Inst) {
	if !c.Vulkan() || !c.Can(spec.CapabilityDescriptorHeapEXT) {
		return
	}
	heap, vuid := spec.BuiltInResourceHeapEXT, ""
	switch c.Type(in.Type).Opcode {
	case spec.OpTypeSampler:
		heap, vuid = spec.BuiltInSamplerHeapEXT, "StandaloneSpirv-Result-11336"
	case spec.OpTypeImage:
		vuid = "StandaloneSpirv-Result-11337"
	case spec.OpTypeAccelerationStructureKHR:
		vuid = "StandaloneSpirv-Result-11339"
	default:
		return
	}
	root := access.Root(c, in.ID(0))
	if root.IsVariable() && storageOf(root) != spec.StorageClassFunction && storageOf(root) != spec.StorageClassPrivate &&
		!isHeap(c, root, heap) && !c.Has(root.Result, spec.DecorationBinding) && !c.Has(root.Result, spec.DecorationDescriptorSet) {
		c.Errorf(in, "%v must be loaded from a binding or from the built-in %v, but %v is neither", c.Type(in.Type), heap, root).VUID(vuid)
	}
}

var bufferPointer = shape.Pointer.In(spec.StorageClassUniform, spec.StorageClassStorageBuffer)

func checkBufferPointer(c *check.Context, in *stream.Inst) {
	if !shape.Expect(c, in, shape.Result, bufferPointer) || !shape.Expect(c, in, 0, shape.Pointer) {
		return
	}
	if root := access.Root(c, in.ID(0)); root.Opcode != spec.OpFunctionParameter && !isHeap(c, root, spec.BuiltInResourceHeapEXT) {
		c.Errorf(in, "the buffer of OpBufferPointerEXT must be in the built-in ResourceHeapEXT, but it is in %v", root)
	}
}
