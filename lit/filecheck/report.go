package filecheck

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

const (
	maxFailuresShown = 20
	maxValuesShown   = 20
	nearestWindow    = 32 << 10 // bytes of input searched for the nearest line
)

// A mark is a remark beside a line of the dumped input.
type mark struct {
	offset int
	text   string
}

func report(out io.Writer, opts *options, input *source, failures []*failure, matches []match) {
	var marks []mark
	for _, m := range matches {
		marks = append(marks, mark{m.span.Start, m.directive.label() + " matches"})
	}
	for i, f := range failures {
		if i == maxFailuresShown {
			fmt.Fprintf(out, "and %d more failures\n", len(failures)-i)
			break
		}
		marks = append(marks, f.explain(out, input)...)
	}
	if opts.dump == dumpAlways {
		dump(out, input, marks, len(input.text))
	} else if opts.dump != dumpNever && len(failures) > 0 {
		dump(out, input, marks, int(opts.dumpContext))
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
	note := func(offset int, text string) {
		position{input, offset}.show(out, "note", text)
		marks = append(marks, mark{offset, f.directive.label() + ": " + text})
	}
	f.directive.at.show(out, "error", f.directive.name+": "+f.message)
	for _, value := range f.values[:min(len(f.values), maxValuesShown)] {
		fmt.Fprintln(out, "note:", value)
	}
	note(f.searched.Start, "scanning from here")
	if f.found != nil {
		note(f.found.Start, "found here")
	} else if offset, ok := nearestLine(f.wanted, input.text, f.searched); ok {
		note(offset, "possible intended match here")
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

// dump prints the lines of the input within context lines of a mark.
func dump(out io.Writer, input *source, marks []mark, context int) {
	slices.SortStableFunc(marks, func(a, b mark) int { return a.offset - b.offset })
	lineOf := func(m mark) int {
		line, _ := input.locate(m.offset)
		return line
	}
	fmt.Fprintln(out, "\nInput was:")
	number, shownUpTo, skipping := 0, context-1, false
	if len(marks) > 0 {
		shownUpTo = -1
	}
	for line := range strings.SplitSeq(input.text, "\n") {
		shown := number <= shownUpTo || len(marks) > 0 && lineOf(marks[0]) <= number+context
		if shown {
			fmt.Fprintf(out, "%6d | %s\n", number+1, printable(clip(line)))
		} else if !skipping {
			fmt.Fprintln(out, "   ...")
		}
		for ; len(marks) > 0 && lineOf(marks[0]) == number; marks = marks[1:] {
			fmt.Fprintf(out, "       ^ %s\n", marks[0].text)
			shownUpTo = number + context
		}
		number, skipping = number+1, !shown
	}
}
