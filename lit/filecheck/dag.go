package filecheck

import (
	"slices"
	"sort"
	"strings"
)

// A dagGroup is the state of a run of -DAG directives, whose matches may come
// in any order but may not overlap.
type dagGroup struct {
	*matcher
	within span
	taken  []span // sorted
	// resume holds, by pattern, an offset before which all matches are taken.
	// It keeps a thousand directives of one shape from taking a million searches.
	resume map[string]int
}

// matchDAG returns the span from the first to the last match of the group.
func (m *matcher) matchDAG(directives []*directive, within span) (span, *failure) {
	g := dagGroup{matcher: m, within: within, resume: map[string]int{}}
	for _, d := range directives {
		if failed := g.take(d); failed != nil {
			return span{}, failed
		}
	}
	return span{Start: g.taken[0].Start, End: g.taken[len(g.taken)-1].End}, nil
}

// take claims the first match of d that overlaps no earlier one.
func (g *dagGroup) take(d *directive) *failure {
	rest := g.within
	key, resumable := "", false
	for {
		found, failed := g.require(d, rest)
		if failed != nil {
			if rest != g.within {
				failed.message += " (other -DAG directives took the earlier matches)"
			}
			return failed
		}
		if g.opts.allowDAGOverlap {
			g.cover(found)
			g.record(d, found, matched)
			return nil
		}
		i := sort.Search(len(g.taken), func(i int) bool { return found.Start < g.taken[i].End })
		if i == len(g.taken) || found.End <= g.taken[i].Start {
			g.taken = slices.Insert(g.taken, i, found)
			g.record(d, found, matched)
			return nil
		}
		g.record(d, found, discarded)
		if rest == g.within && !d.pattern.feedsItself() {
			pieces, _ := d.pattern.expand(g.vars) // as require just did
			key, resumable = pieces.Key(), true
		}
		rest.Start = g.taken[i].End
		// A match that sticks out of the taken one could meet another next time.
		if resumable = resumable && g.taken[i].Start <= found.Start; resumable {
			rest.Start = max(rest.Start, g.resume[key])
			g.resume[key] = rest.Start
		}
	}
}

// cover keeps one span around all matches, for a group in which they may overlap.
func (g *dagGroup) cover(found span) {
	if len(g.taken) > 0 {
		found = span{Start: min(found.Start, g.taken[0].Start), End: max(found.End, g.taken[0].End)}
	}
	g.taken = []span{found}
}

// feedsItself reports whether a match may change what the pattern looks for.
func (pat *pattern) feedsItself() bool {
	return slices.ContainsFunc(pat.holes, func(h hole) bool {
		return slices.ContainsFunc(pat.captures, func(c capture) bool { return c.name != "" && strings.Contains(h.spelling, c.name) })
	})
}
