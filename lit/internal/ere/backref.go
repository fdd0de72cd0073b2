package ere

import (
	"slices"
	"strings"
)

// A back-reference makes a search try every split of a line from every start.
// So a relaxed pattern, which has none and takes linear time, goes first and
// says where a match can start and how far it can reach.
func (t *Text) findWithBackrefs(pattern Pattern, within Span) (Span, []Span, bool) {
	relaxed := pattern.relaxed()
	exact := &t.exact
	exact.reset(t, pattern, within)
	for from := within.Start; ; {
		candidate, ok := t.scan(relaxed, within, from)
		if !ok {
			return Span{}, nil, false
		}
		lineEnd := within.End
		if n := strings.IndexByte(t.text[candidate.Start:within.End], '\n'); n >= 0 {
			lineEnd = candidate.Start + n
		}
		// The later starts on this line are not worth a relaxed search each.
		laterReach := lineEnd
		if slices.ContainsFunc(relaxed, mayHoldNewline) {
			laterReach = within.End
		}
		for from = candidate.Start; from <= lineEnd; from++ {
			if from <= candidate.Start+1 {
				if exact.reach = laterReach; from == candidate.Start {
					exact.reach = candidate.End
				}
				clear(exact.followers)
			}
			if exact.try(0, from, 0); exact.end >= 0 {
				return Span{from, exact.end}, exact.best, true
			}
		}
	}
}

func (p Piece) refersBack() bool { return p.kind == backrefPiece || p.kind == numberedPiece }

// relaxed returns a pattern without back-references that matches all that p does.
func (p Pattern) relaxed() (relaxed Pattern) {
	groups := map[int]Span{} // of pieces in relaxed
	for _, piece := range p {
		switch piece.kind {
		case openPiece:
			groups[piece.group] = Span{Start: len(relaxed)}
		case closePiece:
			groups[piece.group] = Span{groups[piece.group].Start, len(relaxed)}
		case backrefPiece:
			again := relaxed[groups[piece.group].Start:groups[piece.group].End]
			if slices.ContainsFunc(again, func(p Piece) bool { return p.machine != nil && p.machine.hasBoundary }) {
				again = Pattern{{kind: machinePiece, machine: newMachine(&node{op: opBackref})}}
			}
			relaxed = append(relaxed, again...)
		case numberedPiece:
			relaxed = append(relaxed, Piece{kind: machinePiece, machine: piece.machine})
		default:
			relaxed = append(relaxed, piece)
		}
	}
	return relaxed
}

// mayRecur reports whether the group that piece i has just closed occurs again
// where a back-reference needs it. That spares trying the pieces between.
func (s *search) mayRecur(i int) bool {
	group := s.groups[s.pieces[i].group]
	text := s.text[group.Start:group.End]
	for j := i + 1; j <= s.lastBackref; j++ {
		if s.pieces[j].kind != backrefPiece || s.pieces[j].group != s.pieces[i].group {
			continue
		}
		if group.End+len(text) > s.reach {
			return false
		}
		if j+1 == len(s.pieces) || s.pieces[j+1].kind != literalPiece {
			return strings.Contains(s.text[group.End:s.reach], text)
		}
		return slices.ContainsFunc(s.placesAfter(j+1, group.Start), func(place int) bool {
			return place-len(text) >= group.End && strings.HasSuffix(s.text[:place], text)
		})
	}
	return true
}

// placesAfter returns the places within reach of the literal of piece i: at least those from start on.
func (s *search) placesAfter(i, start int) []int {
	known, ok := s.followers[i]
	if ok && known.from <= start {
		return known.places
	}
	known = literalPlaces{from: start}
	for pos := start; pos < s.reach; pos++ {
		n := strings.Index(s.folded[pos:s.reach], s.pieces[i].literal)
		if n < 0 {
			break
		}
		pos += n
		known.places = append(known.places, pos)
	}
	if s.followers == nil {
		s.followers = map[int]literalPlaces{}
	}
	s.followers[i] = known
	return known.places
}

type literalPlaces struct {
	from   int
	places []int
}

// numberedGroups is how many groups \1 to \9 can name.
const numberedGroups = 9

// A thread is a place in a machine and in the text, with the groups so far.
type thread struct {
	step, pos int
	groups    [numberedGroups]Span
}

// walk is try for a piece whose parentheses capture. It follows the machine's
// steps one path at a time, greediest first.
func (s *search) walk(i, pos int) {
	m := s.pieces[i].machine
	first := thread{step: m.entry, pos: pos}
	copy(first.groups[:], s.groups)
	seen := map[thread]bool{}
	for todo := []thread{first}; len(todo) > 0 && s.end < s.reach; {
		t := todo[len(todo)-1]
		if todo = todo[:len(todo)-1]; seen[t] {
			continue
		}
		if seen[t] = true; t.step == 0 {
			copy(s.groups, t.groups[:])
			s.bindings++
			s.try(i+1, t.pos, s.bindings)
			continue
		}
		step := m.steps[t.step]
		if !s.advance(&t, step) {
			continue
		}
		next := step.next
		if step.mark == refersToGroup {
			next = next[1:] // past the loop that stands in for the reference
		}
		for _, t.step = range slices.Backward(next) {
			todo = append(todo, t)
		}
	}
	copy(s.groups, first.groups[:])
}

// advance takes one step, if the text allows it.
func (s *search) advance(t *thread, step step) bool {
	switch {
	case step.bytes != nil:
		t.pos++
		return t.pos <= s.reach && step.bytes.has(s.text[t.pos-1])
	case step.mark == refersToGroup:
		group, start := t.groups[step.group], t.pos
		t.pos += group.End - group.Start
		return group.End >= group.Start && t.pos <= s.reach && s.text[start:t.pos] == s.text[group.Start:group.End]
	case step.mark != noMark && s.referenced&(1<<step.group) == 0:
		// Threads that differ only in a group that nothing reads are one.
	case step.mark == opensGroup:
		t.groups[step.group] = Span{t.pos, -1}
	case step.mark == closesGroup:
		t.groups[step.group].End = t.pos
	}
	return step.boundary&^s.boundaryAt(t.pos) == 0
}
