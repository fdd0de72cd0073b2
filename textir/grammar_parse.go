package textir

import (
	"errors"
	"reflect"

	"github.com/alecthomas/participle/v2"
	tokens "github.com/alecthomas/participle/v2/lexer"
)

// parse reads the phrase that comes next, and returns what lower makes of its tree.
func parse[N, V any](p *phrases, parser *participle.Parser[N], lower func(*N) V) V {
	_, isHeader := any(parser).(*participle.Parser[headerNode])
	source := feed{phrases: p, isHeader: isHeader, due: true, open: p.spare.take()}
	outer, entangled := p.fault, p.entangled
	phrase := source.appendAll(p.spare.take())
	p.fault = syntaxFault{}

	// The tree is out of the map while it is lowered, since that may parse again.
	pattern := patternKey{reflect.TypeFor[N](), patternOf(phrase)}
	reused := p.patterns[pattern]
	delete(p.patterns, pattern)
	if reused == nil {
		reused, p.fault = newTree(p, parser, phrase)
	} else {
		reused.refill(phrase)
	}
	p.spare = append(p.spare, phrase, source.open)
	p.fault.suspect = p.fault.found || source.cutShort
	value := lower(reused.root.(*N))
	p.require(!p.fault.found, "unexpected token")
	if pattern.tokens != "" {
		p.patterns[pattern] = reused
	}
	p.fault, p.entangled = outer, entangled
	p.Seek(source.end)
	return value
}

// newTree has participle parse a phrase or, if that will do, its abridgement.
func newTree[N any](p *phrases, parser *participle.Parser[N], phrase []token) (*tree, syntaxFault) {
	a := abridge(phrase)
	if _, isLocation := any(parser).(*participle.Parser[enclosedNode]); a == nil || isLocation { // whose lists have other items
		return parseTree(parser, phrase)
	}
	pattern := patternKey{reflect.TypeFor[N](), patternOf(a.kept)}
	short := p.patterns[pattern]
	if short == nil {
		var fault syntaxFault
		if short, fault = parseTree(parser, a.kept); fault.found {
			return parseTree(parser, phrase)
		}
		if pattern.tokens != "" {
			p.patterns[pattern] = short
		}
	}
	if whole := a.expand(short); whole != nil {
		return whole, syntaxFault{}
	}
	return parseTree(parser, phrase)
}

func parseTree[N any](parser *participle.Parser[N], phrase []token) (*tree, syntaxFault) {
	source := replay(phrase)
	buffered, _ := tokens.Upgrade(&source) // a replay has no errors
	root, err := parser.ParseFromLexer(buffered)
	if unexpected, ok := errors.AsType[*participle.UnexpectedTokenError](err); ok {
		return &tree{root: root}, syntaxFault{found: true, offset: unexpected.Unexpected.Pos.Offset}
	}
	return &tree{root: root}, syntaxFault{}
}

// spareTokens is room to reuse. There are several, since a feed may parse too.
type spareTokens [][]token

func (s *spareTokens) take() (room []token) {
	if last := len(*s) - 1; last >= 0 {
		room, *s = (*s)[last][:0], (*s)[:last]
	}
	return room
}

// A replay is a participle lexer for tokens that end with an EOF.
type replay []token

func (r *replay) Next() (token, error) {
	next := (*r)[0]
	*r = (*r)[1:]
	return next, nil
}

// A syntaxFault is where the grammar could not go on in the phrase that is being lowered.
type syntaxFault struct {
	found      bool
	offset     int
	suspect    bool // the brackets may not balance
	balancedTo int  // but do up to this offset
}

// require fails, unless the tree has a piece, at the place where the grammar did not find it.
func (p *phrases) require(present bool, message string) {
	if !present {
		p.failBefore(p.fault.offset, "%s", message)
	}
}

// offsetOf returns where a token is, or would be if the grammar had found it.
func (p *phrases) offsetOf(t token) int {
	if t.Type == 0 {
		return p.fault.offset
	}
	return t.Pos.Offset
}

// A patternKey is all that the grammar sees of a phrase. Thousands of distinct phrases have a
// few patterns, so participle's tree for the first of each serves the others too.
type patternKey struct {
	production reflect.Type
	tokens     string
}

// patternOf returns "" for a phrase so long that its pattern is unlikely to come again.
func patternOf(phrase []token) string {
	const longest = 128
	if len(phrase) > longest {
		return ""
	}
	pattern := make([]byte, 0, 2*longest)
	for _, t := range phrase {
		pattern = append(append(pattern, byte(t.Type)), seenText(t)...)
	}
	return string(pattern)
}

// seenText returns the text of a token if the grammar can tell it from others of its type.
func seenText(t token) string {
	if t.Type == markToken || isKeyword(t.Value) {
		return t.Value
	}
	return ""
}

// A tree is a parsed phrase, with the places in it that came from a token.
// The Line of a position is the number of its token, from 1.
type tree struct {
	root      any
	tokens    []*token
	positions []*tokens.Position
}

// refill puts the tokens of another phrase of the same pattern in the tree.
func (t *tree) refill(phrase []token) {
	if t.tokens == nil && t.positions == nil {
		t.findPlaces(reflect.ValueOf(t.root))
	}
	for _, place := range t.tokens {
		*place = phrase[place.Pos.Line-1]
	}
	for _, place := range t.positions {
		*place = phrase[place.Line-1].Pos
	}
}

func (t *tree) findPlaces(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		t.findPlaces(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			t.findPlaces(v.Index(i))
		}
	case reflect.Struct:
		switch v.Type() {
		case tokenType:
			if place := v.Addr().Interface().(*token); place.Type != 0 {
				t.tokens = append(t.tokens, place)
			}
		case positionType:
			t.positions = append(t.positions, v.Addr().Interface().(*tokens.Position))
		default:
			for i := range v.NumField() {
				t.findPlaces(v.Field(i))
			}
		}
	}
}

var tokenType, positionType = reflect.TypeFor[token](), reflect.TypeFor[tokens.Position]()
