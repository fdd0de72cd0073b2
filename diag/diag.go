// Package diag holds positions in text and binaries, and the messages about them.
//
// Begin with [Diagnostic]. Every error about an input is a *Diagnostic or a [List] of
// them, and errors.As finds the first *Diagnostic in either.
package diag

import (
	"errors"
	"fmt"
	"strings"
)

// Severity is the kind of a diagnostic.
type Severity uint8

// The severities.
const (
	Error Severity = iota
	Warning
	Note
	Remark
)

func (s Severity) String() string {
	return [...]string{"error", "warning", "note", "remark"}[s%4]
}

// A Diagnostic is a message about a place in a source.
type Diagnostic struct {
	Severity Severity
	Source   *Source
	Pos      Pos
	Message  string
	Notes    []*Diagnostic

	// BeyondMLIR marks a message that MLIR would not give for the same input, so that
	// a test written for MLIR need not expect it.
	BeyondMLIR bool
}

// Errorf returns an error at pos. The source may be nil.
func (s *Source) Errorf(pos Pos, format string, args ...any) *Diagnostic {
	return &Diagnostic{Source: s, Pos: pos, Message: fmt.Sprintf(format, args...)}
}

// Notef adds a note about another place in the same source, and returns d.
func (d *Diagnostic) Notef(pos Pos, format string, args ...any) *Diagnostic {
	note := d.Source.Errorf(pos, format, args...)
	note.Severity = Note
	d.Notes = append(d.Notes, note)
	return d
}

// Position resolves the diagnostic's place.
func (d *Diagnostic) Position() Position { return d.Source.Position(d.Pos) }

// Error returns the diagnostic on one line, without its notes.
func (d *Diagnostic) Error() string { return d.headline(palette{}) }

// A List is several diagnostics as one error.
type List []*Diagnostic

func (l List) Error() string {
	lines := make([]string, len(l))
	for i, d := range l {
		lines[i] = d.Error()
	}
	return strings.Join(lines, "\n")
}

// Unwrap returns the diagnostics, for errors.As.
func (l List) Unwrap() []error {
	errs := make([]error, len(l))
	for i, d := range l {
		errs[i] = d
	}
	return errs
}

// Err returns l if it holds an error, and nil if it holds only warnings or nothing.
func (l List) Err() error {
	for _, d := range l {
		if d.Severity == Error {
			return l
		}
	}
	return nil
}

// ListOf returns the diagnostics in err, or nil if it holds none.
func ListOf(err error) List {
	if list, ok := errors.AsType[List](err); ok {
		return list
	}
	if d, ok := errors.AsType[*Diagnostic](err); ok {
		return List{d}
	}
	return nil
}
