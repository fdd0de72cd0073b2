package ir

import (
	"slices"
	"sync"
)

// A long array of numbers of one type is held packed, since a module of weights has millions,
// and an attribute for each would cost thirty times their size.
const shortestNumberList = 64

type numberList struct {
	element *Type
	once    sync.Once
	elems   []*Attr // made when first asked for
}

// NumberList is [Context.ArrayAttr] for numbers of at most 64 bits that are given by their bits.
func (c *Context) NumberList(element *Type, numbers []uint64) *Attr {
	if len(numbers) < shortestNumberList {
		elems := make([]*Attr, len(numbers))
		for i, bits := range numbers {
			elems[i] = c.NumberAttr(element, bits)
		}
		return c.ArrayAttr(elems...)
	}
	key := attrKey{kind: AttrArray, bits: uint64(element.id), text: pack(element, numbers)}
	hash := hashAttr(&key, nil, nil)
	c.mu.Lock()
	defer c.mu.Unlock()
	a, isNew := c.attrs.intern(hash, &key, nil, nil)
	if isNew {
		a.numbers = &numberList{element: element}
	}
	return a
}

// asNumberList returns the packed array that has these elements, or nil if they are not for one.
func (c *Context) asNumberList(elems []*Attr) *Attr {
	if len(elems) < shortestNumberList {
		return nil
	}
	element := elems[0].Type()
	if slices.ContainsFunc(elems, func(a *Attr) bool { return a.kind != AttrInt && a.kind != AttrFloat || a.typ != element }) ||
		element.Width() > 64 {
		return nil
	}
	numbers := make([]uint64, len(elems))
	for i, elem := range elems {
		numbers[i] = elem.bits
	}
	return c.NumberList(element, numbers)
}

// NumberType returns the type of every element of a long array of numbers, and otherwise nil.
// Such an array is much cheaper to read with [Attr.Len] and [Attr.BitsAt] than with [Attr.Elems].
func (a *Attr) NumberType() *Type {
	if a == nil || a.numbers == nil {
		return nil
	}
	return a.numbers.element
}

func (a *Attr) unpackNumbers() []*Attr {
	a.numbers.once.Do(func() {
		element := a.numbers.element
		a.numbers.elems = make([]*Attr, a.Len())
		for i := range a.numbers.elems {
			a.numbers.elems[i] = element.ctx.NumberAttr(element, a.BitsAt(int64(i)))
		}
	})
	return a.numbers.elems
}

func (w *pen) numberList(a *Attr) {
	number := Attr{attrKey: a.numbers.element.ctx.NumberAttr(a.numbers.element, 0).attrKey}
	w.list("[", int(a.Len()), "]", func(i int) {
		number.bits = a.BitsAt(int64(i))
		w.element(&number)
	})
}
