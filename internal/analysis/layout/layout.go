// Package layout gives composite types the offsets and strides that a Vulkan buffer needs.
package layout

import (
	"math"
	"slices"

	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// IsNeeded reports whether t is a pointer to a struct that lacks offsets, or to an array of
// such blocks, in a storage class that needs them.
func IsNeeded(t *ir.Type) bool {
	if t.Kind() != ir.TypePointer {
		return false
	}
	block := innermost(t.Elem())
	if block.Kind() != ir.TypeStruct || block.Len() == 0 || slices.ContainsFunc(block.Members(), hasOffset) {
		return false
	}
	switch t.Storage() {
	case spec.StorageClassUniform, spec.StorageClassStorageBuffer:
		return block == t.Elem() || IsBlock(block)
	case spec.StorageClassPushConstant, spec.StorageClassPhysicalStorageBuffer, spec.StorageClassShaderRecordBufferKHR:
		return block == t.Elem()
	case spec.StorageClassWorkgroup:
		return block == t.Elem() && IsBlock(block)
	}
	return false
}

func isArray(t *ir.Type) bool { return t.Kind() == ir.TypeArray || t.Kind() == ir.TypeRuntimeArray }

// innermost returns the element of nested arrays, or t itself if it is no array.
func innermost(t *ir.Type) *ir.Type {
	for isArray(t) {
		t = t.Elem()
	}
	return t
}

// IsBlock reports whether t is decorated as the struct of a buffer.
func IsBlock(t *ir.Type) bool {
	return slices.ContainsFunc(t.Decorations(), func(d ir.Decoration) bool {
		return d.Kind == spec.DecorationBlock || d.Kind == spec.DecorationBufferBlock
	})
}

func hasOffset(member ir.Member) bool {
	return member.HasOffset ||
		slices.ContainsFunc(member.Decorations, func(d ir.Decoration) bool { return d.Kind == spec.DecorationOffset })
}

// A Placer remembers its results, since types share parts. The zero value is ready for use.
type Placer struct {
	placed   map[ordered]placed
	distinct map[string]int // by name, the number last given to a struct
}

// Vulkan returns t with every part at its base alignment (std430), in place of any layout
// that it had. Names, the order of matrices and other decorations stay.
// The result is nil if t holds something that
// no buffer can, or if a part whose size is not known comes before another.
func (p *Placer) Vulkan(t *ir.Type) *ir.Type {
	if p.placed == nil {
		p.placed, p.distinct = map[ordered]placed{}, map[string]int{}
	}
	if !isArray(t) || !IsBlock(innermost(t)) {
		return p.place(t, false).typ
	}
	// Each block of an array is a buffer of its own, so there is no stride between them.
	array := t.Spec()
	if array.Elem, array.Stride = p.Vulkan(t.Elem()), 0; array.Elem == nil {
		return nil
	}
	return t.Context().Type(array)
}

// An ordered is a type, with the order of the matrices that it is or is an array of.
type ordered struct {
	typ      *ir.Type
	rowMajor bool
}

// placed is a type with its layout; the zero value stands for failure.
type placed struct {
	typ             *ir.Type
	size, alignment int64
	open            bool // its size is not known
}

func (p *Placer) place(t *ir.Type, rowMajor bool) placed {
	result, found := p.placed[ordered{t, rowMajor}]
	if !found {
		if result = p.placeNew(t, rowMajor); result.size > math.MaxUint32 {
			result = placed{}
		}
		p.placed[ordered{t, rowMajor}] = result
	}
	return result
}

func (p *Placer) placeNew(t *ir.Type, rowMajor bool) placed {
	const addressSize = 8
	switch t.Kind() {
	case ir.TypeInt, ir.TypeFloat:
		return placed{typ: t, size: int64(t.PackedSize()), alignment: int64(t.PackedSize())}
	case ir.TypePointer:
		if t.Storage() == spec.StorageClassPhysicalStorageBuffer {
			return placed{typ: t, size: addressSize, alignment: addressSize}
		}
	case ir.TypeVector:
		if component := p.place(t.Elem(), false); component.typ != nil && t.Len() > 0 && t.Len() <= math.MaxUint16 {
			return placed{typ: t, size: t.Len() * component.size, alignment: roundUp(min(t.Len(), 4), 2) * component.size}
		}
	case ir.TypeMatrix:
		if line, count := p.matrixLines(t, rowMajor); line.typ != nil {
			return placed{typ: t, size: count * line.stride(), alignment: line.alignment}
		}
	case ir.TypeArray, ir.TypeRuntimeArray:
		return p.placeArray(t, rowMajor)
	case ir.TypeStruct:
		return p.placeStruct(t)
	}
	return placed{}
}

// matrixLines returns the vector that a matrix is stored as an array of, and how many there are.
func (p *Placer) matrixLines(t *ir.Type, rowMajor bool) (line placed, count int64) {
	column := t.Elem()
	if !rowMajor {
		return p.place(column, false), t.Len()
	}
	if column.Len() < 1 {
		return placed{}, 0
	}
	return p.place(t.Context().Vector(column.Elem(), t.Len()), false), column.Len()
}

func isRowMajor(member ir.Member) bool {
	return slices.ContainsFunc(member.Decorations, func(d ir.Decoration) bool { return d.Kind == spec.DecorationRowMajor })
}

func roundUp(n, multiple int64) int64 { return (n + multiple - 1) / multiple * multiple }

func (p placed) stride() int64 { return roundUp(p.size, p.alignment) }

func (p *Placer) placeArray(t *ir.Type, rowMajor bool) placed {
	element := p.place(t.Elem(), rowMajor)
	if element.typ == nil || element.open || t.Len() > math.MaxInt32 {
		return placed{}
	}
	array := t.Spec()
	array.Elem, array.Stride = element.typ, uint32(element.stride())
	return placed{t.Context().Type(array), max(t.Len(), 0) * element.stride(), element.alignment, t.Len() < 0}
}

func (p *Placer) placeStruct(t *ir.Type) placed {
	result, members := placed{alignment: 1}, slices.Clone(t.Members())
	for i := range members {
		part := p.place(members[i].Type, isRowMajor(members[i]))
		if part.typ == nil || result.open {
			return placed{}
		}
		offset := roundUp(result.size, part.alignment)
		members[i].Decorations = p.memberDecorations(members[i])
		members[i].Type, members[i].Offset, members[i].HasOffset = part.typ, uint32(offset), true
		result.size, result.alignment, result.open = offset+part.size, max(result.alignment, part.alignment), part.open
	}
	result.typ, result.size = p.withMembers(t, members), result.stride()
	return result
}

// memberDecorations drops those of an earlier layout, and adds the ones that a matrix needs.
func (p *Placer) memberDecorations(member ir.Member) []ir.Decoration {
	kept := slices.DeleteFunc(slices.Clone(member.Decorations), func(d ir.Decoration) bool {
		return d.Kind == spec.DecorationOffset || d.Kind == spec.DecorationMatrixStride ||
			d.Kind == spec.DecorationRowMajor || d.Kind == spec.DecorationColMajor
	})
	t := innermost(member.Type)
	if t.Kind() != ir.TypeMatrix {
		return kept
	}
	order := spec.DecorationColMajor
	if isRowMajor(member) {
		order = spec.DecorationRowMajor
	}
	line, _ := p.matrixLines(t, isRowMajor(member))
	stride := t.Context().I32Attr(line.stride())
	return append(kept, ir.Decoration{Kind: order}, ir.Decoration{Kind: spec.DecorationMatrixStride, Args: []*ir.Attr{stride}})
}

// withMembers returns a struct like t. An identified one cannot change, so it gets a namesake.
func (p *Placer) withMembers(t *ir.Type, members []ir.Member) *ir.Type {
	changed := t.Spec()
	changed.Members, changed.Decorations = members, slices.Clone(changed.Decorations)
	if !t.IsIdentified() {
		return t.Context().Type(changed)
	}
	for {
		if namesake := t.Context().IdentifiedStruct(changed.Name, changed.Distinct); namesake.SetBody(members, changed.Decorations) == nil {
			return namesake
		}
		changed.Distinct = max(changed.Distinct, p.distinct[changed.Name]) + 1
		p.distinct[changed.Name] = changed.Distinct
	}
}
