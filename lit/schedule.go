package lit

import (
	"context"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/spvir/spvir/internal/base/textfile"
	"github.com/spvir/spvir/internal/cli/progress"
)

// runAll runs files on several workers, and reports each in the order of files.
func (r *runner) runAll(ctx context.Context, files []testFile, opts *options, out io.Writer) []result {
	steps := 0
	if opts.succinct {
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
	var workers sync.WaitGroup
	defer workers.Wait()
	for range min(opts.workers, len(files)) {
		workers.Go(func() {
			for i := range todo {
				if ctx.Err() == nil {
					results[i] = r.run(ctx, files[i])
					bar.Step()
				}
				close(done[i])
			}
		})
	}
	for i := range files {
		if <-done[i]; ctx.Err() == nil {
			io.WriteString(bar, results[i].describe(opts, i+1, len(files)))
		}
	}
	return results
}

func (r result) describe(opts *options, number, total int) string {
	details := strings.Join(r.warnings(), "")
	if r.status.isFailure() && opts.verbose {
		details = r.log + "\n"
	}
	if opts.succinct && !r.status.isFailure() {
		return details
	}
	return fmt.Sprintf("%s: %s (%d of %d)\n%s", r.status, textfile.Printable(r.file.name), number, total, details)
}

func printSummary(out io.Writer, results []result, elapsed time.Duration) error {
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
		if status(s).isFailure() {
			fmt.Fprintf(out, "\n%s Tests (%d):\n  %s\n", statusNames[s].label, len(list), strings.Join(list, "\n  "))
		}
	}
	_, err := fmt.Fprintf(out, "\nTesting Time: %.2fs\nTotal Tests: %d\n%s", elapsed.Seconds(), len(results), &counts)
	return err
}
