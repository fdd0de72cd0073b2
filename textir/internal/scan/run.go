package scan

import "strings"

// ScanRun makes one token of the literals that begin a list, which may be millions.
// They may stand in further lists, up to a depth.
func (c *Cursor) ScanRun(depth int) (run Token, ok bool) {
	element := func() bool {
		if depth == 0 || !c.Accept('[') {
			return c.scanLiteral()
		}
		_, ok := c.ScanRun(depth - 1)
		return ok && c.Accept(']')
	}
	start := c.Offset()
	if !c.Extend(element) {
		return Token{}, false
	}
	suffix := NumberSuffix(c.Text[start:c.End()])
	for c.Extend(func() bool { return c.Accept(',') && (c.scanNumberWith(suffix) || element()) }) {
	}
	return c.Taken(Run, start), true
}

// NumberSuffix returns the " : f32" of a literal that is a number with a type, or else "".
func NumberSuffix(literal string) string {
	if i := strings.Index(literal, " : "); i >= 0 && IsNumber(literal[:i]) {
		return literal[i:]
	}
	return ""
}

// scanNumberWith passes over a number, if suffix and then a comma come right after it.
func (c *Cursor) scanNumberWith(suffix string) bool {
	ahead := c.Scanner
	n := NextNumber(&ahead)
	rest, found := strings.CutPrefix(c.Text[ahead.End():], suffix)
	if suffix == "" || !n.IsNumeric() || !found || !strings.HasPrefix(rest, ",") {
		return false
	}
	c.Seek(len(c.Text) - len(rest))
	return true
}

// scanLiteral passes over a symbol, a bool, or a literal whose type is a scalar or a vector of one.
func (c *Cursor) scanLiteral() bool {
	if strings.IndexByte("0123456789-@dtf", c.Peek()) < 0 {
		return false
	}
	switch literal := c.ScanAtom().Value; {
	case strings.HasPrefix(literal, "@") || literal == "true" || literal == "false":
		return true
	case !TakesType(literal) || !c.Accept(':'):
		return false
	}
	if !c.AcceptText("vector") {
		name := c.Word()
		return name != "" && !TakesParameters(name)
	}
	if !c.Accept('<') {
		return false
	}
	_, sized := c.ScanSize()
	return sized && c.Word() != "" && c.Accept('>')
}

// ScanMembers makes one token of the short members of a struct that come next and have a comma
// after them, and counts them.
func (c *Cursor) ScanMembers() (run Token, count int) {
	start := c.Offset()
	for c.Extend(func() bool { return (count == 0 || c.Accept(',')) && c.scanMember() }) {
		count++
	}
	if count == 0 {
		return Token{}, 0
	}
	return c.Taken(Run, start), count
}

// scanMember passes over what stands before the next comma outside brackets, and judges none of it.
func (c *Cursor) scanMember() bool {
	const longest = 64 // tokens
	depth := 0
	for range longest {
		switch next := c.ScanAtom(); {
		case next.Type == Head:
			depth++
		case next.Type == Atom:
		case next.Value == "":
			return false
		case strings.Contains("<([{", next.Value):
			depth++
		case strings.Contains(">)]}", next.Value):
			depth--
		case next.Value == "," && depth == 0:
			return false
		}
		if ahead := c.Scanner; depth < 0 || depth == 0 && ahead.Peek() == ',' {
			return depth == 0
		}
	}
	return false
}
