package ere

import "strings"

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
	lastBackref  int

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
			s.groups[piece.group].Start = pos
			s.bindings++
			binding = s.bindings
		case closePiece:
			s.groups[piece.group].End = pos
			s.bindings++
			binding = s.bindings
		case machinePiece:
			if i > s.lastBackref {
				binding = 0
			}
			base := len(s.ends)
			s.run(i, pos, binding)
			for n := len(s.ends) - 1; n >= base && s.end < s.within.End; n-- {
				s.try(i+1, s.ends[n], binding)
			}
			s.ends = s.ends[:base]
			return
		}
	}
	if pos > s.end {
		s.end, s.best = pos, append(s.best[:0], s.groups...)
	}
}

// run pushes the offsets at which the machine of piece i, begun at start,
// accepts. It may leave out those that an earlier run has pushed.
func (s *search) run(i, start, binding int) {
	m := s.pieces[i].machine
	state := m.start()
	for pos := start; len(state.steps) > 0; pos++ {
		if pos == start && i > 1 || pos > start && pos%visitStride == 0 {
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
		if pos == s.within.End {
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
