package filecheck

import (
	"cmp"
	"fmt"
	"io"
	"strings"
)

const (
	maxFailuresShown = 20
	maxValuesShown   = 20
	nearestWindow    = 32 << 10 // bytes of input searched for the nearest line
)

// A mark is a remark beside a line of the dumped input.
type mark struct {
	offset  int
	text    string
	end     int // of what the remark is about
	isError bool
}

var outcomeTexts = [...]struct{ mark, remark, note string }{
	matched:   {"matches", "expected string found in input", "found here"},
	absent:    {"does not match from here on", "excluded string not found in input", "scanning from here"},
	discarded: {"overlaps an earlier match", "match discarded, overlaps earlier DAG match", "found here"},
}

func report(out io.Writer, opts *options, input *source, failures []*failure, matches []match) {
	var marks []mark
	for _, m := range matches {
		d, texts := m.directive, outcomeTexts[m.outcome]
		if opts.dump == dumpNever {
			d.at.show(out, "remark", d.name+": "+texts.remark)
			position{input, m.span.Start}.show(out, "note", texts.note)
		}
		marks = append(marks, mark{offset: m.span.Start, text: d.label() + " " + texts.mark, end: m.span.End})
	}
	for i, f := range failures {
		if i == maxFailuresShown {
			fmt.Fprintf(out, "and %d more failures\n", len(failures)-i)
			break
		}
		marks = append(marks, f.explain(out, input)...)
	}
	if opts.dump == dumpAlways {
		dump(out, input, marks, cmp.Or(opts.dumpFilter, showAll), opts.dumpContext.lines())
	} else if opts.dump != dumpNever && len(failures) > 0 {
		dump(out, input, marks, cmp.Or(opts.dumpFilter, showErrors), opts.dumpContext.lines())
	}
}

func (d *directive) label() string {
	if d.line == 0 {
		return d.name
	}
	return fmt.Sprintf("%s of line %d", d.name, d.line)
}

// explain prints a failure, and returns the places in the input that it names.
func (f *failure) explain(out io.Writer, input *source) (marks []mark) {
	note := func(offset, end int, text string) {
		position{input, offset}.show(out, "note", text)
		marks = append(marks, mark{offset, f.directive.label() + ": " + text, end, true})
	}
	f.directive.at.show(out, "error", f.directive.name+": "+f.message)
	for _, value := range f.values[:min(len(f.values), maxValuesShown)] {
		fmt.Fprintln(out, "note:", value)
	}
	note(f.searched.Start, f.searched.End, "scanning from here")
	if f.found != nil {
		note(f.found.Start, f.found.End, "found here")
	} else if offset, ok := nearestLine(f.wanted, input.text, f.searched); ok {
		note(offset, offset, "possible intended match here")
	}
	return marks
}

// nearestLine finds the line that holds the most of wanted, in order.
func nearestLine(wanted, text string, within span) (offset int, ok bool) {
	wanted = wanted[:min(len(wanted), maxShown)]
	best := (len(wanted) + 1) / 2 // Less than half is no likeness.
	start := within.Start
	for line := range strings.Lines(text[start:min(within.End, start+nearestWindow)]) {
		if lacking := len(wanted) - commonLength(wanted, line); lacking < best {
			best, offset, ok = lacking, start+len(line)-len(strings.TrimLeft(line, blanks)), true
		}
		start += len(line)
	}
	return offset, ok
}

// commonLength returns the length of the longest common subsequence.
func commonLength(a, b string) int {
	row := make([]int, len(a)+1)
	for j := range len(b) {
		diagonal := 0
		for i := range len(a) {
			length := max(row[i], row[i+1])
			if a[i] == b[j] {
				length = diagonal + 1
			}
			diagonal, row[i+1] = row[i+1], length
		}
	}
	return row[len(a)]
}
