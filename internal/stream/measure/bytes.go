package measure

import (
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
)

// Rules name one of Vulkan's alignments.
type Rules uint8

// The alignments.
const (
	Base     Rules = iota // GLSL's std430
	Extended              // GLSL's std140
	// Relaxed is added to either. A vector outside arrays and matrices is then aligned like its
	// components, and asks no more of its struct; HLSL's structured buffers depend on that.
	Relaxed
	Scalar = Relaxed << 1
)

// Matrices is how a struct's member lays out the matrix that it is, or is an array of.
type Matrices struct {
	Stride   uint64
	RowMajor bool
}

// A Member is a struct's member with its layout. What is not decorated is zero.
type Member struct {
	Type      stream.Type
	Offset    uint64
	HasOffset bool // and it is known
	Matrices  Matrices
}

// Member returns a member of a struct.
func (ts *Types) Member(t stream.Type, i int) Member {
	member := Member{Type: t.Member(i)}
	for _, d := range ts.m.MemberDecorations(t.Result, stream.Member(i)) {
		switch d.Kind {
		case spec.DecorationOffset:
			member.Offset, member.HasOffset = uint64(d.Value()), true
		case spec.DecorationOffsetIdEXT:
			member.Offset, member.HasOffset = ts.Bytes(stream.ID(d.Value()))
		case spec.DecorationMatrixStride:
			member.Matrices.Stride = uint64(d.Value())
		case spec.DecorationRowMajor:
			member.Matrices.RowMajor = true
		}
	}
	return member
}

// Bytes returns the value of a constant that gives an offset or a stride.
func (ts *Types) Bytes(id stream.ID) (bytes uint64, known bool) {
	if in := ts.m.Def(id); in.Opcode == spec.OpConstantSizeOfEXT {
		size, _ := ts.descriptors(ts.m.Type(in.ID(0)))
		return uint64(size), size != 0
	}
	bytes, known = ts.m.Integer(id)
	return uint64(uint32(bytes)), known
}

// ArrayStride returns that of an array or pointer type, or 0 if none is known.
func (ts *Types) ArrayStride(t stream.Type) uint64 {
	if d := ts.m.Decoration(t.Result, spec.DecorationArrayStrideIdEXT); d != nil {
		stride, _ := ts.Bytes(stream.ID(d.Value()))
		return stride
	}
	return uint64(ts.m.Decoration(t.Result, spec.DecorationArrayStride).Value())
}

// Vectors returns how many vectors a matrix is stored as, and how many components each has.
func (order Matrices) Vectors(matrix stream.Type) (count, lanes uint64) {
	columns, rows := uint64(matrix.Arg(1)), uint64(matrix.Element().Lanes())
	if order.RowMajor {
		return rows, columns
	}
	return columns, rows
}

// Extent returns the bytes from a type's start to the end of its last number. A runtime array has none.
// A matrix owns the padding of its last column, but not that of its last row, which HLSL fills.
func (ts *Types) Extent(t stream.Type, order Matrices) uint64 {
	switch {
	case t.IsArray() && ts.of(t).unsized:
		return 0
	case t.IsArray():
		return min(ts.of(t).lead+ts.Extent(ts.Leaf(t), order), Huge)
	case t.IsStruct():
		return ts.of(t).extent
	case t.IsMatrix():
		count, lanes := order.Vectors(t)
		if !order.RowMajor && order.Stride != 0 {
			return product(count, order.Stride)
		}
		return min(product(max(count, 1)-1, order.Stride)+product(lanes, ts.scalarSize(t)), Huge)
	case t.IsVector():
		return product(ts.Length(t), ts.scalarSize(t))
	}
	if size, _ := ts.descriptors(t); size != 0 {
		return uint64(size)
	}
	return ts.scalarSize(t)
}

// Size is like [Types.Extent], but counts the last element of an array or matrix at its full stride.
func (ts *Types) Size(t stream.Type, order Matrices) uint64 {
	switch {
	case t.IsArray():
		return max(product(ts.Length(t), ts.ArrayStride(t)), ts.Extent(t, order))
	case t.IsStruct():
		return ts.of(t).size
	case t.IsMatrix():
		count, _ := order.Vectors(t)
		return max(product(count, order.Stride), ts.Extent(t, order))
	}
	return ts.Extent(t, order)
}

// Alignment returns what a type's offset must be a multiple of; at least 1.
func (ts *Types) Alignment(t stream.Type, order Matrices, rules Rules) uint64 {
	leaf := ts.Leaf(t)
	alignment := ts.scalarSize(leaf)
	switch _, described := ts.descriptors(leaf); {
	case described != 0:
		alignment = uint64(described)
	case leaf.IsStruct():
		alignment = ts.of(leaf).alignment[rules]
	case rules == Scalar:
	case leaf.IsMatrix():
		_, lanes := order.Vectors(leaf)
		alignment *= alignedLanes(lanes)
	case leaf.IsVector() && (rules&Relaxed == 0 || t.IsArray()):
		alignment *= alignedLanes(ts.Length(leaf))
	}
	if rules&Extended != 0 && (t.IsArray() || t.IsMatrix() || t.IsStruct() && len(t.Args) > 0) {
		return max(alignment, 16)
	}
	return max(alignment, 1)
}

func alignedLanes(lanes uint64) uint64 {
	if lanes >= 3 {
		return 4
	}
	return lanes
}

// scalarSize returns the bytes of a pointer or bindless handle, or of each number in a type.
func (ts *Types) scalarSize(t stream.Type) uint64 {
	switch t = t.Component(); t.Opcode {
	case spec.OpTypePointer, spec.OpTypeUntypedPointerKHR:
		return ts.pointer
	case spec.OpTypeImage, spec.OpTypeSampler, spec.OpTypeSampledImage:
		return ts.handle
	}
	return uint64(t.Width() / 8)
}
