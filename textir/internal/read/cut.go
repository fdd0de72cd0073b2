package read

import (
	"strings"
	"sync"

	"github.com/spvir/spvir/lexer"
)

// stretchText is about how much text makes one job.
const stretchText = 64 << 10

// A cutter cuts the rest of a module into stretches, as workers ask for them. It counts
// braces, and takes a line at the module's own level for the start of an op. That is a
// guess, since strings and comments mislead it: the stretch before confirms it by ending there.
type cutter struct {
	text    string
	longest int // an op with more text than this is better read in place: it may be a module

	mu        sync.Mutex
	offset    int
	done      bool
	stretches []*stretch
	given     int
}

// next returns a stretch to read, or nil if there are no more.
func (c *cutter) next() *stretch {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.given == len(c.stretches) && !c.done {
		c.cut()
	}
	if c.given == len(c.stretches) {
		return nil
	}
	c.given++
	return c.stretches[c.given-1]
}

func (c *cutter) stop() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.done = true
}

// cut adds a stretch, unless it would hold an op that is too long.
func (c *cutter) cut() {
	start, depth := c.offset, 0
	for limit := start + c.longest; c.offset < limit; {
		if depth > 0 {
			depth = c.passBraces(min(limit, len(c.text)), depth)
		} else {
			depth = c.passBraces(lineAfter(c.text, max(c.offset, start+stretchText)), depth)
		}
		c.done = depth < 0 || c.offset == len(c.text)
		if c.done || depth == 0 && c.offset > start+stretchText && c.atOp() {
			c.stretches = append(c.stretches, &stretch{start: start, limit: c.offset})
			return
		}
	}
	c.offset, c.done = start+c.longest/8, true // far enough on that searching again stays linear
}

// passBraces moves to end, or only past the next closing brace, and returns the depth there.
func (c *cutter) passBraces(end, depth int) int {
	passed, _, closes := strings.Cut(c.text[c.offset:end], "}")
	c.offset += len(passed)
	if depth += strings.Count(passed, "{"); closes {
		c.offset++
		depth--
	}
	return depth
}

// atOp reports whether the cutter is at a line that seems to begin an op, and if so moves to that.
func (c *cutter) atOp() bool {
	if c.text[c.offset-1] != '\n' {
		return false
	}
	ahead := lexer.New(c.text, c.offset)
	c.offset = ahead.Offset()
	if ahead.Name('%') != "" {
		return ahead.Peek() == '='
	}
	word := ahead.Word()
	return word == "" && ahead.Peek() == '"' || strings.Contains(word, ".") || word == "Function"
}

// lineAfter returns where the line after the one with offset begins, or soon gives up.
func lineAfter(text string, offset int) int {
	const reach = 1 << 10
	offset = min(offset, len(text))
	near := text[offset:min(offset+reach, len(text))]
	if length := strings.IndexByte(near, '\n'); length >= 0 {
		return offset + length + 1
	}
	return offset + len(near)
}
