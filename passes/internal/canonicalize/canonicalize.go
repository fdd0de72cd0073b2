// Package canonicalize holds the passes that make ops simpler as MLIR's do: canonicalization, CSE and their kin.
package canonicalize

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/passes/internal/greedy"
)

// Canonicalize folds constants, simplifies ops and removes dead code, as MLIR does.
func Canonicalize(job *frame.Job) error {
	driver, err := canonicalizeSettings(job)
	if err != nil {
		return err
	}
	return driver.Run(job.Module, job.Op)
}

func canonicalizeSettings(job *frame.Job) (greedy.Driver, error) {
	c := greedy.NewDriver(CanonicalPattern)
	level := slices.Index([]string{"disabled", "normal", "aggressive"}, job.Option("region-simplify", "normal"))
	if level < 0 {
		return c, errors.New("region-simplify must be disabled, normal or aggressive")
	}
	c.Cleanup = greedy.Cleanup(level)
	var errs [3]error
	c.MostRounds, errs[0] = strconv.Atoi(job.Option("max-iterations", strconv.Itoa(c.MostRounds)))
	c.MostRewrites, errs[1] = strconv.Atoi(job.Option("max-num-rewrites", strconv.Itoa(c.MostRewrites)))
	c.MustConverge, errs[2] = strconv.ParseBool(job.Option("test-convergence", "false"))
	if cmp.Or(errs[:]...) != nil {
		return c, errors.New("max-iterations and max-num-rewrites take a number, and test-convergence true or false")
	}
	return c, nil
}
