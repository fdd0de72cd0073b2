package convert

import (
	"errors"
	"io"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/assembly"
	"github.com/spvir/spvir/internal/cli/command"
	"github.com/spvir/spvir/internal/cli/join"
	"github.com/spvir/spvir/lit/expect"
)

// A reporter prints the diagnostics of one piece, or under --verify-diagnostics compares
// them with what the piece expects.
type reporter struct {
	*Session
	piece    Piece
	expected *expect.Set
	failed   bool

	assembled map[string]*assembly.Program // by the name of the input
	joined    *join.Files
}

func (s *Session) newReporter(p Piece) *reporter {
	r := &reporter{Session: s, piece: p}
	if s.verifyDiagnostics == "" || p.Source == nil {
		return r
	}
	var err error
	r.expected, err = expect.Parse(p.Text(), p.Source.Position(diag.At(p.Start)).Line)
	if fault, ok := errors.AsType[*expect.SyntaxError](err); ok {
		r.complain(fault.Offset, fault.Message)
	}
	return r
}

func (r *reporter) show(d *diag.Diagnostic) {
	r.failed = r.failed || d.Severity == diag.Error
	_, _ = io.WriteString(r.Stderr, d.Render(r.messages.color)) // there is nowhere to report this failing
}

func (r *reporter) complain(offset int, message string) {
	r.show(r.piece.Source.Errorf(diag.At(r.piece.Start+offset), "%s", message))
}

func (r *reporter) add(d *diag.Diagnostic) { r.addIfExpected(d, d.BeyondMLIR && !r.Strict) }

// addIfExpected takes a diagnostic that, if optional, a test need not expect.
func (r *reporter) addIfExpected(d *diag.Diagnostic, optional bool) {
	r.relocate(d)
	if r.expected == nil {
		if d = r.messages.filter(d); d != nil {
			r.show(d)
		}
		return
	}
	optional = optional || r.verifyDiagnostics == "only-expected"
	r.compare(d, optional)
	for _, note := range d.Notes {
		r.compare(note, optional || note.BeyondMLIR)
	}
}

func (r *reporter) compare(d *diag.Diagnostic, optional bool) {
	severity := [...]expect.Severity{diag.Error: expect.Error, diag.Warning: expect.Warning, diag.Note: expect.Note, diag.Remark: expect.Remark}[d.Severity]
	line := d.Position().Line
	if r.expected.Match(severity, line, d.Message) || optional {
		return
	}
	if complaint, near := r.expected.Unexpected(severity, line, d.Message); near != nil {
		r.complain(near.Offset, complaint)
	} else {
		r.show(d.Source.Errorf(d.Pos, "%s", complaint))
	}
}

// finish takes the outcome of the piece. It returns command.ErrReported if the piece has failed,
// or err itself if that is not about the input.
func (r *reporter) finish(err error) error {
	diagnostics := diag.ListOf(err)
	if err != nil && diagnostics == nil {
		return err
	}
	for _, d := range diagnostics {
		r.add(d)
	}
	if r.expected != nil {
		for _, missing := range r.expected.Missing() {
			r.complain(missing.Offset, missing.NotProduced())
		}
	}
	if r.failed {
		return command.ErrReported
	}
	return nil
}
