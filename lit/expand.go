package lit

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spvir/spvir/internal/base/limit"
)

// An expander replaces the % forms of RUN lines. For paths it leaves marks.
type expander struct {
	features featureSet
	macros   map[string]string // by their names, such as %{flags}
	read     int
}

// define handles "%{name} = value".
func (e *expander) define(d directive) error {
	name, value, ok := strings.Cut(d.text, "=")
	name = strings.TrimSpace(name)
	_, exists := e.macros[name]
	switch {
	case !ok || name == "" || macroAt(name) != name:
		return errors.New("expected '%{name} = value'")
	case exists && d.keyword == defineKeyword:
		return fmt.Errorf("%s is already defined; use %s", name, redefineKeyword)
	case !exists && d.keyword == redefineKeyword:
		return fmt.Errorf("%s is not defined; use %s", name, defineKeyword)
	}
	e.macros[name] = strings.TrimSpace(value)
	return nil
}

// macroAt returns the %{name} that s starts with, if any.
func macroAt(s string) string {
	inside, opened := strings.CutPrefix(s, "%{")
	rest := strings.TrimLeft(inside, "-_:"+alphanumerics)
	if !opened || rest == inside || !strings.HasPrefix(rest, "}") {
		return ""
	}
	return s[:len(s)-len(rest)+1]
}

func (e *expander) expand(command string) (string, error) {
	e.read = 0
	var out strings.Builder
	err := e.text(&out, command, 0)
	return strings.TrimSpace(out.String()), err
}

func (e *expander) text(out *strings.Builder, s string, depth int) (err error) {
	if depth > limit.LitNesting {
		return fmt.Errorf("substitutions nest more than %d deep; does one use itself?", limit.LitNesting)
	}
	if e.read += len(s); e.read > limit.LitExpansion {
		return fmt.Errorf("the command expands to more than %d bytes", limit.LitExpansion)
	}
	for err == nil {
		i := strings.IndexByte(s, '%')
		if i < 0 {
			out.WriteString(s)
			break
		}
		out.WriteString(s[:i])
		s = s[i:]
		name := macroAt(s)
		if value, defined := e.macros[name]; defined {
			s, err = s[len(name):], e.text(out, value, depth+1)
		} else if rest, isIf := strings.CutPrefix(s, "%if "); isIf {
			var chosen string
			if chosen, s, err = e.choose(rest); err == nil {
				err = e.text(out, chosen, depth+1)
			}
		} else {
			form := s[:min(2, len(s))]
			out.WriteString(substitute(form))
			s = s[len(form):]
		}
	}
	return err
}

func substitute(form string) string {
	switch form {
	case "%%":
		return "%"
	case "%s":
		return string(sourceMark)
	case "%S", "%p":
		return string(folderMark)
	case "%t":
		return string(tempMark)
	}
	return form
}

// choose reads "CONDITION %{ ... %} [%else %{ ... %}]" and returns the branch that applies.
func (e *expander) choose(s string) (chosen, rest string, err error) {
	condition, rest, opened := strings.Cut(s, "%{")
	if !opened {
		return "", "", errors.New("'%{' is missing after %if")
	}
	holds, err := e.features.evaluate(condition)
	if err != nil {
		return "", "", err
	}
	chosen, rest, err = cutBranch(rest)
	otherwise := ""
	if after, hasElse := strings.CutPrefix(strings.TrimLeft(rest, " \t"), "%else"); hasElse {
		if after, opened = strings.CutPrefix(strings.TrimLeft(after, " \t"), "%{"); !opened {
			return "", "", errors.New("'%{' is missing after %else")
		}
		otherwise, rest, err = cutBranch(after)
	}
	if !holds {
		chosen = otherwise
	}
	return chosen, rest, err
}

// cutBranch splits s around the "%}" that ends the branch it is in.
func cutBranch(s string) (branch, rest string, err error) {
	depth := 0
	for i := 0; i+1 < len(s); i++ {
		if s[i] != '%' {
			continue
		}
		if s[i+1] == '{' && macroAt(s[i:]) == "" {
			depth++
		} else if s[i+1] == '}' {
			if depth--; depth < 0 {
				return s[:i], s[i+2:], nil
			}
		}
		i++
	}
	return "", "", errors.New("'%}' is missing")
}
