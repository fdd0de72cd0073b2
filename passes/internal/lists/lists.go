// Package lists holds small helpers for slices.
package lists

import "slices"

// Union returns the elements of lists, each once, in the order in which they first occur.
func Union[T comparable](lists ...[]T) []T {
	seen := map[T]bool{}
	return slices.DeleteFunc(slices.Concat(lists...), func(element T) bool {
		repeated := seen[element]
		seen[element] = true
		return repeated
	})
}

// Pop removes the last element of a stack, and returns it.
func Pop[T any](stack *[]T) T {
	last := len(*stack) - 1
	top := (*stack)[last]
	*stack = (*stack)[:last]
	return top
}

// OnlyKept returns the elements of list at which keep is true.
func OnlyKept[T any](list []T, keep []bool) []T {
	var kept []T
	for i, element := range list {
		if i < len(keep) && keep[i] {
			kept = append(kept, element)
		}
	}
	return kept
}
