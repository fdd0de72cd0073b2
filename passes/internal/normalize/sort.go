package normalize

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"
)

// A sortKey is compared field by field.
type sortKey struct {
	isUsed  bool
	section section
	name    string
	rank    uint64
}

func (a sortKey) compare(b sortKey) int {
	switch {
	case a.isUsed && !b.isUsed:
		return 1
	case b.isUsed && !a.isUsed:
		return -1
	}
	return cmp.Or(cmp.Compare(a.section, b.section), strings.Compare(a.name, b.name), cmp.Compare(a.rank, b.rank))
}

// sortByKey is stable, and asks for each key once.
func sortByKey[T any](list []T, keyOf func(T) sortKey) {
	type keyed struct {
		key   sortKey
		index int
		item  T
	}
	sorted := make([]keyed, len(list))
	for i, item := range list {
		sorted[i] = keyed{keyOf(item), i, item}
	}
	slices.SortFunc(sorted, func(a, b keyed) int { return cmp.Or(a.key.compare(b.key), cmp.Compare(a.index, b.index)) })
	for i := range sorted {
		list[i] = sorted[i].item
	}
}

// orderedText returns a text that sorts as the numbers do.
func orderedText(numbers ...uint64) string {
	var text []byte
	for _, number := range numbers {
		text = binary.BigEndian.AppendUint64(text, number)
	}
	return string(text)
}
