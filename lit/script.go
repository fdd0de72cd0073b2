package lit

import (
	"errors"
	"fmt"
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
	endKeyword         keyword = "END."
)

var keywords = []keyword{runKeyword, requiresKeyword, unsupportedKeyword, xfailKeyword, defineKeyword, redefineKeyword, endKeyword}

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
}

func parseScript(text string, features featureSet) (*script, error) {
	directives, err := scanDirectives(text)
	if err != nil {
		return nil, err
	}
	s := &script{}
	e := expander{features: features, macros: map[string]string{}}
	for _, d := range directives {
		switch d.keyword {
		case runKeyword:
			d.text, err = e.expand(d.text)
			s.commands = append(s.commands, d)
		case defineKeyword, redefineKeyword:
			err = e.define(d)
		default:
			err = s.addConditions(d, features)
		}
		if err != nil {
			return nil, fmt.Errorf("%s at line %d: %w", d.keyword, d.line, err)
		}
	}
	if len(s.commands) == 0 {
		return nil, errors.New("the test has no 'RUN:' line")
	}
	return s, nil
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

func scanDirectives(text string) ([]directive, error) {
	var directives []directive
	var continued []string
	number := 0
	for line := range strings.Lines(text) {
		number++
		word, rest := findKeyword(line)
		if word == endKeyword && rest == "" {
			break
		} else if word == "" || word == endKeyword {
			continue
		}
		if continued == nil {
			directives = append(directives, directive{keyword: word, line: number})
		} else if word != directives[len(directives)-1].keyword {
			break
		}
		rest, goesOn := strings.CutSuffix(rest, `\`)
		if continued = append(continued, rest); !goesOn {
			directives[len(directives)-1].text, continued = strings.TrimSpace(strings.Join(continued, "")), nil
		}
	}
	if continued != nil {
		d := directives[len(directives)-1]
		return nil, fmt.Errorf(`%s at line %d ends in '\', but no %[1]s line continues it`, d.keyword, d.line)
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
