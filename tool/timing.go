package tool

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"
)

// A timesheet sums the time of each step over the pieces of an input, for --mlir-timing.
type timesheet struct {
	mu      sync.Mutex
	entries []timeEntry
}

type timeEntry struct {
	name string
	took time.Duration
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

func (s *timesheet) write(out io.Writer, total time.Duration) {
	rule := "===" + strings.Repeat("-", 73) + "===\n"
	fmt.Fprintf(out, "%s%54s\n%s  Total Execution Time: %.4f seconds\n\n  ----Wall Time----  ----Name----\n",
		rule, "... Execution time report ...", rule, total.Seconds())
	rest := total
	for _, entry := range s.entries {
		rest -= entry.took
	}
	for _, entry := range append(slices.Clip(s.entries), timeEntry{"Rest", rest}, timeEntry{"Total", total}) {
		fmt.Fprintf(out, "%10.4f (%5.1f%%)  %s\n", entry.took.Seconds(), 100*float64(entry.took)/float64(max(total, 1)), entry.name)
	}
}
