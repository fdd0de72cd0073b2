package filecheck

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spvir/spvir/lit/internal/ere"
)

// A pattern is the parsed text of a directive.
type pattern struct {
	pieces       ere.Pattern
	holes        []hole
	captures     []capture // by group
	stringGroups map[string]int
	numbered     bool // It may use \1 to \9, so every parenthesis is a group.
}

// A hole is a piece that takes the value of a variable or expression.
type hole struct {
	piece    int
	spelling string     // for a string variable, its name
	value    expression // nil for a string variable
	format   format
}

// A capture is a variable that a match defines, or without a name, a parenthesis.
type capture struct {
	name   string
	format format // zero for a string
}

var numberedReference = regexp.MustCompile(`\\[1-9]`)

func (p *parser) parsePattern(d *directive) error {
	text := d.text
	if !p.keepsBlanks() {
		text = strings.TrimRight(text, blanks)
	}
	pat := &pattern{numbered: numberedReference.MatchString(text)}
	d.pattern = pat
	switch {
	case d.kind == emptyCheck && text != "":
		return d.at.errorf("found non-empty check string for empty check '%s:'", d.name)
	case d.kind == emptyCheck:
		return p.addRegexp(pat, "\n$")
	case text == "":
		return d.at.errorf("found empty check string for '%s:'", d.name)
	case d.literal:
		pat.pieces = ere.Pattern{ere.Literal(text)}
		return nil
	case !p.opts.matchFullLines || d.kind == notCheck:
		return p.addText(pat, text, d)
	}
	padding := " *"
	if p.opts.strictWhitespace {
		padding = ""
	}
	return errors.Join(p.addRegexp(pat, "^"+padding), p.addText(pat, text, d), p.addRegexp(pat, padding+"$"))
}

func (p *parser) addText(pat *pattern, text string, d *directive) error {
	for rest := text; rest != ""; {
		at := position{d.at.source, d.at.offset + len(text) - len(rest)}
		var inside string
		var err error
		if n := plainLength(rest); n > 0 {
			pat.pieces, rest = append(pat.pieces, ere.Literal(rest[:n])), rest[n:]
		} else if rest[0] == '{' {
			var closed bool
			if inside, rest, closed = strings.Cut(rest[2:], "}}"); !closed {
				return at.errorf("found start of regex string with no end '}}'")
			}
			err = p.addRegexpBlock(pat, inside)
		} else if inside, rest, err = cutBlock(rest[2:]); err == nil {
			err = p.addBlock(pat, inside, d.line)
		}
		if err != nil {
			return &sourceError{at, err}
		}
	}
	return nil
}

// plainLength returns the offset of the first "{{" or "[[". In a longer run of
// square brackets, only the last two open a block.
func plainLength(s string) int {
	for i := 0; i+1 < len(s); i++ {
		if s[i] == s[i+1] && (s[i] == '{' || s[i] == '[' && !strings.HasPrefix(s[i+2:], "[")) {
			return i
		}
	}
	return len(s)
}

// errStrayBracket ends a run with the status of a failed match, as in LLVM.
var errStrayBracket = errors.New(`unmatched "]" in a variable's block`)

// cutBlock splits s around the "]]" that no "[" within it is waiting for.
func cutBlock(s string) (inside, after string, err error) {
	depth := 0
	for i := 0; i < len(s); i++ {
		switch {
		case s[i] == '\\':
			i++
		case s[i] == '[':
			depth++
		case s[i] == ']' && depth > 0:
			depth--
		case strings.HasPrefix(s[i:], "]]"):
			return s[:i], s[i+2:], nil
		case s[i] == ']':
			return "", "", errStrayBracket
		}
	}
	return "", "", errors.New("invalid substitution block, no ]] found")
}

// addRegexpBlock adds what stands between "{{" and "}}". LLVM puts it in
// parentheses if it holds a "|", and \1 counts those.
func (p *parser) addRegexpBlock(pat *pattern, expr string) error {
	if pat.numbered && strings.Contains(expr, "|") {
		group := pat.open(capture{})
		defer func() { pat.pieces = append(pat.pieces, ere.Close(group)) }()
	}
	return p.addRegexp(pat, expr)
}

func (p *parser) addRegexp(pat *pattern, expr string) error {
	if pat.numbered {
		piece, groups, err := p.regexps.CompileNumbered(expr, len(pat.captures))
		if err != nil {
			return fmt.Errorf("invalid regex: %w", err)
		}
		pat.pieces, pat.captures = append(pat.pieces, piece), append(pat.captures, make([]capture, groups)...)
		return nil
	}
	pieces, err := p.regexps.Compile(expr)
	if err != nil {
		return fmt.Errorf("invalid regex: %w", err)
	}
	pat.pieces = append(pat.pieces, pieces...)
	return nil
}

// addBlock adds what stands between "[[" and "]]".
func (p *parser) addBlock(pat *pattern, block string, line int) error {
	if numeric, ok := strings.CutPrefix(block, "#"); ok {
		return p.addNumeric(pat, numeric, line)
	}
	name, expr, defines := strings.Cut(block, ":")
	switch group, onThisLine := pat.stringGroups[name]; {
	case defines:
		return p.addStringDefinition(pat, name, expr)
	case isLineOffset(name):
		return p.addLineOffset(pat, name, line)
	case !isName(name):
		return fmt.Errorf("invalid name '%s' in string variable use", name)
	case onThisLine:
		pat.pieces = append(pat.pieces, ere.Backref(group))
	default:
		pat.addHole(hole{spelling: name})
	}
	return nil
}

func (p *parser) addStringDefinition(pat *pattern, name, expr string) error {
	err := p.declareString(name)
	group := pat.open(capture{name: name})
	if err == nil && expr != "" {
		err = p.addRegexp(pat, expr)
	}
	pat.pieces = append(pat.pieces, ere.Close(group))
	if pat.stringGroups == nil {
		pat.stringGroups = map[string]int{}
	}
	pat.stringGroups[name] = group
	return err
}

// isLineOffset reports whether s is @LINE, @LINE+N or @LINE-N, which need no "#".
func isLineOffset(s string) bool {
	offset, ok := strings.CutPrefix(s, "@LINE")
	if !ok || offset == "" {
		return ok
	}
	digits := strings.TrimPrefix(offset[1:], "-")
	return (offset[0] == '+' || offset[0] == '-') && digits != "" && runLength(digits, isDigit) == len(digits)
}

func (p *parser) addLineOffset(pat *pattern, block string, line int) error {
	// This form is always decimal, while after "#" a leading zero means octal.
	sign := strings.TrimRight(block, "0123456789")
	digits := block[len(sign):]
	for len(digits) > 1 && digits[0] == '0' {
		digits = digits[1:]
	}
	return p.addNumeric(pat, sign+digits, line)
}

func (p *parser) addNumeric(pat *pattern, text string, line int) error {
	block, err := p.parseNumeric(text, line)
	if err != nil {
		return err
	}
	if block.name != "" {
		group := pat.open(capture{block.name, block.format})
		defer func() { pat.pieces = append(pat.pieces, ere.Close(group)) }()
	}
	if block.value == nil {
		return p.addRegexp(pat, block.format.wildcard())
	}
	pat.addHole(hole{spelling: text, value: block.value, format: block.format})
	return nil
}

func (pat *pattern) open(c capture) (group int) {
	group = len(pat.captures)
	pat.pieces, pat.captures = append(pat.pieces, ere.Open(group)), append(pat.captures, c)
	return group
}

func (pat *pattern) addHole(h hole) {
	h.piece = len(pat.pieces)
	pat.pieces, pat.holes = append(pat.pieces, ere.Literal("")), append(pat.holes, h)
}

func (h hole) fill(vars *variables) (string, error) {
	if h.value == nil {
		v, err := vars.get(h.spelling)
		if v.number != nil {
			return "", fmt.Errorf("%s is a numeric variable; write [[#%[1]s]]", h.spelling)
		}
		return v.text, err
	}
	n, err := h.value.eval(vars)
	if err != nil {
		return "", err
	}
	return h.format.spell(n)
}

// expand returns the pieces with the holes filled.
func (pat *pattern) expand(vars *variables) (ere.Pattern, error) {
	if len(pat.holes) == 0 {
		return pat.pieces, nil
	}
	pieces := slices.Clone(pat.pieces)
	for _, h := range pat.holes {
		text, err := h.fill(vars)
		if err != nil {
			return nil, err
		}
		pieces[h.piece] = ere.Literal(text)
	}
	return pieces, nil
}
