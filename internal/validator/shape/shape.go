// Package shape states type rules as data: a [Shape] says what a type must be like, and a
// signature gives one to the result and each operand of a family of instructions.
// The messages are made from the shapes.
package shape

import (
	"slices"

	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/spec"
)

// A Shape is a set of types. Its methods return a changed copy. The zero Shape holds every type.
type Shape struct {
	scalars  scalars // of a scalar, vector or cooperative matrix; none for other shapes
	forms    forms
	opcode   spec.Opcode // of the type, for a shape without scalars; OpTypePointer stands for both kinds
	widths   []uint32
	counts   []uint32 // lanes, columns or elements
	parts    []Shape  // the element, pointee or members; with opcode OpNop, alternatives
	storage  []spec.StorageClass
	like     Aspect
	slot     Slot
	ieee     bool
	constant bool
	repeated bool
	skipped  bool
}

type scalars uint8

const (
	boolean scalars = 1 << iota
	signed
	unsigned
	float
)

type forms uint8

const (
	scalar forms = 1 << iota
	vector
	cooperative
)

// The basic shapes. Those of numbers and Booleans hold scalars alone, until widened.
var (
	Any      = Shape{}
	Skip     = Shape{skipped: true} // an operand that is no value, or that another rule judges
	Void     = Of(spec.OpTypeVoid)
	Pointer  = Of(spec.OpTypePointer)
	Bool     = Shape{scalars: boolean, forms: scalar}
	Int      = Shape{scalars: signed | unsigned, forms: scalar}
	Signed   = Shape{scalars: signed, forms: scalar}
	Unsigned = Shape{scalars: unsigned, forms: scalar}
	Float    = Shape{scalars: float, forms: scalar}
	Number   = Shape{scalars: signed | unsigned | float, forms: scalar}
	Scalar   = Shape{scalars: boolean | signed | unsigned | float, forms: scalar}
	I32      = Shape{scalars: signed | unsigned, forms: scalar, widths: []uint32{32}}
	U32      = Shape{scalars: unsigned, forms: scalar, widths: []uint32{32}}
	F32      = Shape{scalars: float, forms: scalar, widths: []uint32{32}}
)

// Of holds the types that an opcode declares.
func Of(opcode spec.Opcode) Shape { return Shape{opcode: opcode} }

// Either holds what any of the shapes does.
func Either(shapes ...Shape) Shape { return Shape{parts: shapes} }

// PointerTo holds typed pointers to a shape, and untyped pointers.
func PointerTo(pointee Shape) Shape {
	return Shape{opcode: spec.OpTypePointer, parts: []Shape{pointee}}
}

// Struct holds structs of exactly those members.
func Struct(members ...Shape) Shape { return Shape{opcode: spec.OpTypeStruct, parts: members} }

// Array holds sized arrays of s, of any of the lengths, or with none given of any length.
func (s Shape) Array(lengths ...uint32) Shape {
	return Shape{opcode: spec.OpTypeArray, parts: []Shape{s}, counts: lengths}
}

// Matrix holds matrices whose columns are s.
func (s Shape) Matrix(columns ...uint32) Shape {
	return Shape{opcode: spec.OpTypeMatrix, parts: []Shape{s}, counts: columns}
}

// In limits pointers to some storage classes.
func (s Shape) In(classes ...spec.StorageClass) Shape { s.storage = classes; return s }

// Bits limits the width of the scalars.
func (s Shape) Bits(widths ...uint32) Shape { s.widths = widths; return s }

// IEEE leaves out floats with another encoding.
func (s Shape) IEEE() Shape { s.ieee = true; return s }

// Vector holds vectors of the scalars in their place, with any of the lanes, or with none given of any length.
func (s Shape) Vector(lanes ...uint32) Shape { s.forms, s.counts = vector, lanes; return s }

// OrVector is like [Shape.Vector] but keeps the scalars.
func (s Shape) OrVector(lanes ...uint32) Shape { s.forms, s.counts = s.forms|vector, lanes; return s }

// Cooperative holds cooperative matrices of the scalars in their place.
func (s Shape) Cooperative() Shape { s.forms = cooperative; return s }

// OrCooperative is like [Shape.Cooperative] but keeps the other forms.
func (s Shape) OrCooperative() Shape { s.forms |= cooperative; return s }

// Constant asks that the operand be made by a constant instruction, be it specializable.
func (s Shape) Constant() Shape { s.constant = true; return s }

// Repeated makes the last shape of a signature stand for all further operands.
func (s Shape) Repeated() Shape { s.repeated = true; return s }

// A Slot is an operand of an instruction by its number from 0, or [Result].
type Slot int32

// Result is the slot of an instruction's result.
const Result Slot = -1

// An Aspect is a set of ways in which a type agrees with the type in another slot.
type Aspect uint8

// The aspects.
const (
	Lanes       Aspect = 1 << iota // as many components; cooperative matrices have one scope, size and use
	Width                          // components as wide
	Component                      // the same component type
	whole                          // the same type
	isComponent                    // it is the other's component type
	isPointee                      // it is what the other points to, if that is typed
)

// Like asks for agreement with the type in another slot.
func (s Shape) Like(slot Slot, aspects Aspect) Shape { s.slot, s.like = slot, aspects; return s }

// SameAs asks for the very type of another slot.
func (s Shape) SameAs(slot Slot) Shape { return s.Like(slot, whole) }

// Same holds the type of another slot.
func Same(slot Slot) Shape { return Any.Like(slot, whole) }

// ComponentOf holds the component type of another slot.
func ComponentOf(slot Slot) Shape { return Any.Like(slot, isComponent) }

// PointeeOf holds what the pointer in another slot points to; any type, if that is untyped.
func PointeeOf(slot Slot) Shape { return Any.Like(slot, isPointee) }

// Holds reports whether a shape that names no other slot holds a type.
func (s *Shape) Holds(t stream.Type) bool { return s.holds(t, nil) }

func (s *Shape) holds(t stream.Type, in *instruction) bool {
	switch {
	case !t.Exists() || s.like != 0 && !in.agree(t, in.typeIn(s.slot), s.like):
		return false
	case s.scalars != 0:
		return s.holdsNumbers(t)
	case s.opcode == spec.OpNop:
		for i := range s.parts {
			if s.parts[i].holds(t, in) {
				return true
			}
		}
		return s.parts == nil
	case s.opcode == spec.OpTypePointer:
		return t.IsPointer() && (s.storage == nil || slices.Contains(s.storage, t.Storage())) &&
			(s.parts == nil || t.Opcode != spec.OpTypePointer || s.parts[0].holds(t.Pointee(), in))
	case t.Opcode != s.opcode || !s.counted(t):
		return false
	case t.IsStruct() && s.parts != nil:
		for i := range s.parts {
			if !s.parts[i].holds(t.Member(i), in) {
				return false
			}
		}
		return len(t.Args) == len(s.parts)
	}
	return s.parts == nil || s.parts[0].holds(t.Element(), in)
}

// counted gives the benefit of the doubt to an array's length that specializing sets.
func (s *Shape) counted(t stream.Type) bool {
	if s.counts == nil {
		return true
	}
	count, known := t.Count()
	return !known || count>>32 == 0 && slices.Contains(s.counts, uint32(count))
}

func (s *Shape) holdsNumbers(t stream.Type) bool {
	form := scalar
	switch {
	case t.IsVector():
		if !s.counted(t) || s.counts != nil && t.Lanes() == 0 {
			return false
		}
		form, t = vector, t.Element()
	case t.IsCooperativeMatrix():
		form, t = cooperative, t.Element()
	}
	var kind scalars
	switch {
	case t.IsFloat() && (!s.ieee || len(t.Args) == 1):
		kind = float
	case t.IsUnsigned():
		kind = unsigned
	case t.IsInt():
		kind = signed
	case t.IsBool():
		kind = boolean
	}
	return s.forms&form != 0 && s.scalars&kind != 0 && (s.widths == nil || slices.Contains(s.widths, t.Width()))
}
