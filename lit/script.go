package lit

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

type keyword string

const (
	runKeyword         keyword = "RUN:"
	requiresKeyword    keyword = "REQUIRES:"
	unsupportedKeyword keyword = "UNSUPPORTED:"
	xfailKeyword       keyword = "XFAIL:"
	defineKeyword      keyword = "DEFINE:"
	redefineKeyword    keyword = "REDEFINE:"
	retriesKeyword     keyword = "ALLOW_RETRIES:"
	endKeyword         keyword = "END."
)

var keywords = []keyword{runKeyword, requiresKeyword, unsupportedKeyword, xfailKeyword, defineKeyword, redefineKeyword, retriesKeyword, endKeyword}

// A directive is a keyword and its text, with continued lines joined.
type directive struct {
	keyword keyword
	text    string
	line    int
}

// A script is what a test file asks for under a given set of features.
type script struct {
	commands     []directive // RUN lines, expanded
	unsupported  string      // why the test is not to be run, if so
	expectToFail bool
	retries      int // -1 if the test does not say
}

// parseScript takes over macros. Like lit, it expands nothing in a test that is not to be run.
func parseScript(text string, features featureSet, macros map[string]string) (*script, error) {
	directives, err := scanDirectives(text)
	if err != nil {
		return nil, err
	}
	s, runs := &script{retries: -1}, false
	for _, d := range directives {
		switch d.keyword {
		case runKeyword:
			runs = true
		case defineKeyword, redefineKeyword:
			_, _, err = cutDefinition(d.text)
		case retriesKeyword:
			err = s.setRetries(d.text)
		default:
			err = s.addConditions(d, features)
		}
		if err != nil {
			return nil, d.fault(err)
		}
	}
	if !runs {
		return nil, errors.New("the test has no 'RUN:' line")
	} else if s.unsupported != "" {
		return s, nil
	}
	e := expander{features: features, macros: macros}
	for _, d := range directives {
		switch d.keyword {
		case runKeyword:
			d.text, err = e.expand(d.text)
			s.commands = append(s.commands, d)
		case defineKeyword, redefineKeyword:
			err = e.define(d)
		}
		if err != nil {
			return nil, d.fault(err)
		}
	}
	return s, nil
}

func (d directive) fault(err error) error {
	return fmt.Errorf("%s at line %d: %w", d.keyword, d.line, err)
}

func (s *script) setRetries(text string) error {
	n, err := strconv.ParseUint(text, 10, 31)
	if err != nil || s.retries >= 0 {
		return errors.New("a test may give one number of retries")
	}
	s.retries = int(n)
	return nil
}

func (s *script) addConditions(d directive, features featureSet) error {
	for condition := range strings.SplitSeq(d.text, ",") {
		holds := true
		if condition = strings.TrimSpace(condition); condition == "" {
			continue
		} else if condition != "*" || d.keyword != xfailKeyword {
			var err error
			if holds, err = features.evaluate(condition); err != nil {
				return err
			}
		}
		if d.keyword == xfailKeyword {
			s.expectToFail = s.expectToFail || holds
		} else if holds == (d.keyword == unsupportedKeyword) {
			s.unsupported = string(d.keyword) + " " + condition
		}
	}
	return nil
}

// A lane has one unfinished directive at a time. Conditions may stand
// between the lines of a command or a definition, but those may not mix.
func (k keyword) lane() keyword {
	if k == defineKeyword || k == redefineKeyword {
		return runKeyword
	}
	return k
}

func scanDirectives(text string) ([]directive, error) {
	var directives []directive
	var texts [][]string
	open := map[keyword]int{} // by lane, the directive whose last line ends in a backslash
	number := 0
	for line := range strings.Lines(text) {
		number++
		word, rest := findKeyword(line)
		if word == endKeyword && rest == "" {
			break
		} else if word == "" || word == endKeyword {
			continue
		}
		i, continues := open[word.lane()]
		if !continues {
			i, directives, texts = len(directives), append(directives, directive{keyword: word, line: number}), append(texts, nil)
		} else if word != directives[i].keyword {
			break
		}
		defines := word == defineKeyword || word == redefineKeyword
		if defines && continues && rest == "" {
			return nil, directives[i].fault(errors.New("its continuation is empty"))
		}
		rest, goesOn := strings.CutSuffix(numberLines(rest, number), `\`)
		if defines && strings.TrimSpace(rest) != "" {
			texts[i] = append(texts[i], strings.TrimSpace(rest), " ")
		} else if !defines {
			texts[i] = append(texts[i], rest)
		}
		if open[word.lane()] = i; !goesOn {
			delete(open, word.lane())
		}
	}
	for i, d := range directives {
		if unended, ok := open[d.keyword.lane()]; ok && unended == i {
			return nil, fmt.Errorf(`%s at line %d ends in '\', but no %[1]s line continues it`, d.keyword, d.line)
		}
		directives[i].text = strings.TrimSpace(strings.Join(texts[i], ""))
	}
	return directives, nil
}

// findKeyword returns the first keyword anywhere in line, and what follows it.
func findKeyword(line string) (found keyword, rest string) {
	first := len(line)
	for _, word := range keywords {
		if i := strings.Index(line, string(word)); i >= 0 && i < first {
			found, first = word, i
		}
	}
	return found, strings.TrimRight(line[first+len(found):], " \t\r\n")
}
