package pipeline

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/spf13/pflag"

	"github.com/spvir/spvir/internal/cli/command"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes"
)

// statistics sum what each pass did to the number of ops, for --mlir-pass-statistics.
type statistics struct {
	wanted, byName bool

	mu      sync.Mutex
	entries []statistic // in the order of first use
}

type statistic struct {
	name        string
	runs, saved int
}

func (s *statistics) addFlags(flags *pflag.FlagSet) {
	flags.BoolVar(&s.wanted, "mlir-pass-statistics", false, "report to standard error how many ops each pass removed")
	command.Choice(flags, "mlir-pass-statistics-display", "order them as in the pipeline, or by name", []string{"pipeline", "list"},
		func(i int) { s.byName = i == 1 })
}

// count returns what to call once the pass has run on op.
func (s *statistics) count(pass *passes.Pass, op *ir.Op) (done func()) {
	if !s.wanted {
		return func() {}
	}
	before := countOps(op)
	return func() {
		saved := before - countOps(op)
		s.mu.Lock()
		defer s.mu.Unlock()
		i := slices.IndexFunc(s.entries, func(entry statistic) bool { return entry.name == title(pass) })
		if i < 0 {
			i, s.entries = len(s.entries), append(s.entries, statistic{name: title(pass)})
		}
		s.entries[i].runs++
		s.entries[i].saved += saved
	}
}

func countOps(op *ir.Op) (count int) {
	for range op.Walk() {
		count++
	}
	return count
}

func (s *statistics) report(out io.Writer) {
	if !s.wanted {
		return
	}
	if s.byName {
		slices.SortFunc(s.entries, func(a, b statistic) int { return cmp.Compare(a.name, b.name) })
	}
	fmt.Fprint(out, heading("... Pass statistics report ..."))
	for _, entry := range s.entries {
		fmt.Fprintf(out, "%s\n  (S) %d num-ops-removed - Ops before the pass, less those after it\n  (S) %d num-runs - Times that it ran on an op\n",
			entry.name, entry.saved, entry.runs)
	}
	fmt.Fprintln(out)
}
