package diag

import (
	"strings"
	"unicode/utf8"

	"github.com/spvir/spvir/internal/base/textfile"
)

// What is longer than these is cut, since one line may be megabytes long.
const (
	shownMessage = 700
	shownLine    = 200
	ellipsis     = "..."
)

// A palette holds the escape sequences around each part; the zero one is plain.
type palette struct {
	bold, caret, reset string
	severity           [4]string
}

var terminal = palette{
	bold: "\x1b[1m", caret: "\x1b[1;32m", reset: "\x1b[0m",
	severity: [4]string{Error: "\x1b[1;31m", Warning: "\x1b[1;35m", Note: "\x1b[1;36m", Remark: "\x1b[1;34m"},
}

// Render returns the diagnostic and its notes, each with its source line and a caret.
// No control character of the input reaches the result.
func (d *Diagnostic) Render(color bool) string {
	var out strings.Builder
	colors := palette{}
	if color {
		colors = terminal
	}
	d.render(&out, colors)
	return out.String()
}

func (d *Diagnostic) render(out *strings.Builder, colors palette) {
	out.WriteString(d.headline(colors) + "\n")
	if at := d.Position(); at.Line > 0 {
		line := d.Source.line(at.Line)
		column := min(at.Column-1, len(line))
		before := textfile.Printable(keepEnd(line[:column], shownLine/2))
		after := textfile.Printable(keepStart(line[column:], max(shownLine-column, shownLine/2)))
		out.WriteString(before + after + "\n" + strings.Map(blank, before) + colors.caret + "^" + colors.reset + "\n")
	}
	for _, note := range d.Notes {
		note.render(out, colors)
	}
}

func (d *Diagnostic) headline(colors palette) string {
	message := textfile.Printable(d.Message) // before cutting, since escapes are longer
	if len(message) > shownMessage {
		message = keepStart(message, shownMessage*2/3) + keepEnd(message, shownMessage/3)[len(ellipsis):]
	}
	if d.Source.IsBinary() && d.Pos != 0 {
		if instruction := d.Source.describe(d.Pos.Offset()); instruction != "" {
			message = keepStart(instruction, shownLine) + ": " + message
		}
	}
	return colors.bold + textfile.Printable(d.Position().String()) + ": " +
		colors.severity[d.Severity%4] + d.Severity.String() + ": " + colors.reset +
		colors.bold + textfile.Printable(message) + colors.reset
}

// blank keeps tabs, so that the caret lines up whatever their width.
func blank(r rune) rune {
	if r == '\t' {
		return r
	}
	return ' '
}

func keepStart(s string, length int) string {
	if len(s) <= length {
		return s
	}
	for length > 0 && !utf8.RuneStart(s[length]) {
		length--
	}
	return s[:length] + ellipsis
}

func keepEnd(s string, length int) string {
	if len(s) <= length {
		return s
	}
	start := len(s) - length
	for start < len(s) && !utf8.RuneStart(s[start]) {
		start++
	}
	return ellipsis + s[start:]
}
