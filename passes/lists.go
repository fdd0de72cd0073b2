package passes

import "slices"

// union returns the elements of lists, each once, in the order in which they first occur.
func union[T comparable](lists ...[]T) []T {
	seen := map[T]bool{}
	return slices.DeleteFunc(slices.Concat(lists...), func(element T) bool {
		repeated := seen[element]
		seen[element] = true
		return repeated
	})
}

// pop removes the last element of a stack, and returns it.
func pop[T any](stack *[]T) T {
	last := len(*stack) - 1
	top := (*stack)[last]
	*stack = (*stack)[:last]
	return top
}

// onlyKept returns the elements of list at which keep is true.
func onlyKept[T any](list []T, keep []bool) []T {
	var kept []T
	for i, element := range list {
		if i < len(keep) && keep[i] {
			kept = append(kept, element)
		}
	}
	return kept
}
