package lit

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/spvir/spvir/internal/base/textfile"
	"github.com/spvir/spvir/internal/cli/progress"
)

// runAll runs files on several workers, and reports each in the order of files.
func (r *runner) runAll(ctx context.Context, files []testFile, opts *options, out io.Writer) []result {
	steps := 0
	if opts.succinct && !opts.noProgressBar && !opts.quiet {
		steps = len(files)
	}
	bar := progress.New(out, steps)
	defer bar.Finish()

	results := make([]result, len(files))
	todo, done := make(chan int, len(files)), make([]chan struct{}, len(files))
	for i := range files {
		done[i] = make(chan struct{})
		todo <- i
	}
	close(todo)
	run := r.run
	if opts.update {
		run = r.update
	}
	var failures atomic.Int64
	var workers sync.WaitGroup
	defer workers.Wait()
	for range min(opts.workers, len(files)) {
		workers.Go(func() {
			for i := range todo {
				results[i] = result{file: files[i], status: skipped}
				if ctx.Err() == nil && (opts.maxFailures == 0 || failures.Load() < int64(opts.maxFailures)) {
					if results[i] = run(ctx, files[i]); results[i].status.isFailure() {
						failures.Add(1)
					}
					bar.Step()
				}
				close(done[i])
			}
		})
	}
	for i := range files {
		if <-done[i]; ctx.Err() == nil && results[i].status != skipped {
			io.WriteString(bar, results[i].describe(opts, i+1, len(files)))
		}
	}
	return results
}

func (r result) describe(opts *options, number, total int) string {
	details := strings.Join(r.warnings(), "")
	if opts.showAll || r.status.isFailure() && (opts.verbose || opts.update) {
		details = r.log + "\n"
	}
	if r.updated {
		details += "UPDATED: " + textfile.Printable(r.file.name) + "\n"
	}
	if (opts.succinct || opts.quiet) && !opts.showAll && !r.status.isFailure() {
		return details
	}
	return fmt.Sprintf("%s: %s (%d of %d)\n%s", r.status, textfile.Printable(r.file.name), number, total, details)
}

const slowestShown = 20

func printSlowest(out io.Writer, results []result) {
	slowest := slices.SortedStableFunc(slices.Values(results), func(a, b result) int { return cmp.Compare(b.elapsed, a.elapsed) })
	fmt.Fprintln(out, "\nSlowest Tests:")
	for _, r := range slowest[:min(len(slowest), slowestShown)] {
		fmt.Fprintf(out, "  %.2fs: %s\n", r.elapsed.Seconds(), textfile.Printable(r.file.name))
	}
}

func printSummary(out io.Writer, results []result, opts *options, elapsed time.Duration) error {
	var names [len(statusNames)][]string
	for _, r := range results {
		names[r.status] = append(names[r.status], textfile.Printable(r.file.name))
	}
	var counts strings.Builder
	for s, list := range names {
		if len(list) == 0 {
			continue
		}
		fmt.Fprintf(&counts, "  %s: %d\n", statusNames[s].label, len(list))
		if status(s).isFailure() || opts.listed[s] {
			fmt.Fprintf(out, "\n%s Tests (%d):\n  %s\n", statusNames[s].label, len(list), strings.Join(list, "\n  "))
		}
	}
	if opts.timeTests {
		printSlowest(out, results)
	}
	_, err := fmt.Fprintf(out, "\nTesting Time: %.2fs\nTotal Tests: %d\n%s", elapsed.Seconds(), len(results), &counts)
	return err
}
