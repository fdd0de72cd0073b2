package checkgen

import (
	"regexp"
	"strings"
)

// A writer turns lines of output into directives.
type writer struct {
	leader, newline string
	token           *regexp.Regexp
	prefix          string
	run             Run

	variables map[string]string // by the names of values
	taken     map[string]bool
}

// The groups of a token.
const (
	pathGroup = 1 + iota
	valueGroup
	bracketsGroup
	reservedGroup
)

// tokenPattern matches what cannot be copied into a pattern as it is. Reserved
// words are those that lit, FileCheck or the tool would act on in a comment.
func tokenPattern(directive string, paths []string) *regexp.Regexp {
	quoted := []string{`\z.`} // which matches nothing
	for _, path := range paths {
		quoted = append(quoted, regexp.QuoteMeta(path))
	}
	return regexp.MustCompile(`(` + strings.Join(quoted, "|") + `)|(%[\w$.]+)|(\{\{+|\[\[+)|` +
		`((?:RUN|REQUIRES|UNSUPPORTED|XFAIL|DEFINE|ALLOW_RETRIES):|END\.|// -|expected-|` + directive + `)`)
}

func (w *writer) section(s section) string {
	w.variables, w.taken = map[string]string{}, map[string]bool{}
	var out strings.Builder
	emit := func(suffix, pattern string) {
		if pattern != "" && !(w.run.FullLines && w.run.StrictWhitespace) {
			pattern = " " + pattern
		}
		out.WriteString(strings.TrimLeft(w.leader+" ", " ") + w.prefix + suffix + ":" + pattern + w.newline)
	}
	for i, line := range s.lines {
		text := line
		if !(w.run.FullLines && w.run.StrictWhitespace) {
			text = strings.Trim(line, " \t")
		}
		label, values, hasValues := strings.Cut(text, "%")
		switch starts := i == 0 && s.function != ""; {
		case starts && !hasValues:
			emit("-LABEL", w.pattern(text))
		case starts && !w.run.FullLines:
			emit("-LABEL", w.pattern(strings.TrimRight(label, " ")))
			emit("-SAME", w.pattern("%"+values))
		case line == "":
			emit("-EMPTY", "")
		case i == 0 && s.first:
			emit("", w.pattern(text))
		default:
			emit("-NEXT", w.pattern(text))
		}
	}
	return out.String()
}

var results = regexp.MustCompile(`^\s*%[\w$.:]+(?:, %[\w$.:]+)* = `)

func (w *writer) pattern(text string) string {
	if text == "" {
		return "{{^ *$}}"
	}
	var out strings.Builder
	resultsEnd, done, inString := len(results.FindString(text)), 0, false
	for _, at := range w.token.FindAllStringSubmatchIndex(text, -1) {
		plain, token := text[done:at[0]], text[at[0]:at[1]]
		done = at[1]
		inString = inString != (strings.Count(plain, `"`)%2 == 1)
		out.WriteString(plain)
		switch {
		case at[2*pathGroup] >= 0:
			out.WriteString("{{.*}}")
		case at[2*valueGroup] >= 0 && inString:
			out.WriteString(token)
		case at[2*valueGroup] >= 0:
			out.WriteString("%" + w.value(token[1:], done <= resultsEnd || strings.HasPrefix(text[done:], ": ")))
		case at[2*bracketsGroup] >= 0:
			out.WriteString("{{" + strings.Repeat(`\`+token[:1], len(token)) + "}}")
		case at[2*reservedGroup] >= 0:
			out.WriteString(token[:len(token)-1] + "{{[" + token[len(token)-1:] + "]}}")
		}
	}
	return out.String() + text[done:]
}

// value captures a name where it is defined or first seen, and uses the capture elsewhere.
func (w *writer) value(name string, defines bool) string {
	variable, seen := w.variables[name]
	if seen && !defines {
		return "[[" + variable + "]]"
	}
	if !seen {
		if variable = strings.NewReplacer("$", "_", ".", "_").Replace(strings.ToUpper(name)); variable[0] <= '9' {
			variable = "V" + variable
		}
		for w.taken[variable] {
			variable += "_"
		}
		w.variables[name], w.taken[variable] = variable, true
	}
	return "[[" + variable + ":[^ ]+]]"
}
