package read

import (
	"bytes"
	"slices"
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/lexer"
	"github.com/spvir/spvir/textir/internal/conventions"
	"github.com/spvir/spvir/textir/internal/scan"
)

// A lineCache remembers ops by their spelling. Without the names of values, most lines of
// a module repeat an earlier one.
type lineCache struct {
	known map[string]*knownLine

	// Of the latest line:
	key   []byte // its text from the op's name on, with a bare % for each operand
	uses  []use
	after lexer.Scanner // at the token that follows
}

type knownLine struct {
	row      *opdef.Row
	attrs    *ir.Attr
	result   *ir.Type
	operands []*ir.Type
}

// skim takes in the line at start, and reports whether it may be an op without regions or edges.
// A string or a comment can mislead it, but then the line is never remembered.
func (c *lineCache) skim(text string, start int) bool {
	const reach = 1 << 10
	length := strings.IndexByte(text[start:min(start+reach, len(text))], '\n')
	if length <= 0 || text[start+length-1] == '{' || strings.IndexByte(text[start:start+length], '^') >= 0 {
		return false
	}
	if text[start+length-1] == ')' {
		if location := strings.Index(text[start:start+length], " loc("); location > 0 {
			length = location
		}
	}
	text, c.after = text[:start+length], lexer.New(text, start+length)
	key, uses := c.key[:0], c.uses[:0]
	for {
		before := strings.IndexByte(text[start:], '%')
		if before < 0 {
			break
		}
		at := start + before
		name := plainName(text[at:])
		if name == "" {
			return false
		}
		key, uses = append(key, text[start:at+1]...), append(uses, use{valueKey{name: name}, int32(at)})
		start = at + len(name)
	}
	c.key, c.uses = append(key, text[start:]...), uses
	return true
}

// endsAlike completes the key. Where an op ends may depend on what follows its line, so
// that must be a value, which the key notes, or something that continues no op.
func (c *lineCache) endsAlike(text string) bool {
	next := c.after.Peek()
	if next == '%' {
		c.key = append(c.key, '\n')
		return true
	}
	rest := text[c.after.End():]
	return next == '}' || next == '^' || strings.HasPrefix(rest, scan.DialectPrefix) || strings.HasPrefix(rest, "loc(")
}

// ownForm reads an op in the syntax of its row.
func (r *reader) ownForm() *ir.Op {
	offset, c := r.Offset(), &r.lines
	if r.legacy != nil || !c.skim(r.Text, offset) || !c.endsAlike(r.Text) {
		return r.readForm(offset)
	}
	if known := c.known[string(c.key)]; known != nil {
		return r.repeat(known, offset)
	}
	op := r.readForm(offset)
	if r.isWholeLine(op) {
		c.remember(op)
	}
	return op
}

func (r *reader) repeat(known *knownLine, offset int) *ir.Op {
	operands := r.draft.operands[:0]
	for i, t := range known.operands {
		operands = append(operands, r.resolve(r.lines.uses[i], t))
	}
	r.Op, r.Scanner, r.draft.operands, r.builder.Pos = known.row.Name, r.lines.after, operands, r.pos(offset)
	return r.builder.Simple(known.row.Info(), known.result, known.attrs, operands...)
}

// isWholeLine reports whether the latest line alone gave op, with its operands in their order.
// A comment would not do, since skim may end a later line inside one.
func (r *reader) isWholeLine(op *ir.Op) bool {
	return conventions.IsSelfContained(op) && !bytes.Contains(r.lines.key, []byte("//")) &&
		op.NumResults() <= 1 && op.NumOperands() == len(r.lines.uses) && r.Offset() == r.lines.after.End() && slices.Equal(r.draft.resolved, r.lines.uses)
}

func (c *lineCache) remember(op *ir.Op) {
	const most = 1 << 14
	if c.known == nil || len(c.known) == most {
		c.known = map[string]*knownLine{}
	}
	known := &knownLine{opdef.Of(op), op.Attrs(), op.Type(), make([]*ir.Type, op.NumOperands())}
	for i, operand := range op.Operands() {
		known.operands[i] = operand.Type()
	}
	c.known[string(c.key)] = known
}
