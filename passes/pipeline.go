package passes

import (
	"fmt"
	"slices"
	"strings"
)

// ParsePipeline reads a pipeline as MLIR writes it, such as
// "builtin.module(spirv.module(inline, canonicalize{region-simplify=disabled}))".
// Names are looked for among extra, then among the built-in passes.
func ParsePipeline(text string, extra ...*Pass) ([]Step, error) {
	var steps []Step
	var within []string
	rest := strings.TrimSpace(text)
	for rest != "" {
		end := strings.IndexAny(rest+",", "(){,")
		name := strings.TrimSpace(rest[:end])
		rest = rest[end:]
		if strings.HasPrefix(rest, "(") && name != "" {
			within, rest = append(slices.Clip(within), name), rest[1:]
			continue
		}
		if len(within) == 0 {
			return nil, fmt.Errorf("expected pass pipeline to be wrapped with the anchor operation type, e.g. 'builtin.module(...)'")
		}
		options := ""
		if strings.HasPrefix(rest, "{") {
			closing := endOfValue(rest[1:], "}")
			if closing == len(rest)-1 {
				return nil, fmt.Errorf("missing closing '}' while processing pass options")
			}
			options, rest = rest[1:1+closing], strings.TrimSpace(rest[closing+2:])
		}
		if name != "" {
			step, err := namedStep(name, options, extra)
			if err != nil {
				return nil, err
			}
			step.Within = within
			steps = append(steps, step)
		}
		for strings.HasPrefix(rest, ")") && len(within) > 0 {
			within, rest = within[:len(within)-1], strings.TrimSpace(rest[1:])
		}
		if rest != "" && rest[0] != ',' {
			return nil, fmt.Errorf("expected ',' in the pass pipeline, before %q", rest)
		}
		rest = strings.TrimSpace(strings.TrimPrefix(rest, ","))
	}
	if len(within) > 0 {
		return nil, fmt.Errorf("encountered unbalanced parentheses while parsing pipeline")
	}
	return steps, nil
}

func namedStep(name, options string, extra []*Pass) (Step, error) {
	pass := Lookup(name)
	if i := slices.IndexFunc(extra, func(pass *Pass) bool { return pass.Name == name }); i >= 0 {
		pass = extra[i]
	}
	if pass == nil {
		return Step{}, fmt.Errorf("'%s' does not refer to a registered pass or pass pipeline", name)
	}
	return pass.With(options)
}

// With returns the step that runs the pass with options written as "name=value other".
func (p *Pass) With(options string) (Step, error) {
	step := Step{Pass: p}
	for rest := strings.TrimSpace(options); rest != ""; {
		end := endOfValue(rest, " \t\n")
		name, value, hasValue := strings.Cut(rest[:end], "=")
		if !hasValue {
			value = "true"
		}
		if !p.FreeOptions && !slices.Contains(p.Options, name) {
			return Step{}, fmt.Errorf("no such option %s of pass %s", name, p.Name)
		}
		step.Options = append(step.Options, Option{name, unwrap(value)})
		rest = strings.TrimSpace(rest[end:])
	}
	return step, nil
}

// endOfValue finds the first of the bytes in stops that is outside quotes and braces.
func endOfValue(text, stops string) int {
	depth, quote := 0, byte(0)
	for i := range len(text) {
		switch c := text[i]; {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case depth == 0 && strings.IndexByte(stops, c) >= 0:
			return i
		case c == '"' || c == '\'':
			quote = c
		case c == '{':
			depth++
		case c == '}':
			depth--
		}
	}
	return len(text)
}

func unwrap(value string) string {
	for _, pair := range [...]string{`""`, `''`, `{}`} {
		if len(value) >= 2 && value[0] == pair[0] && value[len(value)-1] == pair[1] {
			return value[1 : len(value)-1]
		}
	}
	return value
}
