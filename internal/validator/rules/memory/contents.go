package memory

import (
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

// hidden are the storage classes whose bits the host never sees, so that they can hold a Boolean.
var hidden = []spec.StorageClass{
	spec.StorageClassFunction, spec.StorageClassPrivate, spec.StorageClassWorkgroup, spec.StorageClassCrossWorkgroup,
	spec.StorageClassUniformConstant, spec.StorageClassRayPayloadKHR, spec.StorageClassIncomingRayPayloadKHR,
	spec.StorageClassHitAttributeKHR, spec.StorageClassCallableDataKHR, spec.StorageClassIncomingCallableDataKHR,
	spec.StorageClassTaskPayloadWorkgroupEXT, spec.StorageClassHitObjectAttributeNV, spec.StorageClassHitObjectAttributeEXT,
	spec.StorageClassNodePayloadAMDX,
}

// longVectorStorage is where Vulkan allows long vectors, beside Function and Private.
var longVectorStorage = []spec.StorageClass{
	spec.StorageClassUniform, spec.StorageClassStorageBuffer, spec.StorageClassPushConstant, spec.StorageClassWorkgroup, spec.StorageClassShaderRecordBufferKHR,
}

var (
	holdsBool        = check.Holds(func(_ *check.Context, t stream.Type) bool { return t.IsBool() })
	holdsCooperative = check.Holds(func(_ *check.Context, t stream.Type) bool { return t.IsCooperativeMatrix() })
	holdsIDVector    = check.Holds(func(_ *check.Context, t stream.Type) bool { return t.Opcode == spec.OpTypeVectorIdEXT })
	holdsLongVector  = check.Holds(func(_ *check.Context, t stream.Type) bool { return t.Lanes() > 4 })
	holdsOpenVector  = check.Holds(func(_ *check.Context, t stream.Type) bool { return t.Lanes() == 0 })
	holdsRuntime     = check.Holds(func(_ *check.Context, t stream.Type) bool { return t.Opcode == spec.OpTypeRuntimeArray })
	holdsBFloat      = check.Holds(func(_ *check.Context, t stream.Type) bool { return t.IsFloat() && len(t.Args) > 1 && t.Width() == 16 })
	holdsSubByte     = check.Holds(func(_ *check.Context, t stream.Type) bool { return t.IsFloat() && t.Width() < 8 })
	holdsTinyFloat   = check.Holds(func(_ *check.Context, t stream.Type) bool { return t.IsFloat() && t.Width() <= 8 })
)

// checkContents says which types may be in which storage class.
func checkContents(c *check.Context, in *stream.Inst) {
	t, class := c.DataType(in), storageOf(in)
	if class == spec.StorageClassFunction || class == spec.StorageClassPrivate {
		return
	}
	isInterface := class == spec.StorageClassInput || class == spec.StorageClassOutput
	switch {
	case !holdsBool(c, t) || slices.Contains(hidden, class):
	case !isInterface:
		c.Errorf(in, "a Boolean has no layout, so a variable in %v cannot hold one; use an integer", class)
	case !c.Has(in.Result, spec.DecorationBuiltIn) && !c.HasBuiltInMembers(c.Measures().Leaf(t)):
		c.Errorf(in, "only a built-in can hold a Boolean in %v; use an integer", class).VUID("StandaloneSpirv-Input-07290")
	}
	switch {
	case holdsSubByte(c, t):
		c.Errorf(in, "a float of fewer than 8 bits can only be in Function or Private, not in %v; load integers and use OpBitcastExtractEXT", class)
	case holdsCooperative(c, t):
		c.Errorf(in, "a cooperative matrix can only be in Function or Private, not in %v", class)
	case c.Vulkan() && !c.Can(spec.CapabilityLongVectorEXT) && holdsIDVector(c, t):
		c.Errorf(in, "a cooperative vector can only be in Function or Private, not in %v", class)
	case c.Vulkan() && !slices.Contains(longVectorStorage, class) && holdsLongVector(c, t):
		c.Errorf(in, "a variable in %v cannot hold a vector of more than 4 components", class).VUID("RuntimeSpirv-Type-12297")
	case c.Vulkan() && slices.Contains(longVectorStorage, class) && (class != spec.StorageClassWorkgroup || isBlock(c, t)) && holdsOpenVector(c, t):
		c.Errorf(in, "a block in %v has a fixed layout, so it cannot hold a vector whose length specializing can change", class).
			VUID("StandaloneSpirv-Function-12294")
	case class == spec.StorageClassTileImageEXT:
		if image := c.Measures().Leaf(t); image.Opcode != spec.OpTypeImage || spec.Dim(image.Arg(1)) != spec.DimTileImageDataEXT {
			c.Errorf(in, "a variable in TileImageEXT must hold images whose Dim is TileImageDataEXT, not %v", t).VUID("StandaloneSpirv-None-08724")
		}
	case class == spec.StorageClassTileAttachmentQCOM && t.Opcode == spec.OpTypeImage:
		if spec.Dim(t.Arg(1)) != spec.Dim2D {
			c.Errorf(in, "an image in TileAttachmentQCOM must be 2D").VUID("StandaloneSpirv-OpTypeImage-10693")
		} else if t.Arg(5) == 0 {
			c.Errorf(in, "an image in TileAttachmentQCOM must say whether it is sampled").VUID("StandaloneSpirv-OpTypeImage-10694")
		}
	}
}

func isHandle(t stream.Type) bool {
	switch t.Opcode {
	case spec.OpTypeImage, spec.OpTypeSampler, spec.OpTypeSampledImage, spec.OpTypeAccelerationStructureKHR, spec.OpTypeTensorARM:
		return true
	}
	return false
}

func checkVulkanContents(c *check.Context, in *stream.Inst) {
	t, class := c.DataType(in), storageOf(in)
	if !c.Vulkan() || !t.Exists() {
		return
	}
	one := t
	if t.IsArray() {
		one = t.Element()
	}
	switch class {
	case spec.StorageClassPushConstant:
		if !t.IsStruct() {
			c.Errorf(in, "a variable in PushConstant must hold a struct, not %v", t).VUID("StandaloneSpirv-PushConstant-06808")
		}
	case spec.StorageClassUniform, spec.StorageClassStorageBuffer:
		if !one.IsStruct() {
			c.Errorf(in, "a variable in %v must hold a struct or an array of them, not %v", class, t).VUID("StandaloneSpirv-Uniform-06807")
		}
	case spec.StorageClassUniformConstant:
		if !isHandle(one) {
			c.Errorf(in, "a variable in UniformConstant must hold an image, sampler, acceleration structure or tensor, or an array of them, not %v", t).
				VUID("StandaloneSpirv-UniformConstant-04655")
		}
	case spec.StorageClassInput, spec.StorageClassOutput:
		switch {
		case holdsBFloat(c, t):
			c.Errorf(in, "a variable in %v cannot hold a bfloat16", class).VUID("StandaloneSpirv-OpTypeFloat-10370")
		case holdsTinyFloat(c, t):
			c.Errorf(in, "a variable in %v cannot hold an 8-bit float", class).VUID("StandaloneSpirv-OpTypeFloat-10823")
		}
	}
}

// checkRuntimeArrays allows an array without a length only where a descriptor gives it one.
func checkRuntimeArrays(c *check.Context, in *stream.Inst) {
	const vuid = "StandaloneSpirv-OpTypeRuntimeArray-04680"
	t, class := c.DataType(in), storageOf(in)
	if !c.Vulkan() {
		return
	}
	if t.Opcode == spec.OpTypeRuntimeArray {
		if !c.Can(spec.CapabilityRuntimeDescriptorArray) {
			c.Errorf(in, "a variable that is a runtime array needs the capability RuntimeDescriptorArray").VUID(vuid)
		} else if class != spec.StorageClassStorageBuffer && class != spec.StorageClassUniform && class != spec.StorageClassUniformConstant {
			c.Errorf(in, "a variable that is a runtime array must be in StorageBuffer, Uniform or UniformConstant, not %v", class).VUID(vuid)
		}
	}
	if !t.IsStruct() || t.Member(len(t.Args)-1).Opcode != spec.OpTypeRuntimeArray {
		return
	}
	switch block := c.Has(t.Result, spec.DecorationBlock); {
	case class == spec.StorageClassStorageBuffer && !block:
		c.Errorf(in, "%v ends in a runtime array, so in StorageBuffer it must be a Block", t).VUID(vuid)
	case class == spec.StorageClassUniform && !isBlock(c, t):
		c.Errorf(in, "%v ends in a runtime array, so in Uniform it must be a Block or BufferBlock", t).VUID(vuid)
	case class != spec.StorageClassStorageBuffer && class != spec.StorageClassUniform:
		c.Errorf(in, "%v ends in a runtime array, so it must be in StorageBuffer or Uniform, not %v", t, class).VUID(vuid)
	}
}
