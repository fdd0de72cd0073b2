package ere

import (
	"slices"
	"strings"
)

const (
	// A machine's run is noted at its start and then once per stride, so that
	// another run that joins it soon stops. That keeps a search linear.
	visitStride = 32
	// Forgetting visits costs only time.
	maxVisits = 1 << 21
)

// A search tries the ways to split a match among its pieces, longest first.
type search struct {
	text, folded string
	within       Span
	pieces       []Piece
	reach        int // no match ends later
	lastBackref  int
	referenced   uint16 // a bit for each group that a number refers to
	followers    map[int]literalPlaces

	groups   []Span
	ends     []int // a stack of the ends left to try, for all pieces
	visited  map[visit]struct{}
	bindings int

	end  int // of the longest match so far, or -1
	best []Span
}

type visit struct {
	piece, pos int
	state      *state
	binding    int
}

func (s *search) reset(t *Text, pattern Pattern, within Span) {
	s.text, s.folded, s.within = t.text, t.folded, within
	s.pieces, s.groups, s.lastBackref, s.end = s.pieces[:0], s.groups[:0], -1, -1
	s.reach, s.referenced = within.End, 0
	if s.visited == nil || len(s.visited) > 8 {
		s.visited = map[visit]struct{}{} // Clearing a map costs its largest size.
	}
	clear(s.visited)
	for i := 0; i < len(pattern); {
		piece, run := pattern[i], 1
		switch piece.kind {
		case literalPiece:
			for i+run < len(pattern) && pattern[i+run].kind == literalPiece {
				run++
			}
			if run > 1 {
				piece.literal = pattern[i : i+run].Literals()
			}
			piece.literal = t.fold(piece.literal)
		case openPiece:
			s.groups = append(s.groups, Span{})
		case numberedPiece:
			s.groups = append(s.groups, slices.Repeat([]Span{{End: -1}}, piece.group)...)
			s.lastBackref, s.referenced = len(s.pieces), s.referenced|piece.machine.referenced
		case backrefPiece:
			s.lastBackref = len(s.pieces)
		}
		if i += run; piece.kind != literalPiece || piece.literal != "" {
			s.pieces = append(s.pieces, piece)
		}
	}
}

// try matches the pieces from i on at pos. While a back-reference lies ahead,
// the outcome depends on the groups, for whose values binding stands.
func (s *search) try(i, pos, binding int) {
	for ; i < len(s.pieces); i++ {
		switch piece := &s.pieces[i]; piece.kind {
		case literalPiece:
			if !strings.HasPrefix(s.folded[pos:s.within.End], piece.literal) {
				return
			}
			pos += len(piece.literal)
		case backrefPiece:
			group := s.groups[piece.group]
			if !strings.HasPrefix(s.text[pos:s.within.End], s.text[group.Start:group.End]) {
				return
			}
			pos += group.End - group.Start
		case openPiece:
			s.groups[piece.group] = Span{pos, -1}
			s.bindings++
			binding = s.bindings
		case closePiece:
			if s.groups[piece.group].End = pos; !s.mayRecur(i) {
				return
			}
			s.bindings++
			binding = s.bindings
		case numberedPiece:
			s.walk(i, pos)
			return
		case machinePiece:
			if i > s.lastBackref {
				binding = 0
			}
			base := len(s.ends)
			s.run(i, pos, binding)
			next, hasNext := s.byteAfter(i)
			for n := len(s.ends) - 1; n >= base && s.end < s.reach; n-- {
				if end := s.ends[n]; !hasNext || end < len(s.folded) && s.folded[end] == next {
					s.try(i+1, end, binding)
				}
			}
			s.ends = s.ends[:base]
			return
		}
	}
	if pos > s.end {
		s.end, s.best = pos, append(s.best[:0], s.groups...)
	}
}

// byteAfter returns the byte that must follow piece i, if a literal says so.
func (s *search) byteAfter(i int) (byte, bool) {
	for _, piece := range s.pieces[i+1:] {
		if piece.kind == literalPiece {
			return piece.literal[0], true
		} else if piece.kind != closePiece {
			break
		}
	}
	return 0, false
}

// run pushes the offsets at which the machine of piece i, begun at start,
// accepts. It may leave out those that an earlier run has pushed.
func (s *search) run(i, start, binding int) {
	m := s.pieces[i].machine
	state := m.start()
	// Just after a group's mark the binding is new, so no other run can join this one.
	alone := binding != 0 && (s.pieces[i-1].kind == openPiece || s.pieces[i-1].kind == closePiece)
	for pos := start; len(state.steps) > 0; pos++ {
		if !alone && (pos == start && i > 1 || pos > start && pos%visitStride == 0) {
			if !s.firstVisit(visit{i, pos, state, binding}) {
				return
			}
		}
		if m.hasBoundary {
			state = m.cross(state, s.boundaryAt(pos))
		}
		if state.accepts {
			s.ends = append(s.ends, pos)
		}
		if pos >= s.reach {
			return
		}
		if next := state.onByte[s.text[pos]]; next != nil {
			state = next
		} else {
			state = m.read(state, s.text[pos])
		}
	}
}

func (s *search) firstVisit(v visit) bool {
	if len(s.visited) == maxVisits {
		clear(s.visited)
	}
	before := len(s.visited)
	s.visited[v] = struct{}{}
	return len(s.visited) > before
}

func (s *search) boundaryAt(pos int) boundary {
	before, after := byte('\n'), byte('\n')
	if pos > s.within.Start {
		before = s.text[pos-1]
	}
	if pos < s.within.End {
		after = s.text[pos]
	}
	var edge boundary
	if before == '\n' {
		edge |= lineStart
	}
	if after == '\n' {
		edge |= lineEnd
	}
	if isWord(after) && !isWord(before) {
		edge |= wordStart
	}
	if isWord(before) && !isWord(after) {
		edge |= wordEnd
	}
	return edge
}

func isWord(c byte) bool {
	return c == '_' || isDigit(c) || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}
