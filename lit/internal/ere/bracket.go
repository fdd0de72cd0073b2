package ere

import (
	"errors"
	"strings"
)

type byteSet [4]uint64

func (s *byteSet) has(c byte) bool { return s[c/64]>>(c%64)&1 != 0 }

func (s *byteSet) add(low, high byte) {
	for c := int(low); c <= int(high); c++ {
		s[c/64] |= 1 << (c % 64)
	}
}

func (s *byteSet) foldCase() {
	for lower := byte('a'); lower <= 'z'; lower++ {
		if upper := lower - 'a' + 'A'; s.has(lower) || s.has(upper) {
			s.add(lower, lower)
			s.add(upper, upper)
		}
	}
}

func (p *parser) allBut(s byteSet) byteSet {
	if !p.dotAll {
		s.add('\n', '\n')
	}
	return byteSet{^s[0], ^s[1], ^s[2], ^s[3]}
}

// classRanges gives a POSIX class as pairs of first and last byte.
func classRanges(name string) string {
	switch name {
	case "alnum":
		return "09AZaz"
	case "alpha":
		return "AZaz"
	case "blank":
		return "  \t\t"
	case "cntrl":
		return "\x01\x1f\x7f\x7f"
	case "digit":
		return "09"
	case "graph":
		return "!~"
	case "lower":
		return "az"
	case "print":
		return " ~"
	case "punct":
		return "!/:@[`{~"
	case "space":
		return "\t\r  "
	case "upper":
		return "AZ"
	case "xdigit":
		return "09AFaf"
	}
	return ""
}

var (
	errBrackets = errors.New("brackets ([ ]) not balanced")
	errRange    = errors.New("invalid character range")
)

// bracket reads what follows "[". A backslash is an ordinary character there.
func (p *parser) bracket() (byteSet, error) {
	var set byteSet
	negated := p.eat("^")
	if p.eat("]") {
		set.add(']', ']')
	} else if p.eat("-") {
		set.add('-', '-')
	}
	for !p.eat("]") {
		if err := p.bracketTerm(&set); err != nil {
			return set, err
		}
	}
	if p.ignoreCase {
		set.foldCase()
	}
	if negated {
		set = p.allBut(set)
	}
	return set, nil
}

func (p *parser) bracketTerm(set *byteSet) error {
	if p.eat("[:") {
		name, rest, _ := strings.Cut(p.rest, ":]")
		ranges := classRanges(name)
		if ranges == "" {
			return errors.New("invalid character class")
		}
		for p.rest = rest; ranges != ""; ranges = ranges[2:] {
			set.add(ranges[0], ranges[1])
		}
		return nil
	}
	if strings.HasPrefix(p.rest, "-") && !strings.HasPrefix(p.rest, "-]") {
		return errRange
	}
	low, err := p.bracketByte()
	high := low
	if err == nil && !strings.HasPrefix(p.rest, "-]") && p.eat("-") {
		high, err = p.bracketByte()
	}
	if err == nil && low > high {
		return errRange
	}
	set.add(low, high)
	return err
}

// bracketByte reads "c", "[.c.]" or "[=c=]".
func (p *parser) bracketByte() (byte, error) {
	if p.rest == "" {
		return 0, errBrackets
	}
	for _, mark := range []string{".", "="} {
		if p.eat("[" + mark) {
			name, rest, closed := strings.Cut(p.rest, mark+"]")
			if !closed || len(name) != 1 {
				return 0, errors.New("invalid collating element")
			}
			p.rest = rest
			return name[0], nil
		}
	}
	return p.next(), nil
}
