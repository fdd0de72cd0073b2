// Package suggest finds the name that a misspelled one was meant to be.
package suggest

import (
	"iter"
	"strings"
)

// longest bounds the work: no known name comes near it.
const longest = 100

// Hint returns "; did you mean 'name'?" for the candidate nearest to word, to end a
// message with, or "" if none is near. Of equally near ones it takes the first.
func Hint(word string, candidates iter.Seq[string]) string {
	if len(word) > longest {
		return ""
	}
	folded := strings.ToLower(word)
	best, least := "", min(len(word)/3, 3)+1
	for candidate := range candidates {
		if candidate == word || max(len(word)-len(candidate), len(candidate)-len(word)) >= least {
			continue
		}
		if edits := distance(folded, strings.ToLower(candidate)); edits < least {
			best, least = candidate, edits
		}
	}
	if best == "" {
		return ""
	}
	return "; did you mean '" + best + "'?"
}

// distance counts the insertions, deletions, changes and swaps that turn a into b.
func distance(a, b string) int {
	older, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, previous, row = previous, row, older
		row[0] = i + 1
		for j := range len(b) {
			change := previous[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, row[j]+1, previous[j+1]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
