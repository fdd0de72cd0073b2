package ir

import "encoding/binary"

// PackedSize returns how many bytes a scalar of type t takes in a dense attribute:
// 1, 2, 4 or 8, little-endian.
func (t *Type) PackedSize() int {
	switch width := t.Width(); {
	case width == 0 || width > 32:
		return 8
	case width > 16:
		return 4
	case width > 8:
		return 2
	}
	return 1
}

// DenseAttr returns the literal of a vector, tensor or cooperative matrix type. packed
// holds every element, or one that stands for all, each in [Type.PackedSize] bytes.
func (c *Context) DenseAttr(t *Type, packed string) *Attr {
	key := attrKey{kind: AttrDense, typ: t, text: packed}
	if size := t.Elem().PackedSize(); len(packed) >= size && packed[size:] == packed[:len(packed)-size] {
		key.variant, key.text = 1, packed[:size]
	}
	return c.leaf(key)
}

// DenseOf is [Context.DenseAttr] for elements given by their bits.
func (c *Context) DenseOf(t *Type, elements ...uint64) *Attr {
	return c.DenseAttr(t, pack(t.Elem(), elements))
}

// DenseArrayAttr returns the attribute written array<element: ...>.
func (c *Context) DenseArrayAttr(element *Type, elements ...uint64) *Attr {
	return c.leaf(attrKey{kind: AttrDenseArray, typ: element, text: pack(element, elements)})
}

func pack(t *Type, elements []uint64) string {
	size := t.PackedSize()
	mask := ^uint64(0)
	if width := t.Width(); width > 0 && width < 64 {
		mask = 1<<width - 1
	}
	packed := make([]byte, 0, size*len(elements)+8)
	for _, bits := range elements {
		packed = binary.LittleEndian.AppendUint64(packed, bits&mask)[:len(packed)+size]
	}
	return string(packed)
}

// IsSplat reports whether a is a dense literal whose elements are all the same.
func (a *Attr) IsSplat() bool { return a.Kind() == AttrDense && a.variant == 1 }

// Len returns the number of elements of an array, a dense array or a dense literal.
// It is -1 for a splat whose type does not say.
func (a *Attr) Len() int64 {
	switch a.Kind() {
	case AttrDense:
		return a.typ.Len()
	case AttrDenseArray:
		return int64(len(a.text) / a.typ.PackedSize())
	}
	if element := a.NumberType(); element != nil {
		return int64(len(a.text) / element.PackedSize())
	}
	return int64(len(a.Elems()))
}

// BitsAt returns the bits of an element of a dense literal, a dense array, or an array
// that has a [Attr.NumberType].
func (a *Attr) BitsAt(index int64) uint64 {
	element := a.typ
	if a.kind == AttrDense {
		element = element.Elem()
	} else if a.numbers != nil {
		element = a.numbers.element
	}
	if a.IsSplat() {
		index = 0
	}
	size := int64(element.PackedSize())
	packed := a.text[index*size:][:size]
	if size == 4 {
		return uint64(packed[0]) | uint64(packed[1])<<8 | uint64(packed[2])<<16 | uint64(packed[3])<<24
	}
	var bits uint64
	for i := range len(packed) {
		bits |= uint64(packed[i]) << (8 * i)
	}
	return bits
}
