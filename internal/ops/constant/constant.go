// Package constant takes constants apart and computes with them, for folds.
//
// A lane is one component of a vector, or the whole of a scalar, as bits padded with
// zeros. Whatever is not known, such as an undefined part, gives nil or false.
package constant

import (
	"github.com/spvir/spvir/ir"
)

const widest = 64

// Ones returns the lane of a width with every bit set.
func Ones(width int) uint64 { return ^uint64(0) >> (widest - width) }

// Signed reads a lane as two's complement.
func Signed(lane uint64, width int) int64 { return int64(lane) << (widest - width) >> (widest - width) }

// Width returns the bits in each lane of a type, or 0 if it has none that a word can hold.
func Width(t *ir.Type) int {
	if t.Kind() == ir.TypeVector || t.Kind() == ir.TypeCoopMatrix {
		t = t.Elem()
	}
	if !t.IsScalar() || t.Width() > widest {
		return 0
	}
	return t.Width()
}

// Lane returns one lane of a constant.
func Lane(a *ir.Attr, index int64) (lane uint64, ok bool) {
	switch {
	case a.Kind() == ir.AttrArray && index < a.Len():
		return Uniform(a.Elems()[index])
	case a.Kind() == ir.AttrDense && Width(a.Type()) > 0 && index < a.Len():
		return a.BitsAt(index), true
	}
	return Uniform(a)
}

// Uniform returns the lane of a constant whose lanes are all the same.
func Uniform(a *ir.Attr) (lane uint64, ok bool) {
	switch kind := a.Kind(); {
	case Width(a.Type()) == 0:
		return 0, false
	case a.IsSplat():
		return a.BitsAt(0), true
	default:
		return a.Bits(), kind == ir.AttrInt || kind == ir.AttrFloat || kind == ir.AttrNull
	}
}

// Splat returns the constant of type t with the low bits of lane in every lane.
func Splat(t *ir.Type, lane uint64) *ir.Attr {
	switch {
	case Width(t) == 0:
		return nil
	case t.IsScalar():
		return t.Context().NumberAttr(t, lane)
	}
	return t.Context().DenseOf(t, lane)
}

// Build returns the scalar or vector of type t whose lanes are the low bits of what lane gives.
func Build(t *ir.Type, lane func(index int64) (uint64, bool)) *ir.Attr {
	const longest = 1 << 16 // a splat can claim any length
	if Width(t) == 0 || t.Len() < 1 || t.Len() > longest {
		return nil
	}
	lanes := make([]uint64, 0, 16)
	for i := range t.Len() {
		bits, ok := lane(i)
		if !ok {
			return nil
		}
		lanes = append(lanes, bits)
	}
	if t.IsScalar() {
		return Splat(t, lanes[0])
	}
	return t.Context().DenseOf(t, lanes...)
}

// Zip returns the constant of type t that f makes from each pair of lanes.
func Zip(t *ir.Type, a, b *ir.Attr, f func(x, y uint64) (uint64, bool)) *ir.Attr {
	if a == nil || b == nil {
		return nil
	}
	x, xOK := Uniform(a)
	if y, yOK := Uniform(b); xOK && yOK {
		if lane, ok := f(x, y); ok {
			return Splat(t, lane)
		}
		return nil
	}
	return Build(t, func(i int64) (uint64, bool) {
		x, xOK := Lane(a, i)
		y, yOK := Lane(b, i)
		if !xOK || !yOK {
			return 0, false
		}
		return f(x, y)
	})
}
