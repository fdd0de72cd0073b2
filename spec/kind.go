package spec

import (
	"iter"
	"slices"
)

// Kind is the kind of an operand.
type Kind uint8

// Category says how operands of a kind are encoded.
type Category uint8

// The categories. Only KindNone has CategoryNone.
const (
	CategoryNone Category = iota
	CategoryID
	CategoryLiteral
	CategoryPair
	CategoryValueEnum
	CategoryBitEnum
)

// Enumerant is a named value of a value enum, or a named bit of a bit enum.
type Enumerant struct {
	Name         string // MLIR 22's where it knows the value, else the grammar's
	Value        uint32
	Aliases      []string
	Parameters   []Operand
	Availability Availability // the grammar's
	InMLIR       bool         // MLIR 22 knows this value
	// MLIR is MLIR 22's availability, or nil if that is the grammar's with
	// V1_0 in place of a MinVersion of VersionNone.
	MLIR *Availability

	renamed bool // by MLIR, so the grammar's name is the first alias
}

// GrammarName returns the name that Khronos's grammar and assembly give the enumerant.
func (e *Enumerant) GrammarName() string {
	if e.renamed {
		return e.Aliases[0]
	}
	return e.Name
}

type kindInfo struct {
	name       string
	category   Category
	enumerants []Enumerant
	values     []uint32 // of enumerants, packed so that a search touches little memory
	names      nameIndex
	bits       []uint32 // of a bit enum, in printing order
	mask       uint32   // the union of bits
}

func (k Kind) info() *kindInfo {
	if int(k) >= len(kinds) {
		k = KindNone
	}
	return &kinds[k]
}

// Kinds yields every kind but KindNone.
func Kinds() iter.Seq[Kind] {
	return func(yield func(Kind) bool) {
		for k := 1; k < len(kinds); k++ {
			if !yield(Kind(k)) {
				return
			}
		}
	}
}

// String returns the grammar's name for the kind.
func (k Kind) String() string { return k.info().name }

// Category returns the kind's category.
func (k Kind) Category() Category { return k.info().category }

// Enumerants returns the kind's enumerants, sorted by value.
func (k Kind) Enumerants() []Enumerant { return k.info().enumerants }

// Lookup returns the enumerant with exactly that value, or nil.
func (k Kind) Lookup(value uint32) *Enumerant {
	info := k.info()
	if value < uint32(len(info.values)) && info.values[value] == value {
		return &info.enumerants[value]
	}
	if i, ok := slices.BinarySearch(info.values, value); ok {
		return &info.enumerants[i]
	}
	return nil
}

// Find returns the enumerant with that name or alias, or nil.
func (k Kind) Find(name string) *Enumerant {
	info := k.info()
	return findByName(info.enumerants, info.names, name)
}

// Known reports whether the value, or for a bit enum each of its bits, is in the grammar.
func (k Kind) Known(value uint32) bool {
	if info := k.info(); info.category == CategoryBitEnum {
		return value&^info.mask == 0
	}
	return k.Lookup(value) != nil
}
