package ir

import (
	"encoding/binary"
	"iter"
	"sync/atomic"

	"github.com/spvir/spvir/spec"
)

// AttrKind says what an [Attr] is, and so which of its methods apply.
type AttrKind uint8

// The kinds of attribute, each with its methods.
const (
	AttrUnit       AttrKind = iota + 1
	AttrInt                 // Type, Int, Bits, Words; true and false have type i1
	AttrFloat               // Type, Bits
	AttrString              // Text
	AttrType                // Type
	AttrSymbol              // Text, and Elems for the rest of @a::@b
	AttrEnum                // EnumKind, Enum
	AttrArray               // Elems
	AttrDict                // Entries, sorted by name
	AttrDense               // Type, Len, IsSplat, BitsAt, Text (the packed elements)
	AttrDenseArray          // Type (of an element), Len, BitsAt: array<i32: 1, 2>
	AttrRecord              // Text (the mnemonic), Entries in the order they print: #spirv.vce<...>
	AttrNull                // Type: OpConstantNull
	AttrUndef               // Type: OpUndef, as part of a constant
	AttrLocation            // LocationKind and what it lists
	AttrForeign             // Text is the spelling: #gpu.thing<1>
)

// A NamedAttr is an entry of a dictionary or a record.
type NamedAttr struct {
	Name  string
	Value *Attr
}

// An Attr is a value known when the program is written. Make one with the methods of
// [Context]. Nil stands for an attribute that is absent: its methods return zero values.
type Attr struct {
	attrKey
	id         uint32
	hasSymbols bool
	elems      []*Attr
	entries    []NamedAttr
	numbers    *numberList // in place of elems

	alone atomic.Pointer[Attr] // the last dictionary asked for with this as its only value
}

// attrKey is an attribute's identity, but for its elements and entries.
type attrKey struct {
	kind    AttrKind
	variant uint8 // the spec.Kind of an enum, the LocationKind, or 1 for a splat
	typ     *Type
	bits    uint64
	text    string

	highWords string // of an integer wider than 64 bits
}

var absent Attr

func (a *Attr) orAbsent() *Attr {
	if a == nil {
		return &absent
	}
	return a
}

// Kind returns the kind of a.
func (a *Attr) Kind() AttrKind { return a.orAbsent().kind }

// ID returns a small number that is unique among the attributes of the context.
func (a *Attr) ID() int { return int(a.id) }

// Type returns the type of a constant, or the type that an [AttrType] holds.
func (a *Attr) Type() *Type { return a.orAbsent().typ }

// Bits returns the bits of a number, or the lowest 64 of them, padded with zeros.
func (a *Attr) Bits() uint64 { return a.orAbsent().bits }

// Int returns an integer, sign-extended unless its type is unsigned or i1.
func (a *Attr) Int() int64 {
	t := a.Type()
	if a.Kind() != AttrInt || t.Width() <= 1 || t.Width() >= 64 || t.Sign() == Unsigned {
		return int64(a.Bits())
	}
	unused := 64 - t.Width()
	return int64(a.bits) << unused >> unused
}

// Words returns a number in 32-bit words, the lowest first, padded with zeros.
func (a *Attr) Words() []uint32 {
	words := []uint32{uint32(a.bits)}
	if a.typ.Width() > 32 {
		words = append(words, uint32(a.bits>>32))
	}
	for rest := a.highWords; rest != ""; rest = rest[4:] {
		words = append(words, binary.LittleEndian.Uint32([]byte(rest[:4])))
	}
	for len(words)*32 < a.typ.Width() {
		words = append(words, 0)
	}
	return words
}

// Text returns a string, the name of a symbol, or what the kind says.
func (a *Attr) Text() string { return a.orAbsent().text }

// EnumKind returns which enumeration an [AttrEnum] belongs to.
func (a *Attr) EnumKind() spec.Kind {
	if a.Kind() != AttrEnum {
		return spec.KindNone
	}
	return spec.Kind(a.variant)
}

// Enum returns the value of an [AttrEnum].
func (a *Attr) Enum() uint32 { return uint32(a.Bits()) }

// Elems returns the elements of an array. The slice must not be changed.
func (a *Attr) Elems() []*Attr {
	if a.NumberType() != nil {
		return a.unpackNumbers()
	}
	return a.orAbsent().elems
}

// Entries returns those of a dictionary or a record. The slice must not be changed.
func (a *Attr) Entries() []NamedAttr { return a.orAbsent().entries }

// Get returns an entry of a dictionary or a record, or nil.
func (a *Attr) Get(name string) *Attr {
	for _, entry := range a.Entries() {
		if entry.Name == name {
			return entry.Value
		}
	}
	return nil
}

// Symbols yields the symbols that a and its parts refer to, leaving out those in types.
func (a *Attr) Symbols() iter.Seq[string] {
	return func(yield func(string) bool) { a.symbols(yield) }
}

func (a *Attr) symbols(yield func(string) bool) bool {
	if a == nil || !a.hasSymbols {
		return true
	}
	if a.kind == AttrSymbol {
		return yield(a.text)
	}
	for _, elem := range a.elems {
		if !elem.symbols(yield) {
			return false
		}
	}
	for _, entry := range a.entries {
		if !entry.Value.symbols(yield) {
			return false
		}
	}
	return true
}
