// Package measure computes the sizes, alignments and locations of a binary's types, for the
// validator and for reflection. It takes ill-formed types too: what has no measure gives zero.
package measure

import (
	"math/bits"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
)

// Lengths says how long an array is whose length is a specialization constant.
type Lengths uint8

// The choices of Lengths.
const (
	Least    Lengths = iota // one element, so that what overlaps does so however it is specialized
	Defaults                // what the constants' defaults give; one element if that is not known
)

// Huge is where sizes and counts stop growing, so that adding a few cannot overflow.
const Huge = 1 << 60

// Types holds the measures of all types of a module. No question takes longer for a deeper type.
type Types struct {
	m               *stream.Module
	lengths         Lengths
	descriptors     Descriptors
	pointer, handle uint64   // their bytes
	place           []uint32 // by Inst.Index; where in all
	all             []measures
	computed        map[stream.ID]uint64 // the defaults of OpSpecConstantOp
}

type measures struct {
	leaf      stream.Type // without arrays
	lead      uint64      // of an array: the bytes before its last leaf
	extent    uint64      // of a struct
	size      uint64      // of a struct
	alignment [Scalar + 1]uint64
	locations uint64
	unsized   bool
}

// New measures a module's types, in one walk.
func New(m *stream.Module, lengths Lengths) *Types {
	return NewWithDescriptors(m, lengths, func(stream.Type) (size, alignment uint32) { return 0, 0 })
}

// Descriptors gives the bytes that a device's descriptor for a type takes in a heap, or zeros.
type Descriptors func(stream.Type) (size, alignment uint32)

// NewWithDescriptors is like [New] for a known device.
func NewWithDescriptors(m *stream.Module, lengths Lengths, descriptors Descriptors) *Types {
	ts := &Types{m: m, lengths: lengths, descriptors: descriptors, pointer: 8, computed: map[stream.ID]uint64{}, all: []measures{{leaf: m.Type(0)}}}
	for i := 0; i < len(m.Insts) && m.Insts[i].Opcode != spec.OpFunction; i++ {
		switch in := &m.Insts[i]; {
		case in.Opcode == spec.OpMemoryModel && spec.AddressingModel(in.Arg(0)) == spec.AddressingModelPhysical32:
			ts.pointer = 4
		case in.Opcode == spec.OpSamplerImageAddressingModeNV:
			ts.handle = uint64(in.Arg(0) / 8)
		case in.Opcode == spec.OpSpecConstantOp && lengths == Defaults:
			ts.compute(in)
		case in.Opcode == spec.OpTypeStruct:
			ts.add(in, ts.measureStruct(m.Type(in.Result)))
		case in.Opcode == spec.OpTypeArray || in.Opcode == spec.OpTypeRuntimeArray:
			ts.add(in, ts.measureArray(m.Type(in.Result)))
		}
	}
	return ts
}

func (ts *Types) add(in *stream.Inst, of measures) {
	ts.place = append(append(ts.place, make([]uint32, int(in.Index)-len(ts.place))...), uint32(len(ts.all)))
	ts.all = append(ts.all, of)
}

// of returns the measures of a struct or array.
func (ts *Types) of(t stream.Type) *measures {
	if int(t.Index) >= len(ts.place) {
		return &ts.all[0]
	}
	return &ts.all[ts.place[t.Index]]
}

func (ts *Types) measureArray(t stream.Type) measures {
	element, length := t.Element(), ts.Length(t)
	a := measures{leaf: ts.Leaf(element), locations: product(max(length, 1), ts.Locations(element)), unsized: length == 0}
	a.lead = product(max(length, 1)-1, ts.ArrayStride(t))
	if element.IsArray() {
		a.lead = min(a.lead+ts.of(element).lead, Huge)
		a.unsized = a.unsized || ts.of(element).unsized
	}
	return a
}

func (ts *Types) measureStruct(t stream.Type) measures {
	var s measures
	for i := range t.Args {
		member := ts.Member(t, i)
		s.extent = min(max(s.extent, member.Offset+ts.Extent(member.Type, member.Matrices)), Huge)
		s.size = min(max(s.size, member.Offset+ts.Size(member.Type, member.Matrices)), Huge)
		s.locations = min(s.locations+ts.Locations(member.Type), Huge)
		for rules := range Scalar + 1 {
			s.alignment[rules] = max(s.alignment[rules], ts.Alignment(member.Type, member.Matrices, rules))
		}
	}
	return s
}

// Leaf returns the innermost element of arrays, or else the type itself.
func (ts *Types) Leaf(t stream.Type) stream.Type {
	if t.IsArray() {
		return ts.of(t).leaf
	}
	return t
}

// Length returns the number of an array's elements or a vector's components; 0 for a runtime array.
func (ts *Types) Length(t stream.Type) uint64 {
	if count, known := t.Count(); known || t.Opcode == spec.OpTypeRuntimeArray {
		return min(count, Huge)
	}
	if count, known := ts.Default(t.ID(1)); known && ts.lengths == Defaults {
		return min(count, Huge)
	}
	return 1
}

func product(a, b uint64) uint64 {
	if high, low := bits.Mul64(a, b); high == 0 {
		return min(low, Huge)
	}
	return Huge
}
