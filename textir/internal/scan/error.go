package scan

import (
	"strings"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/lexer"
)

// A syntaxError unwinds the reader to [Catch], since the first fault in a text ends it.
type syntaxError struct{ err error }

// Catch runs read, and returns the error that it failed with.
func Catch(read func()) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case syntaxError:
			err = r.err
		default:
			panic(r)
		}
	}()
	read()
	return nil
}

// Fail ends the reading with a *diag.Diagnostic or a diag.List.
func Fail(err error) { panic(syntaxError{err}) }

func (c *Cursor) ErrorAt(offset int, format string, args ...any) *diag.Diagnostic {
	return c.source.Errorf(diag.At(offset), format, args...)
}

// FailAt fails at the token that begins at offset. If that is no token, it says so instead.
func (c *Cursor) FailAt(offset int, format string, args ...any) {
	c.FailIfInvalid(offset)
	Fail(c.ErrorAt(offset, format, args...))
}

// FailBefore fails because the token at offset is the wrong one. As in MLIR, the error
// points at the end of the token before, where something is missing.
func (c *Cursor) FailBefore(offset int, format string, args ...any) {
	c.FailIfInvalid(offset)
	if offset == len(c.Text) {
		offset = max(offset-1, c.Start)
	}
	Fail(c.ErrorAt(c.EndBefore(offset), format, args...))
}

// EndBefore returns where the token before offset ends, or offset if there is none.
func (c *Cursor) EndBefore(offset int) int {
	before := strings.TrimRight(c.Text[c.Start:offset], " \t")
	for strings.HasSuffix(before, "\n") || strings.HasSuffix(before, "\r") {
		before = before[:len(before)-1]
		line := strings.LastIndexAny(before, "\r\n") + 1
		if comment := strings.Index(before[line:], "//"); comment >= 0 {
			before = before[:line+comment]
		}
		before = strings.TrimRight(before, " \t")
	}
	if before != "" {
		return c.Start + len(before)
	}
	return offset
}

func (c *Cursor) FailIfInvalid(offset int) {
	scanner := lexer.New(c.Text, offset)
	if token := scanner.Scan(); token.Kind == lexer.Invalid {
		Fail(c.ErrorAt(int(token.Offset), "%s", token.Text))
	}
}

// Expect passes over a punctuation mark. The message of its absence ends with context.
func (c *Cursor) Expect(mark byte, context string) {
	if !c.Accept(mark) {
		c.FailBefore(c.Offset(), "expected '%c'%s", mark, context)
	}
}

// OpPrefix begins the messages that MLIR gives in the name of the op that is being read.
func (c *Cursor) OpPrefix() string {
	if c.Op == "" {
		return ""
	}
	return "custom op '" + c.Op + "' "
}

// Explain runs read, and adds a second error if that fails, as MLIR does for a parameter.
func Explain(read func(), more func() *diag.Diagnostic) {
	if err := Catch(read); err != nil {
		Fail(append(diag.ListOf(err), more()))
	}
}

// TokenAfter returns the offset of what follows t.
func (c *Cursor) TokenAfter(t Token) int {
	scanner := lexer.New(c.Text, t.Pos.Offset+len(t.Value))
	return scanner.Offset()
}

func (c *Cursor) FailTooDeep(offset int) {
	c.FailAt(offset, "the nesting of types or attributes is deeper than %d, which is the limit", max(limit.TypeNesting, limit.AttrNesting))
}
