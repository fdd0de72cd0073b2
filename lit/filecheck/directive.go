package filecheck

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
)

type kind uint8

const (
	plainCheck kind = iota
	nextCheck
	sameCheck
	notCheck
	dagCheck
	labelCheck
	emptyCheck
)

var kindSuffixes = []string{"", "-NEXT", "-SAME", "-NOT", "-DAG", "-LABEL", "-EMPTY"}

// A directive is one CHECK line, or one --implicit-check-not.
type directive struct {
	name    string // such as CHECK-NEXT
	prefix  string
	kind    kind
	count   int
	literal bool
	at      position // of the pattern
	text    string   // of the pattern
	line    int      // the value of @LINE; 0 outside the check file
	pattern *pattern
}

type prefixes struct {
	checks, comments []string
	longestFirst     []string
}

func newPrefixes(opts *options) (*prefixes, error) {
	p := &prefixes{checks: opts.checkPrefixes, comments: opts.commentPrefixes}
	if p.checks == nil {
		p.checks = []string{"CHECK"}
	}
	if p.comments == nil {
		p.comments = []string{"COM", "RUN"}
	}
	for _, prefix := range slices.Concat(p.checks, p.comments) {
		if prefix == "" || wordLength(prefix) < len(prefix) {
			return nil, fmt.Errorf("prefix '%s' must be made of letters, digits, hyphens and underscores", prefix)
		}
		if slices.Contains(p.longestFirst, prefix) {
			return nil, fmt.Errorf("prefix '%s' must be unique among check and comment prefixes", prefix)
		}
		p.longestFirst = append(p.longestFirst, prefix)
	}
	slices.SortFunc(p.longestFirst, func(a, b string) int { return len(b) - len(a) })
	return p, nil
}

func isDigit(c byte) bool    { return '0' <= c && c <= '9' }
func isNameByte(c byte) bool { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' }
func isWordByte(c byte) bool { return isNameByte(c) || c == '-' }

func wordLength(s string) int { return runLength(s, isWordByte) }

func runLength(s string, belongs func(byte) bool) int {
	n := 0
	for n < len(s) && belongs(s[n]) {
		n++
	}
	return n
}

// directives yields the directives of a file, with their patterns unparsed.
func (p *prefixes) directives(file *source) iter.Seq2[*directive, error] {
	return func(yield func(*directive, error) bool) {
		line := 1
		for pos := 0; pos < len(file.text); {
			rest := file.text[pos:]
			word := rest[:wordLength(rest)]
			if word == "" {
				if pos++; rest[0] == '\n' {
					line++
				}
				continue
			}
			i := slices.IndexFunc(p.longestFirst, func(prefix string) bool { return strings.HasPrefix(word, prefix) })
			if i < 0 {
				pos += len(word)
				continue
			}
			prefix := p.longestFirst[i]
			if slices.Contains(p.comments, prefix) {
				if strings.HasPrefix(rest[len(prefix):], ":") {
					word = untilLineEnd(rest)
				}
				pos += len(word)
				continue
			}
			d, body, err := readHead(prefix, word, rest[len(word):])
			if err != nil {
				yield(nil, position{file, pos}.errorf("%v", err))
				return
			}
			if d == nil {
				pos += len(word)
				continue
			}
			d.at, d.text, d.line = position{file, len(file.text) - len(body)}, untilLineEnd(body), line
			pos = d.at.offset + len(d.text)
			if !yield(d, nil) {
				return
			}
		}
	}
}

func untilLineEnd(s string) string {
	if end := strings.IndexAny(s, "\r\n"); end >= 0 {
		return s[:end]
	}
	return s
}

// readHead reads a word that starts with prefix, and the modifiers and colon
// at the start of rest. It returns no directive if they do not make one.
func readHead(prefix, word, rest string) (*directive, string, error) {
	suffix, misspelled := strings.CutPrefix(word[len(prefix):], "_")
	if misspelled {
		suffix = "-" + suffix
	}
	d := &directive{name: word, prefix: prefix, count: 1}
	body, ok := d.readModifiers(rest)
	var err error
	if digits, isCount := strings.CutPrefix(suffix, "-COUNT-"); isCount {
		count, badNumber := strconv.ParseUint(digits, 10, 31)
		if d.count = int(count); badNumber != nil || count == 0 || !strings.HasPrefix(rest, ":") && !strings.HasPrefix(rest, "{") {
			err = fmt.Errorf("invalid count in -COUNT specification on prefix '%s'", prefix)
		}
	} else if i := slices.Index(kindSuffixes, suffix); i >= 0 {
		d.kind = kind(i)
	} else if ok = false; strings.HasPrefix(rest, ":") && combinesNot(suffix) {
		err = fmt.Errorf("unsupported -NOT combo on prefix '%s'", prefix)
	}
	if misspelled && (ok || err != nil) {
		err = errors.New("misspelled directive '" + word + ":'")
	}
	if err != nil || !ok {
		return nil, "", err
	}
	return d, body, nil
}

func combinesNot(suffix string) bool {
	return slices.ContainsFunc([]string{"-DAG", "-NEXT", "-SAME", "-EMPTY"}, func(other string) bool {
		return suffix == "-NOT"+other || suffix == other+"-NOT"
	})
}

// readModifiers reads ":" or "{LITERAL}:", and returns what follows.
func (d *directive) readModifiers(s string) (body string, ok bool) {
	const space = " \t\n\v\f\r"
	for s, d.literal = strings.CutPrefix(s, "{"); d.literal; {
		if s, ok = strings.CutPrefix(strings.TrimLeft(s, space), "LITERAL"); !ok {
			return "", false
		}
		if s, ok = strings.CutPrefix(strings.TrimLeft(s, space), ","); !ok {
			return strings.CutPrefix(s, "}:")
		}
	}
	return strings.CutPrefix(s, ":")
}
