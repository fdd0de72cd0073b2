package lit

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spvir/spvir/internal/base/limit"
)

// An expander replaces the % forms of RUN lines. For paths it leaves marks.
type expander struct {
	features featureSet
	macros   map[string]string // by their names, such as %s or %{flags}
	active   []string          // the macros being expanded
	read     int
}

// cutDefinition reads "%{name} = value".
func cutDefinition(text string) (name, value string, err error) {
	name, value, ok := strings.Cut(text, "=")
	if name = strings.TrimSpace(name); !ok || !definableName.MatchString(name) {
		return "", "", errors.New("expected '%{name} = value', with a name that starts with a letter or '_'")
	}
	return name, strings.TrimSpace(value), nil
}

var definableName = regexp.MustCompile(`^%\{[A-Za-z_][-\w:]*\}$`)

func (e *expander) define(d directive) error {
	name, value, err := cutDefinition(d.text)
	switch _, exists := e.macros[name]; {
	case err != nil:
		return err
	case exists && d.keyword == defineKeyword:
		return fmt.Errorf("%s is already defined; use %s", name, redefineKeyword)
	case !exists && d.keyword == redefineKeyword:
		return fmt.Errorf("%s is not defined; use %s", name, defineKeyword)
	}
	e.macros[name] = value
	return nil
}

func (e *expander) expand(command string) (string, error) {
	e.read = 0
	var out strings.Builder
	err := e.text(&out, command, 0)
	return strings.TrimSpace(out.String()), err
}

func (e *expander) text(out *strings.Builder, s string, depth int) (err error) {
	if depth > limit.LitNesting {
		return fmt.Errorf("substitutions nest more than %d deep", limit.LitNesting)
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
		if name := e.longestMacro(s); name != "" && !strings.HasPrefix(s, "%if ") {
			e.active = append(e.active, name)
			s, err = s[len(name):], e.text(out, e.macros[name], depth+1)
			e.active = e.active[:len(e.active)-1]
		} else if strings.HasPrefix(s, "%T") {
			err = errors.New("%T is no longer supported; make a folder at %t")
		} else if rest, isIf := strings.CutPrefix(s, "%if "); isIf {
			var chosen string
			if chosen, s, err = e.choose(rest); err == nil {
				err = e.text(out, chosen, depth+1)
			}
		} else {
			out.WriteByte('%')
			s = strings.TrimPrefix(s[1:], "%")
		}
	}
	return err
}

// longestMacro returns the macro that s starts with. As in lit, one that uses itself stays as it is written.
func (e *expander) longestMacro(s string) (longest string) {
	for name := range e.macros {
		if len(name) > len(longest) && strings.HasPrefix(s, name) && !slices.Contains(e.active, name) {
			longest = name
		}
	}
	return longest
}

// choose reads "CONDITION %{ ... %} [%else %{ ... %}]" and returns the branch that applies.
func (e *expander) choose(s string) (chosen, rest string, err error) {
	condition, rest, opened := strings.Cut(s, "%{")
	if !opened {
		return "", "", errors.New("'%{' is missing after %if")
	}
	holds := false
	if strings.TrimSpace(condition) != "" {
		if holds, err = e.features.evaluate(condition); err != nil {
			return "", "", err
		}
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

// A bracedForm is a substitution, not the start of a branch.
var bracedForm = regexp.MustCompile(`^%\{(?:[-\w:/]+\}|readfile:)`)

// cutBranch splits s around the "%}" that ends the branch it is in.
func cutBranch(s string) (branch, rest string, err error) {
	depth := 0
	for i := 0; i+1 < len(s); i++ {
		if s[i] != '%' {
			continue
		}
		if s[i+1] == '{' && !bracedForm.MatchString(s[i:]) {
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
