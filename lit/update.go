package lit

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/spvir/spvir/internal/base/outfile"
	"github.com/spvir/spvir/lit/internal/checkgen"
)

// Output may hold line numbers of the test, which new CHECK lines move. The
// second round has the final numbers, and the third finds nothing to change.
const updateRounds = 3

// update runs a test, after writing its CHECK lines anew if they are marked as
// generated. Unless the test then passes, the file stays as it was.
func (r *runner) update(ctx context.Context, file testFile) result {
	original, err := os.ReadFile(file.path)
	if err != nil || !checkgen.IsMarked(string(original)) {
		return r.run(ctx, file)
	}
	last, err := r.regenerate(ctx, file, string(original))
	if err == nil && last.status == passed {
		last = r.run(ctx, file)
	}
	if now, _ := os.ReadFile(file.path); string(now) != string(original) {
		if last.updated = err == nil && last.status == passed; !last.updated {
			err = errors.Join(err, replaceFile(file.path, string(original)))
		}
	}
	if err != nil {
		last.status, last.log = unresolved, last.log+fmt.Sprintf("# error: cannot update the test: %v\n", err)
	}
	return last
}

func (r *runner) regenerate(ctx context.Context, file testFile, text string) (last result, err error) {
	self, err := os.Stat(file.path)
	for round := 0; round < updateRounds && err == nil; round++ {
		var mu sync.Mutex
		var runs []checkgen.Run
		last = r.run(checkgen.WithRecorder(ctx, func(run checkgen.Run) bool {
			if info, err := os.Stat(run.CheckFile); err != nil || !os.SameFile(info, self) {
				return false
			}
			mu.Lock()
			defer mu.Unlock()
			runs = append(runs, run)
			return true
		}), file)
		if last.status == unexpectedlyPassed {
			return r.run(ctx, file), nil // The checks of an XFAIL test say what should be, not what is.
		} else if last.status != passed {
			return last, nil
		}
		var fresh string
		if fresh, err = checkgen.Rewrite(text, runs, []string{last.scratch, filepath.Dir(file.path)}); err != nil || fresh == text {
			return last, err
		}
		if text, err = fresh, replaceFile(file.path, fresh); err == nil {
			self, err = os.Stat(file.path)
		}
	}
	if last.file = file; err == nil {
		err = errors.New("the output differs from run to run")
	}
	return last, err
}

func replaceFile(path, text string) error {
	file, err := outfile.Create(path)
	if err != nil {
		return err
	}
	defer file.Abandon()
	if _, err := file.Write([]byte(text)); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return err
	}
	return file.Commit()
}
