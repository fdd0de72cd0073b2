package filecheck

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

// A prefix shorter than this is one slip away from too many words.
const minPrefixForTypos = 4

// warnOfTypos reports each line that starts like a directive but is none.
func warnOfTypos(out io.Writer, file *source, p *prefixes) {
	var otherPrefixes []string
	offset := 0
	for line := range strings.Lines(file.text) {
		start := runLength(line, func(c byte) bool { return !isNameByte(c) })
		word := line[start : start+wordLength(line[start:])]
		if word == "RUN" {
			// Other RUN lines may use prefixes that look like ours.
			otherPrefixes = append(otherPrefixes, strings.FieldsFunc(line, func(r rune) bool { return r > 'z' || !isWordByte(byte(r)) })...)
		} else if meant := p.intended(word, line[start+len(word):]); meant != "" && !usesOtherPrefix(word, otherPrefixes, p) {
			position{file, offset + start}.show(out, "warning", fmt.Sprintf("this line checks nothing; did you mean '%s:'?", meant))
		}
		offset += len(line)
	}
}

func usesOtherPrefix(word string, others []string, p *prefixes) bool {
	stem, _ := splitSuffix(word)
	return slices.Contains(others, stem) && !slices.Contains(p.checks, stem)
}

// splitSuffix splits off a suffix such as -NEXT or -COUNT-2, in either case.
func splitSuffix(word string) (stem, suffix string) {
	upper := strings.ToUpper(word)
	if i := strings.Index(upper, "-COUNT-"); i > 0 {
		return word[:i], upper[i:]
	}
	for _, suffix := range kindSuffixes[1:] {
		if strings.HasSuffix(upper, suffix) {
			return word[:len(word)-len(suffix)], suffix
		}
	}
	return word, ""
}

// intended returns the directive that word, followed by rest, seems meant to
// be. It returns "" for a true directive, and for ordinary text.
func (p *prefixes) intended(word, rest string) string {
	stem, suffix := splitSuffix(word)
	_, hasColon := new(directive).readModifiers(rest)
	if slices.Contains(p.checks, stem) {
		if hasColon && word == stem+suffix {
			return ""
		}
		return stem + suffix
	}
	if !hasColon || slices.Contains(p.comments, word) {
		return ""
	}
	for _, prefix := range p.checks {
		numbered := strings.TrimRight(stem, "0123456789") == strings.TrimRight(prefix, "0123456789")
		if len(prefix) >= minPrefixForTypos && !numbered && oneSlipApart(stem, prefix) || suffix != "" && strings.EqualFold(stem, prefix) {
			return prefix + suffix
		}
		if typed, ok := strings.CutPrefix(word, prefix); ok {
			for _, suffix := range kindSuffixes[1:] {
				if oneSlipApart(typed, suffix) {
					return prefix + suffix
				}
			}
		}
	}
	return ""
}

// oneSlipApart reports whether a differs from b by one letter added, dropped
// or changed, or by two neighbours swapped.
func oneSlipApart(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return max(len(a), len(b)) == 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}
