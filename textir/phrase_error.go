package textir

import (
	"strings"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/lexer"
)

// A syntaxError unwinds the reader to [catch], since the first fault in a text ends it.
type syntaxError struct{ err error }

// catch runs read, and returns the error that it failed with.
func catch(read func()) (err error) {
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

// fail ends the reading with a *diag.Diagnostic or a diag.List.
func fail(err error) { panic(syntaxError{err}) }

func (b *phrasebook) errorAt(offset int, format string, args ...any) *diag.Diagnostic {
	return b.source.Errorf(diag.At(offset), format, args...)
}

// failAt fails at the token that begins at offset. If that is no token, it says so instead.
func (b *phrasebook) failAt(offset int, format string, args ...any) {
	b.failIfInvalid(offset)
	fail(b.errorAt(offset, format, args...))
}

// failBefore fails because the token at offset is the wrong one. As in MLIR, the error
// points at the end of the token before, where something is missing.
func (b *phrasebook) failBefore(offset int, format string, args ...any) {
	b.failIfInvalid(offset)
	if offset == len(b.text) {
		offset = max(offset-1, b.start)
	}
	before := strings.TrimRight(b.text[b.start:offset], " \t")
	for strings.HasSuffix(before, "\n") || strings.HasSuffix(before, "\r") {
		before = before[:len(before)-1]
		line := strings.LastIndexAny(before, "\r\n") + 1
		if comment := strings.Index(before[line:], "//"); comment >= 0 {
			before = before[:line+comment]
		}
		before = strings.TrimRight(before, " \t")
	}
	if before != "" {
		offset = b.start + len(before)
	}
	fail(b.errorAt(offset, format, args...))
}

func (b *phrasebook) failIfInvalid(offset int) {
	scanner := lexer.New(b.text, offset)
	if token := scanner.Scan(); token.Kind == lexer.Invalid {
		fail(b.errorAt(int(token.Offset), "%s", token.Text))
	}
}

// expect passes over a punctuation mark. The message of its absence ends with context.
func (p *phrases) expect(mark byte, context string) {
	if !p.Accept(mark) {
		p.failBefore(p.Offset(), "expected '%c'%s", mark, context)
	}
}

// opPrefix begins the messages that MLIR gives in the name of the op that is being read.
func (p *phrases) opPrefix() string {
	if p.op == "" {
		return ""
	}
	return "custom op '" + p.op + "' "
}

// explain runs read, and adds a second error if that fails, as MLIR does for a parameter.
func explain(read func(), more func() *diag.Diagnostic) {
	if err := catch(read); err != nil {
		fail(append(diag.ListOf(err), more()))
	}
}

// tokenAfter returns the offset of what follows t.
func (b *phrasebook) tokenAfter(t token) int {
	scanner := lexer.New(b.text, t.Pos.Offset+len(t.Value))
	return scanner.Offset()
}

func (b *phrasebook) failTooDeep(offset int) {
	b.failAt(offset, "the nesting of types or attributes is deeper than %d, which is the limit", max(limit.TypeNesting, limit.AttrNesting))
}
