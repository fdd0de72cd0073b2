package ere

import (
	"index/suffixarray"
	"slices"
	"strings"
)

// Searches that keep going over the same text, as a long CHECK-DAG group does,
// would take quadratic time. Once they have cost as much as building an index
// of the text, they use one. Effort is counted in bytes scanned for a literal.
const (
	effortPerTry         = 20
	effortPerIndexedByte = 150
)

// A Text is something to search, from one goroutine at a time.
type Text struct {
	text       string
	folded     string // where literals are looked for
	ignoreCase bool

	effort int64
	index  *suffixarray.Index
	places map[string][]int // of literals, sorted

	search, exact search // kept for their buffers
}

// NewText prepares text for searching. Case is ignored in ASCII only.
func NewText(text string, ignoreCase bool) *Text {
	t := &Text{text: text, ignoreCase: ignoreCase}
	t.folded = t.fold(text)
	return t
}

func (t *Text) fold(s string) string {
	if !t.ignoreCase {
		return s
	}
	lower := []byte(s)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	return string(lower)
}

// A Span is a range of offsets in a [Text].
type Span struct{ Start, End int }

// Find returns the leftmost-longest match of pattern within a span, whose ends
// count as ends of lines. The groups are valid until the next call.
func (t *Text) Find(pattern Pattern, within Span) (match Span, groups []Span, ok bool) {
	if t.index == nil && t.effort > effortPerIndexedByte*int64(len(t.text)) {
		t.index, t.places = suffixarray.New([]byte(t.folded)), map[string][]int{}
	}
	if slices.ContainsFunc(pattern, Piece.refersBack) {
		return t.findWithBackrefs(pattern, within)
	}
	if match, ok = t.scan(pattern, within, within.Start); ok {
		groups = t.search.best
	}
	return match, groups, ok
}

// scan finds the first match that starts at or after from.
func (t *Text) scan(pattern Pattern, within Span, from int) (Span, bool) {
	s := &t.search
	s.reset(t, pattern, within)
	clue := t.bestClue(s.pieces)
	oneLine := !slices.ContainsFunc(s.pieces[:max(clue, 0)], mayHoldNewline)
	for start := from; start <= within.End; {
		last := within.End
		if clue >= 0 {
			// No match starts after the last place of its clue.
			if last = t.next(s.pieces[clue].literal, Span{start, within.End}); last < 0 {
				break
			}
			if clue == 0 {
				start = last
			} else if oneLine {
				start += strings.LastIndexByte(t.text[start:last], '\n') + 1
			}
		}
		for ; start <= last; start++ {
			t.effort += effortPerTry
			if s.try(0, start, 0); s.end >= 0 {
				return Span{start, s.end}, true
			}
		}
	}
	return Span{}, false
}

func mayHoldNewline(p Piece) bool {
	return p.kind == machinePiece && p.machine.hasNewline || strings.Contains(p.literal, "\n")
}

// bestClue picks the literal to look for first: the rarest where that is
// known, else the longest. It returns -1 if there is none.
func (t *Text) bestClue(pieces []Piece) int {
	best, bestScore := -1, 0
	for i, piece := range pieces {
		if piece.kind != literalPiece {
			continue
		}
		score := len(piece.literal)
		if t.index != nil {
			score = -len(t.placesOf(piece.literal))
		}
		if best < 0 || score > bestScore {
			best, bestScore = i, score
		}
	}
	return best
}

func (t *Text) placesOf(literal string) []int {
	places, ok := t.places[literal]
	if !ok {
		places = t.index.Lookup([]byte(literal), -1)
		slices.Sort(places)
		t.places[literal] = places
	}
	return places
}

// next returns the first place of literal within a span, or -1.
func (t *Text) next(literal string, within Span) int {
	if t.index != nil {
		places := t.placesOf(literal)
		if i, _ := slices.BinarySearch(places, within.Start); i < len(places) && places[i]+len(literal) <= within.End {
			return places[i]
		}
		return -1
	}
	i := strings.Index(t.folded[within.Start:within.End], literal)
	if i < 0 {
		t.effort += int64(within.End - within.Start)
		return -1
	}
	t.effort += int64(i)
	return within.Start + i
}
