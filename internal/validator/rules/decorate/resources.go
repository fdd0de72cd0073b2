package decorate

import (
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// checkResources asks for the decorations that Vulkan needs on the module's variables.
func checkResources(c *check.Context) {
	for _, v := range c.Globals {
		if storage := spec.StorageClass(v.Arg(0)); !c.Faulty(v) && (c.Vulkan() || storage == spec.StorageClassTileAttachmentQCOM) {
			checkBlock(c, v, storage)
			checkBinding(c, v, storage)
			if storage == spec.StorageClassTileImageEXT && !c.Has(v.Result, spec.DecorationLocation) {
				c.Errorf(v, "the %v variable %v needs a Location", storage, v).VUID("StandaloneSpirv-TileImageEXT-08723")
			}
		}
	}
}

func checkBlock(c *check.Context, v *stream.Inst, storage spec.StorageClass) {
	switch t := c.Measures().Leaf(c.DataType(v)); {
	case !t.IsStruct():
	case storage == spec.StorageClassUniform && !isBlock(c, t):
		c.Errorf(v, "the struct of the Uniform variable %v must be decorated with Block or BufferBlock", v).VUID("StandaloneSpirv-Uniform-06676")
	case (storage == spec.StorageClassStorageBuffer || storage == spec.StorageClassPushConstant) && !c.Has(t.Result, spec.DecorationBlock):
		c.Errorf(v, "the struct of the %v variable %v must be decorated with Block", storage, v).VUID("StandaloneSpirv-PushConstant-06675")
	}
}

func checkBinding(c *check.Context, v *stream.Inst, storage spec.StorageClass) {
	if !slices.Contains(bound, storage) || v.Opcode == spec.OpUntypedVariableKHR && c.IsHeap(v) {
		return
	}
	vuid := "StandaloneSpirv-UniformConstant-06677"
	if storage == spec.StorageClassTileAttachmentQCOM {
		vuid = "StandaloneSpirv-TileAttachmentQCOM-10695"
	} else if c.BeforeHLSLLegalization && !slices.ContainsFunc(c.Uses(v.Result), func(use check.Use) bool { return c.FunctionOf(use.Inst) != nil }) {
		return
	}
	var missing string
	switch set, binding := c.Has(v.Result, spec.DecorationDescriptorSet), c.Has(v.Result, spec.DecorationBinding); {
	case set && binding:
		return
	case set:
		missing = "a Binding"
	case binding:
		missing = "a DescriptorSet"
	default:
		missing = "a DescriptorSet and a Binding"
	}
	if c.Origin.IsIR {
		missing += "; write bind(set, binding) after its name"
	}
	c.Errorf(v, "the %v variable %v needs %s", storage, v, missing).VUID(vuid)
}

func checkInvariantMembers(c *check.Context, v *stream.Inst) {
	storage := spec.StorageClass(v.Arg(0))
	if !c.Vulkan() {
		return
	}
	if d := c.OnAnyMember(c.DataType(v), spec.DecorationInvariant); d != nil && !slices.Contains(stageInterface, storage) {
		c.Errorf(v, "%s is Invariant, so %v needs the storage class Input or Output, not %v", c.DecorationTarget(d), v, storage).VUID("StandaloneSpirv-Invariant-04677")
	}
}
