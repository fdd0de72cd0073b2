package pipeline

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/spf13/pflag"

	"github.com/spvir/spvir/internal/cli/command"
)

// A timesheet sums the time of each step over all jobs, for --mlir-timing.
type timesheet struct {
	wanted, byTime, asJSON bool

	mu      sync.Mutex
	entries []timeEntry
}

type timeEntry struct {
	name string
	took time.Duration
}

func (s *timesheet) addFlags(flags *pflag.FlagSet) {
	flags.BoolVar(&s.wanted, "mlir-timing", false, "report the time of each step to standard error")
	command.Choice(flags, "mlir-timing-display", "order the steps as they ran, or by time", []string{"tree", "list"}, func(i int) { s.byTime = i == 1 })
	command.Choice(flags, "mlir-output-format", "the form of that report", []string{"text", "json"}, func(i int) { s.asJSON = i == 1 })
}

// Time returns what to call at the end of a step other than a pass.
func (p *Pipeline) Time(step string) (done func()) {
	start := time.Now()
	return func() { p.times.add(step, time.Since(start)) }
}

func (s *timesheet) add(name string, took time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.IndexFunc(s.entries, func(entry timeEntry) bool { return entry.name == name }); i >= 0 {
		s.entries[i].took += took
	} else {
		s.entries = append(s.entries, timeEntry{name, took})
	}
}

// report starts the clock, and returns what to call at the end.
func (s *timesheet) report(out io.Writer) (done func()) {
	start := time.Now()
	return func() {
		if s.wanted {
			s.write(out, time.Since(start))
		}
	}
}

func (s *timesheet) write(out io.Writer, total time.Duration) {
	if s.byTime {
		slices.SortStableFunc(s.entries, func(a, b timeEntry) int { return cmp.Compare(b.took, a.took) })
	}
	rest := total
	for _, entry := range s.entries {
		rest -= entry.took
	}
	var lines []string
	for _, entry := range append(s.entries, timeEntry{"Rest", max(rest, 0)}, timeEntry{"Total", total}) { // jobs side by side pass the total
		form := "%10.4f (%5.1f%%)  %s"
		if s.asJSON {
			form = `{"wall": {"duration": %8.4f, "percentage": %5.1f}, "name": %q}`
		}
		lines = append(lines, fmt.Sprintf(form, entry.took.Seconds(), 100*float64(entry.took)/float64(max(total, 1)), entry.name))
	}
	if s.asJSON {
		fmt.Fprintf(out, "[\n%s\n]\n", strings.Join(lines, ",\n"))
		return
	}
	fmt.Fprintf(out, "%s  Total Execution Time: %.4f seconds\n\n  ----Wall Time----  ----Name----\n%s\n",
		heading("... Execution time report ..."), total.Seconds(), strings.Join(lines, "\n"))
}
