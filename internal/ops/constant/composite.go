package constant

import (
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/ir"
)

// Extract returns the part of a constant of type t that indices pick.
func Extract(a *ir.Attr, t *ir.Type, indices []*ir.Attr) *ir.Attr {
	for ; len(indices) > 0 && a.Kind() == ir.AttrArray; indices = indices[1:] {
		index := int64(indices[0].Bits())
		if index >= a.Len() || t.Kind() == ir.TypeTensorARM {
			return nil
		}
		a, t = a.Elems()[index], t.At(index)
	}
	// A dense literal holds the scalars of nested arrays in a row.
	offset := int64(0)
	for _, index := range indices {
		offset = offset*max(t.Len(), 0) + int64(index.Bits())
		t = t.At(int64(index.Bits()))
	}
	switch kind := a.Kind(); {
	case t == nil || kind == ir.AttrSymbol || kind == ir.AttrUndef:
		return nil
	case len(indices) == 0:
		return a
	case kind == ir.AttrNull && Width(t) == 0:
		return t.Context().NullAttr(t)
	case kind == ir.AttrNull:
		return Splat(t, 0)
	case kind == ir.AttrDense && t.IsScalar() && (a.IsSplat() || offset < a.Len()):
		return Splat(t, a.BitsAt(offset))
	}
	return nil
}

// Insert returns a constant of type t with the part that indices pick replaced.
func Insert(a *ir.Attr, t *ir.Type, indices []*ir.Attr, part *ir.Attr) *ir.Attr {
	if len(indices) == 0 {
		return part
	}
	return Compose(t, func(i int64) *ir.Attr {
		old := Extract(a, t, []*ir.Attr{t.Context().I32Attr(i)})
		if uint64(i) == indices[0].Bits() {
			return Insert(old, t.At(i), indices[1:], part)
		}
		return old
	})
}

// Compose returns the vector, matrix, array or struct of type t with the given parts.
func Compose(t *ir.Type, part func(index int64) *ir.Attr) *ir.Attr {
	if t.Kind() == ir.TypeVector {
		return Build(t, func(i int64) (uint64, bool) { return Uniform(part(i)) })
	}
	if t.Len() < 0 || t.Len() > limit.InstructionWords || t.Kind() == ir.TypeTensorARM {
		return nil
	}
	parts := make([]*ir.Attr, t.Len())
	for i := range parts {
		if parts[i] = part(int64(i)); parts[i] == nil {
			return nil
		}
	}
	return t.Context().ArrayAttr(parts...)
}
