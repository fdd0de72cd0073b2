package ere

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spvir/spvir/internal/base/limit"
)

const unbounded = -1

type op uint8

const (
	opBytes op = iota
	opAssert
	opSequence
	opChoice
	opRepeat
	opGroup
	opBackref
)

type node struct {
	op       op
	bytes    byteSet
	literal  string // set where bytes is one character, in either case
	boundary boundary
	parts    []*node
	min, max int
	group    int
	size     int
}

type parser struct {
	rest               string
	ignoreCase, dotAll bool

	numbered    bool   // parentheses capture, and \1 to \9 are allowed
	firstGroup  int    // the number of the first parenthesis
	closedGroup []bool // for each parenthesis so far
}

var (
	errParens = errors.New("parentheses not balanced")
	errRepeat = errors.New("repetition-operator operand invalid")
	errCount  = errors.New("invalid repetition count(s)")
	errLarge  = fmt.Errorf("expression too large or too deeply nested: the limits are %d nodes and %d levels", limit.RegexNodes, limit.RegexNesting)
)

func (p *parser) parse() (*node, error) {
	tree, err := p.choice(0)
	if err == nil && p.rest != "" {
		return nil, errParens
	}
	return tree, err
}

func (p *parser) eat(prefix string) (ok bool) {
	p.rest, ok = strings.CutPrefix(p.rest, prefix)
	return ok
}

func (p *parser) next() byte {
	c := p.rest[0]
	p.rest = p.rest[1:]
	return c
}

func (p *parser) choice(depth int) (*node, error) {
	choice := &node{op: opChoice}
	for more := true; more; more = p.eat("|") {
		branch := &node{op: opSequence}
		for p.rest != "" && p.rest[0] != '|' && p.rest[0] != ')' {
			part, err := p.repeat(depth)
			if err != nil {
				return nil, err
			}
			branch.parts = append(branch.parts, part)
			if choice.size += part.size + 1; choice.size > limit.RegexNodes {
				return nil, errLarge
			}
		}
		if len(branch.parts) == 0 {
			return nil, errors.New("empty (sub)expression")
		}
		choice.parts = append(choice.parts, branch)
	}
	if len(choice.parts) == 1 {
		choice.op = opSequence
	}
	return choice, nil
}

func (p *parser) atRepeat() bool {
	s := p.rest
	return s != "" && (s[0] == '*' || s[0] == '+' || s[0] == '?' || s[0] == '{' && len(s) > 1 && isDigit(s[1]))
}

func (p *parser) repeat(depth int) (*node, error) {
	if p.atRepeat() {
		return nil, errRepeat
	}
	if depth > limit.RegexNesting {
		return nil, errLarge
	}
	atom, err := p.atom(depth)
	if err != nil || !p.atRepeat() {
		return atom, err
	}
	if atom.boundary == lineStart {
		return nil, errRepeat
	}
	n := &node{op: opRepeat, parts: []*node{atom}, max: unbounded}
	switch p.next() {
	case '+':
		n.min = 1
	case '?':
		n.max = 1
	case '{':
		if n.min, n.max, err = p.bounds(); err != nil {
			return nil, err
		}
	}
	n.size = (atom.size + 1) * max(n.min+1, n.max)
	return n, nil
}

// bounds reads "n}", "n,}" or "n,m}".
func (p *parser) bounds() (low, high int, err error) {
	var inside string
	var closed bool
	if inside, p.rest, closed = strings.Cut(p.rest, "}"); !closed {
		return 0, 0, errors.New("braces not balanced")
	}
	first, second, isRange := strings.Cut(inside, ",")
	if !isRange {
		second = first
	}
	from, err := strconv.ParseUint(first, 10, 16)
	if err != nil || from > limit.RegexRepeat {
		return 0, 0, errCount
	}
	if second == "" {
		return int(from), unbounded, nil
	}
	to, err := strconv.ParseUint(second, 10, 16)
	if err != nil || to > limit.RegexRepeat || to < from {
		return 0, 0, errCount
	}
	return int(from), int(to), nil
}

func (p *parser) atom(depth int) (*node, error) {
	switch {
	case p.eat("("):
		return p.group(depth)
	case p.eat("^"):
		return &node{op: opAssert, boundary: lineStart}, nil
	case p.eat("$"):
		return &node{op: opAssert, boundary: lineEnd}, nil
	case p.eat("[[:<:]]"):
		return &node{op: opAssert, boundary: wordStart}, nil
	case p.eat("[[:>:]]"):
		return &node{op: opAssert, boundary: wordEnd}, nil
	case p.eat("."):
		return &node{bytes: p.allBut(byteSet{})}, nil
	case p.eat("["):
		set, err := p.bracket()
		return &node{bytes: set}, err
	case p.eat(`\`):
		if p.rest == "" {
			return nil, errors.New(`trailing backslash (\)`)
		}
		if c := p.rest[0]; c != '0' && isDigit(c) {
			group := int(p.next() - '1')
			if !p.numbered || group >= len(p.closedGroup) || !p.closedGroup[group] {
				return nil, errors.New("invalid backreference number")
			}
			return &node{op: opBackref, group: group}, nil
		}
	}
	n := &node{literal: p.rest[:1]}
	c := p.next()
	n.bytes.add(c, c)
	if p.ignoreCase {
		n.bytes.foldCase()
	}
	return n, nil
}

// group reads what follows "(".
func (p *parser) group(depth int) (inside *node, err error) {
	i := len(p.closedGroup)
	p.closedGroup = append(p.closedGroup, false)
	if inside = (&node{op: opSequence}); !strings.HasPrefix(p.rest, ")") {
		if inside, err = p.choice(depth + 1); err != nil {
			return nil, err
		}
	}
	if !p.eat(")") {
		return nil, errParens
	}
	if p.closedGroup[i] = true; !p.numbered || p.firstGroup+i >= numberedGroups {
		return inside, nil
	}
	return &node{op: opGroup, group: p.firstGroup + i, parts: []*node{inside}, size: inside.size + 1}, nil
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
