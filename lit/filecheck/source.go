package filecheck

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spvir/spvir/internal/base/textfile"
)

const (
	blanks   = " \t"
	maxShown = 200 // bytes of one line or value in a message
)

// A source is a check file, the input, or the value of a flag.
type source struct {
	name       string
	text       string
	lineStarts []int // made for the first message
}

// canonical drops the CR of each CRLF and, unless strict, turns each run of
// spaces and tabs into one space. It overwrites data.
func canonical(data []byte, strict bool) string {
	n, inRun := 0, false
	for i, c := range data {
		blank := !strict && (c == ' ' || c == '\t')
		if blank {
			c = ' '
		}
		if !(blank && inRun) && !(c == '\r' && i+1 < len(data) && data[i+1] == '\n') {
			data[n] = c
			n++
		}
		inRun = blank
	}
	return string(data[:n])
}

// locate returns the line and the column of an offset, both from 0.
func (s *source) locate(offset int) (line, column int) {
	if s.lineStarts == nil {
		start := 0
		for line := range strings.SplitSeq(s.text, "\n") {
			s.lineStarts = append(s.lineStarts, start)
			start += len(line) + 1
		}
	}
	next, _ := slices.BinarySearch(s.lineStarts, offset+1)
	return next - 1, offset - s.lineStarts[next-1]
}

// lineAt returns the text from offset to the end of its line.
func (s *source) lineAt(offset int) string {
	line, _, _ := strings.Cut(s.text[offset:], "\n")
	return line
}

type position struct {
	source *source
	offset int
}

// A colorWriter gets its messages in colour.
type colorWriter struct{ io.Writer }

const plainColor = "\x1b[0m"

var severityColors = map[string]string{"error": "\x1b[1;31m", "warning": "\x1b[1;35m", "remark": "\x1b[1;34m", "note": "\x1b[1m"}

// show prints a message, the line it is about, and a caret.
func (p position) show(out io.Writer, severity, message string) {
	line, column := p.source.locate(p.offset)
	before := p.source.text[p.offset-column : p.offset]
	if column > maxShown {
		before = "..." + before[column-maxShown/2:]
	}
	before = printable(before)
	if _, colored := out.(colorWriter); colored {
		severity = severityColors[severity] + severity + plainColor
	}
	fmt.Fprintf(out, "%s:%d:%d: %s: %s\n%s%s\n%*s^\n", printable(p.source.name), line+1, column+1, severity,
		printable(message), before, printable(clip(p.source.lineAt(p.offset))), utf8.RuneCountInString(before), "")
}

func printable(s string) string { return textfile.Printable(strings.ReplaceAll(s, "\t", " ")) }

func clip(s string) string {
	if len(s) > maxShown {
		return s[:maxShown] + "..."
	}
	return s
}

// A sourceError is a fault in a directive or in a flag's value.
type sourceError struct {
	at  position
	err error
}

func (e *sourceError) Error() string { return clip(e.err.Error()) }
func (e *sourceError) Unwrap() error { return e.err }

func (p position) errorf(format string, args ...any) error {
	return &sourceError{p, fmt.Errorf(format, args...)}
}
