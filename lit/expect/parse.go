package expect

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spvir/spvir/lit/internal/ere"
)

const keyword = "expected-"

// A SyntaxError is a faulty regular expression in an expected-*-re comment.
type SyntaxError struct {
	Line    int // in the file
	Offset  int // in the text given to Parse
	Message string
}

func (e *SyntaxError) Error() string { return e.Message }

// Parse reads the expectations of a file, or of one "// -----" chunk of it,
// that starts on line firstLine (from 1). Its error is a [*SyntaxError].
func Parse(text string, firstLine int) (*Set, error) {
	set := &Set{}
	if !strings.Contains(text, keyword) {
		return set, nil
	}
	set.byLine = map[int][]*Expectation{}
	compiler := ere.Compiler{DotAll: true}
	var below []*Expectation
	number, offset, above := firstLine-1, 0, firstLine
	for line := range strings.SplitSeq(text, "\n") {
		number++
		c, found := findComment(line)
		start := offset + c.column
		offset += len(line) + 1
		if !found {
			if above = number; len(below) > 0 {
				set.aim(number, below...)
				below = nil
			}
			continue
		}
		e := &Expectation{Severity: c.severity, Text: c.text, Line: number, Offset: start}
		e.pattern = ere.Pattern{ere.Literal(c.text)}
		if c.isRegexp {
			var err error
			if e.pattern, err = compile(&compiler, c.text); err != nil {
				return nil, &SyntaxError{number, start, err.Error()}
			}
		}
		set.all = append(set.all, e)
		switch c.target {
		case "unknown":
			set.aim(0, e)
		case "above":
			set.aim(above, e)
		case "below":
			below = append(below, e)
		default:
			if target := number + c.distance; target > 0 {
				set.aim(target, e)
			}
		}
	}
	set.aim(number, below...)
	return set, nil
}

func (s *Set) aim(line int, expectations ...*Expectation) {
	s.byLine[line] = append(s.byLine[line], expectations...)
}

// A comment is expected-SEVERITY[-re] [@TARGET] {{TEXT}}, at the end of a line.
type comment struct {
	column   int
	severity Severity
	isRegexp bool
	target   string
	distance int
	text     string
}

func findComment(line string) (comment, bool) {
	line, closed := strings.CutSuffix(strings.TrimRight(line, " \t\r\v\f"), "}}")
	for rest := line; closed; {
		var found bool
		if _, rest, found = strings.Cut(rest, keyword); !found {
			break
		}
		if c, ok := parseComment(rest); ok {
			c.column = len(line) - len(rest) - len(keyword)
			return c, true
		}
	}
	return comment{}, false
}

func parseComment(s string) (c comment, ok bool) {
	severity := slices.IndexFunc(severityNames[:], func(name string) bool { return strings.HasPrefix(s, name) })
	if severity < 0 {
		return c, false
	}
	c.severity = Severity(severity)
	s, c.isRegexp = strings.CutPrefix(s[len(c.severity.String()):], "-re")
	s, hasTarget := strings.CutPrefix(strings.TrimLeft(s, " "), "@")
	if hasTarget {
		end := strings.IndexAny(s, " {@")
		if end <= 0 {
			return c, false
		}
		c.target, s = s[:end], strings.TrimLeft(s[end:], " ")
		if c.target != "above" && c.target != "below" && c.target != "unknown" {
			distance, err := strconv.ParseInt(c.target, 10, 32)
			if err != nil || c.target[0] != '+' && c.target[0] != '-' {
				return c, false
			}
			c.distance = int(distance)
		}
	}
	c.text, ok = strings.CutPrefix(s, "{{")
	return c, ok
}

// compile reads plain text with regular expressions in double braces.
func compile(compiler *ere.Compiler, text string) (ere.Pattern, error) {
	var pattern ere.Pattern
	for {
		plain, rest, hasRegexp := strings.Cut(text, "{{")
		pattern = append(pattern, ere.Literal(plain))
		if !hasRegexp {
			return pattern, nil
		}
		expr, after, closed := strings.Cut(rest, "}}")
		if !closed {
			return nil, errors.New("found start of regex with no end '}}'")
		}
		pieces, err := compiler.Compile(expr)
		if err != nil {
			return nil, fmt.Errorf("invalid regex: %w", err)
		}
		pattern, text = append(pattern, pieces...), after
	}
}
