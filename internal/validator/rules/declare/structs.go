package declare

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/validator/check"
	"github.com/spvir/spvir/spec"
)

func checkStruct(c *check.Context, in *stream.Inst) {
	for i := range in.Args {
		member, ok := dataAt(c, in, i, "a struct's member")
		if !ok {
			return
		}
		if member.Opcode != spec.OpTypeRuntimeArray || !c.Vulkan() {
			continue
		}
		if i < len(in.Args)-1 {
			c.Errorf(in, "%s is a runtime array, so in Vulkan it must be the last", c.MemberLabel(in.Result, stream.Member(i))).
				VUID(runtimeArrayVUID).OnMember(in.Result, stream.Member(i))
		} else if !c.Has(in.Result, spec.DecorationBlock) && !c.Has(in.Result, spec.DecorationBufferBlock) {
			c.Errorf(in, "%v ends in a runtime array, so in Vulkan it must be a Block or BufferBlock", in).VUID(runtimeArrayVUID)
		}
	}
	if c.Vulkan() && !c.BeforeHLSLLegalization && holdsOpaque(c, c.Type(in.Result)) {
		reportOpaqueMember(c, in)
	}
	if uint64(len(c.Alone(in).Args)) > uint64(c.MaxStructMembers) && !c.Can(spec.CapabilityLongCompositesINTEL) {
		c.Lackf(in, "%v has %d members, and the limit is %d; --max-struct-members raises it", in, len(in.Args), c.MaxStructMembers)
	}
	if depth := nest(c, in); uint64(depth) == uint64(c.MaxStructDepth)+1 {
		c.Lackf(in, "structs nest %d deep in %v, and the limit is %d; --max-struct-depth raises it", depth, in, c.MaxStructDepth)
	}
}

var depths = check.Memo[map[stream.ID]uint32]{Compute: func(*check.Context) map[stream.ID]uint32 { return map[stream.ID]uint32{} }}

// nest notes how deep a struct is. An array or pointer between two structs begins the count anew.
func nest(c *check.Context, in *stream.Inst) (depth uint32) {
	known := *depths.Of(c)
	for _, member := range in.Args {
		if c.Type(stream.ID(member)).IsStruct() {
			depth = max(depth, known[stream.ID(member)])
		}
	}
	known[in.Result] = depth + 1
	return depth + 1
}

var holdsOpaque = check.Holds(func(c *check.Context, t stream.Type) bool {
	switch t.Opcode {
	case spec.OpTypeSampledImage:
		return !c.Can(spec.CapabilityBindlessTextureNV)
	case spec.OpTypeImage, spec.OpTypeSampler:
		return !c.Can(spec.CapabilityBindlessTextureNV, spec.CapabilityDescriptorHeapEXT)
	case spec.OpTypeAccelerationStructureKHR, spec.OpTypeBufferEXT, spec.OpTypeTensorARM:
		return !c.Can(spec.CapabilityDescriptorHeapEXT)
	case spec.OpTypeOpaque, spec.OpTypeEvent, spec.OpTypeDeviceEvent, spec.OpTypeReserveId, spec.OpTypeQueue, spec.OpTypePipe,
		spec.OpTypePipeStorage, spec.OpTypeNamedBarrier, spec.OpTypeRayQueryKHR, spec.OpTypeHitObjectNV, spec.OpTypeHitObjectEXT:
		return true
	}
	return false
})

func reportOpaqueMember(c *check.Context, in *stream.Inst) {
	vuid := "StandaloneSpirv-None-04667"
	if c.Can(spec.CapabilityDescriptorHeapEXT) {
		vuid = "StandaloneSpirv-DescriptorHeapEXT-11482"
	}
	for i := range in.Args {
		if member := c.Type(in.ID(i)); holdsOpaque(c, member) {
			c.Errorf(in, "in Vulkan, a struct cannot hold what is opaque, and %s is %v", c.MemberLabel(in.Result, stream.Member(i)), member).
				VUID(vuid).OnMember(in.Result, stream.Member(i))
			return
		}
	}
}
