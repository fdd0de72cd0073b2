package ir

import (
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// An attrTable holds each attribute once. Unlike a map it keeps no second copy of a key,
// and lets the hash be computed before the context's lock is taken.
type attrTable struct {
	slots []attrSlot // open addressing, at most half full
	all   []*Attr    // by id

	attrs   chunk[Attr]
	elems   chunk[*Attr]
	entries chunk[NamedAttr]
}

type attrSlot struct {
	hash   uint32
	number uint32 // one more than the id; 0 in a free slot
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
	if 2*len(t.all) >= len(t.slots) {
		t.grow()
	}
	mask := uint32(len(t.slots) - 1)
	i := hash & mask
	for ; t.slots[i].number != 0; i = (i + 1) & mask {
		if t.slots[i].hash != hash {
			continue
		}
		if a = t.all[t.slots[i].number-1]; a.attrKey == *key && slices.Equal(a.elems, elems) && slices.Equal(a.entries, entries) {
			return a, false
		}
	}
	a = &t.attrs.take(1)[0]
	a.attrKey, a.id, a.elems, a.entries = *key, uint32(len(t.all)), t.elems.clone(elems), t.entries.clone(entries)
	a.hasSymbols = key.kind == AttrSymbol || slices.ContainsFunc(elems, func(elem *Attr) bool { return elem.hasSymbols }) ||
		slices.ContainsFunc(entries, func(entry NamedAttr) bool { return entry.Value.hasSymbols })
	t.all = append(t.all, a)
	t.slots[i] = attrSlot{hash, uint32(len(t.all))}
	return a, true
}

func (t *attrTable) grow() {
	old := t.slots
	t.slots = make([]attrSlot, max(2*len(old), 64))
	t.all = slices.Grow(t.all, len(t.slots)/2-len(t.all))
	mask := uint32(len(t.slots) - 1)
	for _, slot := range old {
		if slot.number == 0 {
			continue
		}
		i := slot.hash & mask
		for t.slots[i].number != 0 {
			i = (i + 1) & mask
		}
		t.slots[i] = slot
	}
}
