package grammar

import (
	"reflect"

	tokens "github.com/alecthomas/participle/v2/lexer"

	"github.com/spvir/spvir/textir/internal/scan"
)

// A patternKey is all that the grammar sees of a phrase. Thousands of distinct phrases have a
// few patterns, so participle's tree for the first of each serves the others too.
type patternKey struct {
	production reflect.Type
	tokens     string
}

const longestPattern = 128 // tokens

// patternOf returns "" for a phrase so long that its pattern is unlikely to come again.
func patternOf(phrase []scan.Token) string {
	if len(phrase) > longestPattern {
		return ""
	}
	pattern := make([]byte, 0, 2*longestPattern)
	for _, t := range phrase {
		pattern = append(append(pattern, byte(t.Type)), seenText(t)...)
	}
	return string(pattern)
}

// seenText returns the text of a token if the grammar can tell it from others of its type.
func seenText(t scan.Token) string {
	if t.Type == scan.Mark || isKeyword(t.Value) {
		return t.Value
	}
	return ""
}

// A tree is a parsed phrase, with the places in it that came from a token.
// The Line of a position is the number of its token, from 1.
type tree struct {
	root      any
	tokens    []*scan.Token
	positions []*tokens.Position
}

// refill puts the tokens of another phrase of the same pattern in the tree.
func (t *tree) refill(phrase []scan.Token) {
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
			if place := v.Addr().Interface().(*scan.Token); place.Type != 0 {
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

var tokenType, positionType = reflect.TypeFor[scan.Token](), reflect.TypeFor[tokens.Position]()
