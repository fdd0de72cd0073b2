package phrase

import (
	"strings"

	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/textir/internal/nametable"
)

// How long a spelling may be to be remembered: of a whole phrase, and of one inside another,
// whose text is looked at again for every level around it.
const (
	phraseReach = 1 << 16
	nestedReach = 1 << 10
)

// skim guesses the spelling of the phrase at start, by counting one kind of bracket within
// reach. A string or a comment can mislead it, but that only makes a look-up miss: a spelling
// that is in a cache was a whole phrase, and says itself where it ends.
func skim(text string, start, reach int) string {
	near := text[start:min(start+reach, len(text))]
	end := skimUnit(near, 0)
	if end > 0 && near[0] == '(' {
		if rest := lexer.New(text, start+end); rest.AcceptText("->") {
			end = skimUnit(near, rest.Offset()-start)
		}
	}
	if end >= reach {
		return ""
	}
	return near[:end]
}

// skimUnit returns the end of a name and the brackets after it, or 0 if text does not hold it.
func skimUnit(text string, start int) int {
	i := start
	if i < len(text) && (text[i] == '!' || text[i] == '#') {
		i++
	}
	for i < len(text) && lexer.InName(text[i]) {
		i++
	}
	switch {
	case i > len(text):
		return 0
	case i == len(text):
		return i
	case text[i] == '<':
		return skimBrackets(text, i, "<", '>')
	case text[i] == '(' && i == start:
		return skimBrackets(text, i, "(", ')')
	case text[i] == '[' && i == start:
		return skimBrackets(text, i, "[", ']')
	case text[i] == '{' && i == start:
		return skimBrackets(text, i, "{", '}')
	}
	return i
}

func skimBrackets(text string, i int, opener string, closer byte) int {
	for depth := 0; ; {
		length := strings.IndexByte(text[i:], closer)
		if length < 0 {
			return 0
		}
		depth += strings.Count(text[i:i+length], opener) - 1
		if i += length + 1; depth <= 0 {
			return i
		}
	}
}

// A cache gives what a spelling stands for. Each goroutine has its own: waiting for another costs more than parsing again.
type cache[V any] struct{ values nametable.Table[V] }

// get returns the zero value for a spelling that is not known.
func (c *cache[V]) get(spelling string) (value V) {
	if known := c.values.Find(nametable.KeyOf(spelling), 0); known != nil {
		return *known
	}
	return value
}

func (c *cache[V]) put(spelling string, value V) {
	if key := nametable.KeyOf(spelling); c.values.Find(key, 0) == nil {
		c.values.Add(key, value)
	}
}
