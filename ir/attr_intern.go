package ir

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/spvir/spvir/spec"
)

// attr interns an attribute, copying the slices if it is new.
func (c *Context) attr(key attrKey, elems []*Attr, entries []NamedAttr) *Attr {
	hash := hashAttr(&key, elems, entries)
	c.mu.Lock()
	a, _ := c.attrs.intern(hash, &key, elems, entries)
	c.mu.Unlock()
	return a
}

func (c *Context) leaf(key attrKey) *Attr { return c.attr(key, nil, nil) }

// UnitAttr returns the attribute whose presence is all that it says.
func (c *Context) UnitAttr() *Attr { return c.leaf(attrKey{kind: AttrUnit}) }

// NumberAttr returns the integer or float of type t that has the given bits.
// Bits past the width of t are dropped.
func (c *Context) NumberAttr(t *Type, bits uint64) *Attr {
	if width := t.Width(); width > 0 && width < 64 {
		bits &= 1<<width - 1
	}
	if t.IsFloat() {
		return c.leaf(attrKey{kind: AttrFloat, typ: t, bits: bits})
	}
	return c.leaf(attrKey{kind: AttrInt, typ: t, bits: bits})
}

// WordsAttr is the reverse of [Attr.Words]: it returns a number of any width.
func (c *Context) WordsAttr(t *Type, words []uint32) *Attr {
	var bits uint64
	var high []byte
	for i, word := range words {
		if kept := t.Width() - 32*i; kept < 32 {
			word &= 1<<max(kept, 0) - 1
		}
		if i < 2 {
			bits |= uint64(word) << (32 * i)
		} else {
			high = binary.LittleEndian.AppendUint32(high, word)
		}
	}
	data := string(high)
	for strings.HasSuffix(data, "\x00\x00\x00\x00") {
		data = data[:len(data)-4]
	}
	key := c.NumberAttr(t, bits).attrKey
	key.highWords = data
	return c.leaf(key)
}

// I32Attr returns an integer of type i32.
func (c *Context) I32Attr(value int64) *Attr { return c.NumberAttr(c.I32(), uint64(value)) }

// BoolAttr returns true or false.
func (c *Context) BoolAttr(value bool) *Attr { return c.NumberAttr(c.Bool(), uint64(flag(value))) }

// StringAttr returns a string, which may hold any bytes.
func (c *Context) StringAttr(text string) *Attr { return c.leaf(attrKey{kind: AttrString, text: text}) }

// TypeAttr returns a type as an attribute.
func (c *Context) TypeAttr(t *Type) *Attr { return c.leaf(attrKey{kind: AttrType, typ: t}) }

// SymbolAttr returns a reference to a symbol, or through nested to one inside it.
func (c *Context) SymbolAttr(name string, nested ...*Attr) *Attr {
	return c.attr(attrKey{kind: AttrSymbol, text: name}, nested, nil)
}

// EnumAttr returns a value of one of the specification's enumerations.
func (c *Context) EnumAttr(kind spec.Kind, value uint32) *Attr {
	return c.leaf(attrKey{kind: AttrEnum, variant: uint8(kind), bits: uint64(value)})
}

// ArrayAttr returns a list.
func (c *Context) ArrayAttr(elems ...*Attr) *Attr {
	if packed := c.asNumberList(elems); packed != nil {
		return packed
	}
	return c.attr(attrKey{kind: AttrArray}, elems, nil)
}

// RecordAttr returns the attribute written #spirv.mnemonic<...>.
func (c *Context) RecordAttr(mnemonic string, entries ...NamedAttr) *Attr {
	return c.attr(attrKey{kind: AttrRecord, text: mnemonic}, nil, entries)
}

// NullAttr returns the null constant of a type.
func (c *Context) NullAttr(t *Type) *Attr { return c.leaf(attrKey{kind: AttrNull, typ: t}) }

// UndefAttr returns the undefined constant of a type.
func (c *Context) UndefAttr(t *Type) *Attr { return c.leaf(attrKey{kind: AttrUndef, typ: t}) }

// ForeignAttr returns an attribute of another dialect, known only by its spelling.
func (c *Context) ForeignAttr(spelling string) *Attr {
	return c.leaf(attrKey{kind: AttrForeign, text: spelling})
}

// DictAttr returns a dictionary. Of entries with one name the last counts, and one with
// a nil value is left out.
func (c *Context) DictAttr(entries ...NamedAttr) *Attr {
	if len(entries) == 1 && entries[0].Value != nil {
		alone := &entries[0].Value.alone
		dict := alone.Load()
		if dict == nil || dict.entries[0].Name != entries[0].Name {
			dict = c.attr(attrKey{kind: AttrDict}, nil, entries)
			alone.Store(dict)
		}
		return dict
	}
	sorted := append(make([]NamedAttr, 0, 8), entries...)
	slices.SortStableFunc(sorted, func(a, b NamedAttr) int { return strings.Compare(a.Name, b.Name) })
	kept := sorted[:0]
	for i, entry := range sorted {
		if entry.Value != nil && (i+1 == len(sorted) || sorted[i+1].Name != entry.Name) {
			kept = append(kept, entry)
		}
	}
	return c.attr(attrKey{kind: AttrDict}, nil, kept)
}

// With returns dict, which may be nil, with one entry set, or removed if value is nil.
func (c *Context) With(dict *Attr, name string, value *Attr) *Attr {
	entries := append(make([]NamedAttr, 0, 8), dict.Entries()...)
	return c.DictAttr(append(entries, NamedAttr{name, value})...)
}

// Remake returns an attribute like a, with another type, elements and entries in place of
// those that it has. Entries keep the order given.
func (c *Context) Remake(a *Attr, t *Type, elems []*Attr, entries []NamedAttr) *Attr {
	if a.kind == AttrArray {
		return c.ArrayAttr(elems...)
	}
	key := a.attrKey
	key.typ = t
	return c.attr(key, elems, entries)
}
