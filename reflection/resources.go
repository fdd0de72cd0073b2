package reflection

import (
	"cmp"
	"math"
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/internal/stream/measure"
	"github.com/spvir/spvir/spec"
)

func (r *reflector) addResources() {
	var bound []*stream.Inst
	for _, variable := range r.Globals {
		if spec.StorageClass(variable.Arg(0)) == spec.StorageClassPushConstant {
			r.addPushConstants(variable)
		} else if r.Has(variable.Result, spec.DecorationBinding) {
			bound = append(bound, variable)
		}
	}
	slices.SortStableFunc(bound, func(a, b *stream.Inst) int {
		by := func(kind spec.Decoration) int {
			return cmp.Compare(r.Decoration(a.Result, kind).Value(), r.Decoration(b.Result, kind).Value())
		}
		return cmp.Or(by(spec.DecorationDescriptorSet), by(spec.DecorationBinding))
	})
	for i, variable := range bound {
		r.places[variable] = i
		r.result.Descriptors = append(r.result.Descriptors, r.descriptor(variable))
	}
}

func (r *reflector) addPushConstants(variable *stream.Inst) {
	t := r.DataType(variable)
	block := PushConstants{Name: cmp.Or(r.Name(variable.Result), r.Name(t.Result)), Stages: []Stage{}, Members: r.members(t, 0)}
	if len(block.Members) > 0 { // a range is in whole words
		block.Offset = slices.MinFunc(block.Members, func(a, b Member) int { return cmp.Compare(a.Offset, b.Offset) }).Offset &^ 3
		block.Size = (r.measures.Size(t, measure.Matrices{})+3)&^3 - block.Offset
	}
	r.places[variable] = len(r.result.PushConstants)
	r.result.PushConstants = append(r.result.PushConstants, block)
}

func (r *reflector) descriptor(variable *stream.Inst) Descriptor {
	id, t := variable.Result, r.DataType(variable)
	d := Descriptor{Set: r.Decoration(id, spec.DecorationDescriptorSet).Value(), Binding: r.Decoration(id, spec.DecorationBinding).Value(), Count: 1}
	for _, array := range r.arrays(t) {
		d.Count, d.CountSpecID = min(d.Count*min(array.Length, math.MaxUint32), math.MaxUint32), cmp.Or(d.CountSpecID, array.SpecID)
	}
	t = r.measures.Leaf(t)
	d.Type = r.descriptorType(spec.StorageClass(variable.Arg(0)), t)
	switch t.Opcode {
	case spec.OpTypeStruct:
		d.Block, d.Size, d.Members = r.Name(t.Result), r.measures.Size(t, measure.Matrices{}), r.members(t, 0)
	case spec.OpTypeImage:
		d.Image = r.image(id, t)
	case spec.OpTypeSampledImage:
		d.Image = r.image(id, r.Type(t.ID(0)))
	}
	d.Name = cmp.Or(r.Name(id), d.Block)
	access := r.accessTo(variable)
	d.Read = access&reads != 0 && !r.Has(id, spec.DecorationNonReadable)
	d.Write = access&writes != 0 && !r.Has(id, spec.DecorationNonWritable) &&
		slices.Contains([]DescriptorType{StorageBuffer, StorageImage, StorageTexelBuffer, Tensor}, d.Type)
	return d
}

// The operands of OpTypeImage.
const (
	imageTexel = iota
	imageDim
	imageDepth
	imageArrayed
	imageMultisampled
	imageSampled
	imageFormat
)

func (r *reflector) descriptorType(storage spec.StorageClass, t stream.Type) DescriptorType {
	const forStorage = 2
	switch dim := spec.Dim(t.Arg(imageDim)); {
	case storage == spec.StorageClassStorageBuffer || r.Has(t.Result, spec.DecorationBufferBlock):
		return StorageBuffer
	case storage == spec.StorageClassUniform:
		return UniformBuffer
	case t.Opcode == spec.OpTypeSampledImage && spec.Dim(r.Def(t.ID(0)).Arg(imageDim)) == spec.DimBuffer:
		return UniformTexelBuffer
	case t.Opcode != spec.OpTypeImage:
		return map[spec.Opcode]DescriptorType{
			spec.OpTypeSampler: Sampler, spec.OpTypeSampledImage: CombinedImageSampler,
			spec.OpTypeAccelerationStructureKHR: AccelerationStructure, spec.OpTypeTensorARM: Tensor,
		}[t.Opcode]
	case dim == spec.DimSubpassData:
		return InputAttachment
	case dim == spec.DimBuffer && t.Arg(imageSampled) == forStorage:
		return StorageTexelBuffer
	case dim == spec.DimBuffer:
		return UniformTexelBuffer
	case t.Arg(imageSampled) == forStorage:
		return StorageImage
	}
	return SampledImage
}

func (r *reflector) image(variable stream.ID, t stream.Type) *Image {
	if t.Opcode != spec.OpTypeImage {
		return nil
	}
	return &Image{
		Dim: spec.KindDim.Lookup(t.Arg(imageDim)).GrammarName(), Texel: r.typeName(r.Type(t.ID(imageTexel))),
		Arrayed: t.Arg(imageArrayed) == 1, Multisampled: t.Arg(imageMultisampled) == 1, Depth: t.Arg(imageDepth) == 1,
		Format:               texelFormat(spec.ImageFormat(t.Arg(imageFormat))),
		InputAttachmentIndex: valueOf(r.Decoration(variable, spec.DecorationInputAttachmentIndex)),
	}
}

func (r *reflector) arrays(t stream.Type) (arrays []Array) {
	for ; t.IsArray() && r.mayList(t, 0); t = t.Element() {
		arrays = append(arrays, Array{r.measures.Length(t), r.measures.ArrayStride(t), r.specID(t.ID(1))})
	}
	return arrays
}

func (r *reflector) members(t stream.Type, depth int) []Member {
	members := []Member{}
	for i := 0; t.IsStruct() && i < len(t.Args) && r.mayList(t, depth); i++ {
		members = append(members, r.member(r.MemberName(t.Result, stream.Member(i)), r.measures.Member(t, i), depth+1))
	}
	return members
}

func (r *reflector) member(name string, laid measure.Member, depth int) Member {
	leaf := r.measures.Leaf(laid.Type)
	member := Member{Name: name, Type: r.typeName(leaf), Offset: laid.Offset, Size: r.measures.Size(laid.Type, laid.Matrices), Arrays: r.arrays(laid.Type)}
	switch target := leaf.Pointee(); {
	case leaf.IsMatrix():
		member.MatrixStride, member.RowMajor = laid.Matrices.Stride, laid.Matrices.RowMajor
	case leaf.IsStruct():
		member.Members = r.members(leaf, depth)
	case target.Exists():
		if _, known := r.references[target]; !known {
			r.references[target], r.pending = len(r.pending), append(r.pending, target)
		}
		member.Reference = new(r.references[target])
	}
	return member
}

const mostParts = 1 << 18

// mayList counts one more part of the result, since types that share parts can list exponentially many.
func (r *reflector) mayList(t stream.Type, depth int) bool {
	switch r.parts++; {
	case r.Failed():
	case depth > int(r.MaxStructDepth):
		r.Errorf(t.Inst, "structs nest deeper than the limit of %d", r.MaxStructDepth)
	case r.parts > mostParts:
		r.Errorf(t.Inst, "the reflection would list more than the limit of %d members", mostParts)
	}
	return !r.Failed()
}
