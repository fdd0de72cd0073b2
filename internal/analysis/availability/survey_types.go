package availability

import (
	"slices"
	"strconv"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

type typeState uint8

const (
	typeUnseen typeState = iota
	typeOpen             // its parts are being looked at
	typeDone
)

// A type of 8 or 16 bits may be declared by a module that only stores it.
var (
	storage8 = []spec.Capability{spec.CapabilityStorageBuffer8BitAccess, spec.CapabilityUniformAndStorageBuffer8BitAccess,
		spec.CapabilityStoragePushConstant8, spec.CapabilityWorkgroupMemoryExplicitLayout8BitAccessKHR}
	storage16 = []spec.Capability{spec.CapabilityStorageBuffer16BitAccess, spec.CapabilityUniformAndStorageBuffer16BitAccess,
		spec.CapabilityStoragePushConstant16, spec.CapabilityStorageInputOutput16, spec.CapabilityWorkgroupMemoryExplicitLayout16BitAccessKHR}
)

func pointsInto(t *ir.Type, classes ...spec.StorageClass) bool {
	return t.Kind() == ir.TypePointer && slices.Contains(classes, t.Storage())
}

// toComputeWith returns what arithmetic on a scalar type needs, unless it has an encoding.
func toComputeWith(t *ir.Type) Need {
	switch width := t.Width(); {
	case t.IsBool() || t.IsEncoded() || width == 32:
		return Need{}
	case t.IsFloat() && width == 16:
		return Need{Capabilities: []spec.Capability{spec.CapabilityFloat16},
			Extensions: []string{"SPV_AMD_gpu_shader_half_float", "SPV_AMD_gpu_shader_half_float_fetch"}}
	case t.IsFloat():
		return anyOf(spec.CapabilityFloat64)
	case width == 4:
		return anyOf(spec.CapabilityInt4TypeINTEL, spec.CapabilityArbitraryPrecisionIntegersALTERA)
	case width == 8:
		return anyOf(spec.CapabilityInt8)
	case width == 16:
		return Need{Capabilities: []spec.Capability{spec.CapabilityInt16}, Extensions: []string{extAMDInt16}}
	case width == 64:
		return anyOf(spec.CapabilityInt64)
	}
	return anyOf(spec.CapabilityArbitraryPrecisionIntegersALTERA)
}

func scalarName(t *ir.Type) string {
	if t.IsFloat() {
		return "f" + strconv.Itoa(t.Width())
	}
	return "i" + strconv.Itoa(t.Width())
}

// typ looks at a type, which may be nil, and at its parts.
func (s *survey) typ(t *ir.Type) {
	if t == nil {
		return
	}
	if missing := t.ID() + 1 - len(s.types); missing > 0 {
		s.types = append(s.types, make([]typeState, missing)...)
	}
	switch {
	case s.types[t.ID()] == typeOpen:
		s.coreInstruction(spec.OpTypeForwardPointer.Instruction(), "a recursive type")
	case s.types[t.ID()] == typeUnseen:
		limit := s.limit
		s.types[t.ID()], s.limit = typeOpen, Enforced
		s.declaration(t)
		s.typeDecorations(t)
		for part := range t.Parts() {
			s.typ(part)
		}
		s.types[t.ID()], s.limit = typeDone, limit
	}
}

func (s *survey) declaration(t *ir.Type) {
	switch t.Kind() {
	case ir.TypeInt, ir.TypeFloat:
		s.scalar(t)
	case ir.TypeVector:
		s.vector(t.Len())
	case ir.TypePointer:
		s.enum(spec.KindStorageClass, uint32(t.Storage()))
		if t.Storage() == spec.StorageClassWorkgroup && isBlock(t.Elem()) {
			s.demand(Advised, anyOf(spec.CapabilityWorkgroupMemoryExplicitLayoutKHR), "a Block in Workgroup storage", "")
		}
	case ir.TypeImage:
		s.image(t.Image())
	case ir.TypeSampledImage:
		if t.Elem().Kind() == ir.TypeImage && t.Elem().Image().Dim == spec.DimBuffer {
			s.demand(Enforced, Need{Until: spec.V1_5}, "a sampled image of a Buffer", "")
		}
	case ir.TypeMatrix:
		s.declaredBy(spec.OpTypeMatrix)
	case ir.TypeRuntimeArray:
		s.declaredBy(spec.OpTypeRuntimeArray)
	case ir.TypeTensorARM:
		s.declaredBy(spec.OpTypeTensorARM)
	case ir.TypeCoopMatrix:
		s.declaredBy(spec.OpTypeCooperativeMatrixKHR)
		s.maybeSubgroups("a cooperative matrix")
		if isBFloat16(t.Elem()) {
			s.demand(Enforced, anyOf(spec.CapabilityBFloat16CooperativeMatrixKHR), "a cooperative matrix of bf16", "")
		}
	case ir.TypeInstruction:
		s.declaredBy(t.Opcode())
		s.operands(t.Params())
		if t.Opcode() == spec.OpTypeVector {
			s.vector(1)
		}
	}
}

func isBlock(t *ir.Type) bool {
	return slices.ContainsFunc(t.Decorations(), func(d ir.Decoration) bool { return d.Kind == spec.DecorationBlock })
}

func isBFloat16(t *ir.Type) bool {
	return t.IsEncoded() && t.Spec().Encoding == spec.FPEncodingBFloat16KHR
}

func (s *survey) declaredBy(opcode spec.Opcode) {
	if inst := opcode.Instruction(); inst != nil {
		s.coreInstruction(inst, opcode.String())
	}
}

func (s *survey) scalar(t *ir.Type) {
	need := toComputeWith(t)
	switch {
	case t.IsEncoded():
		s.enum(spec.KindFPEncoding, uint32(t.Spec().Encoding))
	case t.Width() == 8:
		need.Capabilities = append(need.Capabilities, storage8...)
	case t.Width() == 16 && t.IsFloat():
		need.Capabilities = append(append(need.Capabilities, spec.CapabilityFloat16Buffer), storage16...)
	case t.Width() == 16:
		need.Capabilities = append(need.Capabilities, storage16...)
	}
	s.demand(Enforced, need, "the type", scalarName(t))
}

func (s *survey) vector(length int64) {
	switch {
	case length == 8 || length == 16:
		s.demand(Enforced, anyOf(spec.CapabilityVector16, spec.CapabilityLongVectorEXT), "a vector of 8 or 16 components", "")
	case length == 1 || length > 4:
		s.demand(Enforced, anyOf(spec.CapabilityLongVectorEXT, spec.CapabilityVectorAnyINTEL), "a vector of this length", "")
	}
}

// storageImage is the operand Sampled of an image that is used without a sampler.
const storageImage = 2

func (s *survey) image(image ir.Image) {
	s.enum(spec.KindDim, uint32(image.Dim))
	s.enum(spec.KindImageFormat, uint32(image.Format))
	if image.HasAccess {
		s.enum(spec.KindAccessQualifier, uint32(image.Access))
	}
	isAttachment := image.Dim == spec.DimSubpassData || image.Dim == spec.DimTileImageDataEXT
	switch {
	case image.Sampled == storageImage && image.Multisampled != 0 && !isAttachment:
		s.demand(Enforced, anyOf(spec.CapabilityStorageImageMultisample), "a multisampled storage image", "")
	case image.Sampled != storageImage && image.Dim == spec.DimCube && image.Arrayed != 0:
		s.demand(Advised, anyOf(spec.CapabilitySampledCubeArray), "an array of cube images", "")
	}
}

func (s *survey) typeDecorations(t *ir.Type) {
	if t.Stride() != 0 {
		s.enum(spec.KindDecoration, uint32(spec.DecorationArrayStride))
	}
	for _, decoration := range t.Decorations() {
		s.decoration(decoration)
	}
	for i, member := range t.Members() {
		if i == 0 && member.HasOffset {
			s.enum(spec.KindDecoration, uint32(spec.DecorationOffset))
		}
		for _, decoration := range member.Decorations {
			s.decoration(decoration)
		}
	}
}
