package ir

import (
	"cmp"
	"math"
	"strconv"

	"github.com/spvir/spvir/internal/base/private"
)

// A Speller writes types and attributes as MLIR text. It is for one goroutine and one context.
type Speller struct {
	// TypeAlias, if set, returns the text that stands for a type, or "" to spell it out.
	TypeAlias func(*Type) string
	// LocationAlias does the same for a location.
	LocationAlias func(*Attr) string

	//lint:ignore U1000 private.Of reaches it through an interface
	privateStyle
	types     []string // by Type.ID
	scratch   []byte
	enclosing map[*Type]bool // the identified structs that are being written
}

type privateStyle = private.Fields[style]

// A style is what the printer asks of a Speller beyond aliases.
type style struct {
	// Limit, if not 0, cuts a spelling short soon after the buffer has passed that length.
	Limit int
	// ElideFrom, if not 0, is the number of elements from which a dense literal's values are left out.
	ElideFrom int
	// HexFrom, if not 0, is the number from which they are written as bytes, in place of MLIR's 101.
	HexFrom int
	// ShortFloats gives a float the fewest digits that read back exactly, in place of MLIR's.
	ShortFloats bool
	// Renamed holds the symbols that attributes call by another name.
	Renamed map[string]string
}

// A pen writes one spelling. It gives up soon after it has passed stop.
type pen struct {
	*Speller
	text []byte
	stop int
}

func (s *Speller) style() *style { return private.Of(s) }

func (s *Speller) pen(dst []byte) pen {
	return pen{Speller: s, text: dst, stop: cmp.Or(s.style().Limit, math.MaxInt)}
}

func (w *pen) full() bool       { return len(w.text) > w.stop }
func (w *pen) put(text string)  { w.text = append(w.text, text...) }
func (w *pen) number(n int64)   { w.text = strconv.AppendInt(w.text, n, 10) }
func (w *pen) natural(n uint64) { w.text = strconv.AppendUint(w.text, n, 10) }

// list writes count items between open and end, with commas.
func (w *pen) list(open string, count int, end string, item func(i int)) {
	w.put(open)
	for i := 0; i < count && !w.full(); i++ {
		if i > 0 {
			w.put(", ")
		}
		item(i)
	}
	w.put(end)
}

// AppendType appends t or its alias. It remembers the result, so aliases must not change afterwards.
func (s *Speller) AppendType(dst []byte, t *Type) []byte {
	if t == nil {
		return append(dst, missingType...)
	}
	if t.ID() >= len(s.types) {
		s.types = append(s.types, make([]string, max(t.ID()+1-len(s.types), len(s.types)))...)
	}
	if known := s.types[t.id]; known != "" {
		return append(dst, known...)
	}
	w := s.pen(dst)
	w.typ(t)
	s.types[t.id] = string(w.text[len(dst):])
	return w.text
}

// AppendDefinition appends t spelled out, with aliases only for its parts.
func (s *Speller) AppendDefinition(dst []byte, t *Type) []byte {
	w := s.pen(dst)
	w.definition(t)
	return w.text
}

// AppendReference appends an identified struct without its body: !spirv.struct<Node>.
func (s *Speller) AppendReference(dst []byte, t *Type) []byte {
	w := s.pen(dst)
	w.reference(t)
	return w.text
}

// IsLonger reports whether the definition of t passes length. It spells no more than that.
func (s *Speller) IsLonger(t *Type, length int) bool {
	w := pen{Speller: s, text: s.scratch[:0], stop: length}
	w.definition(t)
	s.scratch = w.text
	return w.full()
}

// AppendAttr appends a with its type: 4 : i32.
func (s *Speller) AppendAttr(dst []byte, a *Attr) []byte {
	w := s.pen(dst)
	w.attr(a)
	return w.text
}

// AppendValue appends a without its type, or an enum without its kind: 4, <Device>.
func (s *Speller) AppendValue(dst []byte, a *Attr) []byte {
	w := s.pen(dst)
	w.value(a)
	return w.text
}

// AppendDict appends entries as a dictionary, in their order.
func (s *Speller) AppendDict(dst []byte, entries []NamedAttr) []byte {
	w := s.pen(dst)
	w.dict(entries)
	return w.text
}

// AppendLocation appends loc(...) spelled out, with aliases only for its parts.
func (s *Speller) AppendLocation(dst []byte, location *Attr) []byte {
	w := s.pen(append(dst, "loc("...))
	w.locationBody(location)
	return append(w.text, ')')
}

// messageSpelling bounds what String returns.
const messageSpelling = 600

// String returns the spelling of t for a message, cut short if it is very long.
func (t *Type) String() string { return abridged(func(w *pen) { w.typ(t) }) }

// String returns the spelling of a for a message, cut short if it is very long.
func (a *Attr) String() string { return abridged(func(w *pen) { w.attr(a) }) }

func abridged(write func(*pen)) string {
	w := pen{Speller: &Speller{}, stop: messageSpelling}
	if write(&w); w.full() {
		return string(w.text[:w.stop]) + "..."
	}
	return string(w.text)
}
