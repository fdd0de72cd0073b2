package spec

import (
	"slices"
	"strings"
)

// nameIndex maps names to positions in a table. It is sorted by name.
type nameIndex []nameEntry

type nameEntry struct {
	name     string
	position uint16
}

// findByName returns the row of table that index gives for name, or nil.
func findByName[T any](table []T, index nameIndex, name string) *T {
	i, ok := slices.BinarySearchFunc(index, name, func(e nameEntry, name string) int {
		return strings.Compare(e.name, name)
	})
	if !ok {
		return nil
	}
	return &table[index[i].position]
}
