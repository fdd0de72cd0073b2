package lit

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spvir/spvir/internal/base/limit"
)

type featureSet []string

// evaluate computes a condition made of features, "true", !, &&, || and parentheses.
func (f featureSet) evaluate(text string) (bool, error) {
	c := condition{features: f, rest: text}
	holds := c.or(0)
	if c.err == nil && strings.TrimSpace(c.rest) != "" {
		c.err = errors.New("expected '&&' or '||'")
	}
	if c.err != nil {
		return false, fmt.Errorf("%w in condition %.100q", c.err, strings.TrimSpace(text))
	}
	return holds, nil
}

type condition struct {
	features featureSet
	rest     string
	err      error
}

func (c *condition) eat(token string) (ok bool) {
	if c.err == nil {
		c.rest, ok = strings.CutPrefix(strings.TrimLeft(c.rest, " \t"), token)
	}
	return ok
}

func (c *condition) or(depth int) bool {
	holds := c.and(depth)
	for c.eat("||") {
		holds = c.and(depth) || holds
	}
	return holds
}

func (c *condition) and(depth int) bool {
	holds := c.operand(depth)
	for c.eat("&&") {
		holds = c.operand(depth) && holds
	}
	return holds
}

func (c *condition) operand(depth int) bool {
	switch {
	case depth > limit.LitNesting:
		c.err = fmt.Errorf("more than %d levels of nesting", limit.LitNesting)
		return false
	case c.eat("!"):
		return !c.operand(depth + 1)
	case c.eat("("):
		holds := c.or(depth + 1)
		if !c.eat(")") && c.err == nil {
			c.err = errors.New("expected ')'")
		}
		return holds
	}
	return c.feature()
}

// feature reads a name, parts of which may be regular expressions in double braces.
func (c *condition) feature() bool {
	var expr strings.Builder
	for {
		rest := strings.TrimLeft(c.rest, "-+=._"+alphanumerics)
		expr.WriteString(regexp.QuoteMeta(c.rest[:len(c.rest)-len(rest)]))
		c.rest = rest
		if !strings.HasPrefix(rest, "{{") {
			break
		}
		inside, after, closed := strings.Cut(rest[2:], "}}")
		if !closed {
			c.err = errors.New("expected '}}'")
			return false
		}
		expr.WriteString("(?:" + inside + ")")
		c.rest = after
	}
	name, err := regexp.Compile("^" + expr.String() + "$")
	if c.err = err; expr.Len() == 0 {
		c.err = errors.New("expected a feature")
	}
	return c.err == nil && (expr.String() == "true" || slices.ContainsFunc(c.features, name.MatchString))
}

const alphanumerics = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
