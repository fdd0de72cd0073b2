// Package expect compares diagnostics with the expected-error, -warning, -note
// and -remark comments of a test file, as MLIR's --verify-diagnostics does.
//
// [Parse] the text, give each diagnostic and each of its notes to [Set.Match],
// report those that fail with [Set.Unexpected], and last report [Set.Missing].
package expect

import (
	"fmt"

	"github.com/spvir/spvir/lit/internal/ere"
)

// Severity is the kind of a diagnostic.
type Severity uint8

// The severities, as in "expected-error".
const (
	Error Severity = iota
	Warning
	Note
	Remark
)

var severityNames = [...]string{"error", "warning", "note", "remark"}

func (s Severity) String() string {
	if int(s) >= len(severityNames) {
		return fmt.Sprintf("severity(%d)", uint8(s))
	}
	return severityNames[s]
}

// An Expectation is one expected-* comment.
type Expectation struct {
	Severity Severity
	Text     string // between the outer braces
	Line     int    // of the comment, in the file
	Offset   int    // of "expected-", in the text given to Parse

	pattern ere.Pattern
	met     bool
}

// NotProduced returns the message for an expectation that nothing met.
func (e Expectation) NotProduced() string {
	return fmt.Sprintf(`expected %s "%s" was not produced`, e.Severity, e.Text)
}

// A Set holds the expectations of one text, for one goroutine at a time.
type Set struct {
	all    []*Expectation
	byLine map[int][]*Expectation // 0 holds those @unknown
}

// Match reports whether a diagnostic is expected, and counts the first
// expectation that fits as met. Line 0 stands for an unknown location.
func (s *Set) Match(severity Severity, line int, message string) bool {
	for _, e := range s.byLine[line] {
		if e.Severity == severity && e.fits(message) {
			e.met = true
			return true
		}
	}
	return false
}

// Unexpected returns the complaint about a diagnostic that [Set.Match] refused.
// If only its severity is wrong, near is the expectation to report it at.
func (s *Set) Unexpected(severity Severity, line int, message string) (complaint string, near *Expectation) {
	for _, e := range s.byLine[line] {
		if e.fits(message) {
			near = e
		}
	}
	if near != nil {
		return fmt.Sprintf("'%s' diagnostic emitted when expecting a '%s'", severity, near.Severity), near
	}
	return fmt.Sprintf("unexpected %s: %s", severity, message), nil
}

// Missing returns the expectations not met so far, in the order of the text.
func (s *Set) Missing() []Expectation {
	var missing []Expectation
	for _, e := range s.all {
		if !e.met {
			missing = append(missing, *e)
		}
	}
	return missing
}

func (e *Expectation) fits(message string) bool {
	_, _, ok := ere.NewText(message, false).Find(e.pattern, ere.Span{End: len(message)})
	return ok
}
