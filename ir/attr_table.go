package ir

import (
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/spvir/spvir/internal/base/intern"
)

// An attrTable holds each attribute once, by id.
type attrTable struct {
	intern.Table[Attr]

	attrs   chunk[Attr]
	elems   chunk[*Attr]
	entries chunk[NamedAttr]
}

var (
	textSeed   = maphash.MakeSeed()
	numberSeed = rand.Uint64()
)

// An attrHash sums up the identity of an attribute.
type attrHash uint64

func (h attrHash) number(n uint64) attrHash {
	const golden = 0x9E3779B97F4A7C15
	high, low := bits.Mul64(uint64(h)^n^numberSeed, golden)
	return attrHash(high ^ low)
}

func (h attrHash) text(s string) attrHash {
	if s == "" {
		return h
	}
	return h.number(maphash.String(textSeed, s))
}

func hashAttr(key *attrKey, elems []*Attr, entries []NamedAttr) uint32 {
	form := uint64(key.kind) | uint64(key.variant)<<8
	if key.typ != nil {
		form |= uint64(key.typ.id) << 16
	}
	h := attrHash(0).number(form).number(key.bits).text(key.text).text(key.highWords)
	for _, elem := range elems {
		h = h.number(uint64(elem.id))
	}
	for _, entry := range entries {
		h = h.text(entry.Name).number(uint64(entry.Value.id))
	}
	return uint32(h.number(0))
}

// intern returns the attribute with a key and parts, copying the slices if it is new.
func (t *attrTable) intern(hash uint32, key *attrKey, elems []*Attr, entries []NamedAttr) (a *Attr, isNew bool) {
	a = t.Find(hash, func(a *Attr) bool {
		return a.attrKey == *key && slices.Equal(a.elems, elems) && slices.Equal(a.entries, entries)
	})
	if a != nil {
		return a, false
	}
	a = &t.attrs.take(1)[0]
	a.attrKey, a.id, a.elems, a.entries = *key, uint32(len(t.All)), t.elems.clone(elems), t.entries.clone(entries)
	a.hasSymbols = key.kind == AttrSymbol || slices.ContainsFunc(elems, func(elem *Attr) bool { return elem.hasSymbols }) ||
		slices.ContainsFunc(entries, func(entry NamedAttr) bool { return entry.Value.hasSymbols })
	t.Add(hash, a)
	return a, true
}
