package filecheck

import (
	"fmt"
	"io"
	"slices"
	"strings"
)

const dumpLegend = `A dump shows the input with a number before each line, and remarks below it:

  N | text    line N of the input, with each run of blanks as one space
    ^ remark  what a directive did on the line above
  ...         lines that are left out

--dump-input-filter chooses the lines, and --dump-input-context adds those around them.
-v adds a remark for each match, and -vv for each match that is excluded or discarded.
`

// dump prints the lines of the input within context lines of those that filter chooses.
func dump(out io.Writer, input *source, marks []mark, filter dumpFilter, context int) {
	slices.SortStableFunc(marks, func(a, b mark) int { return a.offset - b.offset })
	lineOf := func(offset int) int {
		line, _ := input.locate(offset)
		return line
	}
	var chosen []span // of lines, by their starts
	for _, m := range marks {
		first, last := lineOf(m.offset), lineOf(m.offset)
		if filter == showCovered {
			last = lineOf(max(m.end-1, m.offset))
		}
		if m.isError || filter != showErrors {
			chosen = append(chosen, span{Start: first - context, End: last + context + 1})
		}
	}
	fmt.Fprintln(out, "\nInput was:")
	number, skipping := 0, false
	for line := range strings.SplitSeq(input.text, "\n") {
		for len(chosen) > 0 && chosen[0].End <= number {
			chosen = chosen[1:]
		}
		shown := filter == showAll || len(chosen) > 0 && chosen[0].Start <= number
		if shown {
			fmt.Fprintf(out, "%6d | %s\n", number+1, printable(clip(line)))
		} else if !skipping {
			fmt.Fprintln(out, "   ...")
		}
		for ; len(marks) > 0 && lineOf(marks[0].offset) == number; marks = marks[1:] {
			if shown {
				fmt.Fprintf(out, "       ^ %s\n", marks[0].text)
			}
		}
		number, skipping = number+1, !shown
	}
}
