package flow

import (
	"slices"

	"github.com/spvir/spvir/internal/stream"
)

func (s *structure) markCases(header int32) bool {
	for _, to := range s.branches.Edges(header) {
		if s.tree.Parent(to) != header {
			return s.fail(s.block(header).Terminator(), "the case %v can be reached without passing its switch", s.block(to))
		}
		s.places[to].isCase = to != s.places[header].merge
	}
	return true
}

func (s *structure) fallThrough(in *stream.Inst, from, to int32) bool {
	if other := s.places[from].fallsTo; other != 0 && other != to {
		return s.fail(in, "the case %v falls through to both %v and %v", s.block(from), s.block(other), s.block(to))
	}
	if other := s.places[to].fallsFrom; other != 0 && other != from {
		return s.fail(in, "both %v and %v fall through to the case %v", s.block(other), s.block(from), s.block(to))
	}
	s.places[from].fallsTo, s.places[to].fallsFrom = to, from
	return true
}

// checkCases checks that a case falls through only to the next in the list. The default, unless it is listed too, has no place there.
func (s *structure) checkCases() bool {
	for _, each := range s.constructs {
		if each.kind != switching {
			continue
		}
		in := s.block(each.first).Terminator()
		cases, fallback := labels(s.c, in)[1:], s.number(in.ID(1))
		listed := slices.ContainsFunc(cases, func(at uint32) bool { return in.Args[at] == in.Args[1] })
		for i, at := range cases {
			n, next := s.number(in.ID(int(at))), int32(0)
			if i+1 < len(cases) {
				next = s.number(in.ID(int(cases[i+1])))
			}
			to := s.places[n].fallsTo
			if to == fallback && !listed {
				to = s.places[fallback].fallsTo
			}
			if n != s.places[each.first].merge && to != 0 && next != n && next != to {
				return s.fail(in, "the case %v falls through to %v, so it must be listed right before it", s.block(n), s.block(to))
			}
		}
	}
	return true
}
