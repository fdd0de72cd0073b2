package passes

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/passes/internal/substitute"
)

var builtIn = map[string]*Pass{}

func init() {
	for _, pass := range singlePasses() {
		builtIn[pass.Name] = pass
	}
	for _, pass := range optimizers() {
		builtIn[pass.Name] = pass
	}
}

// Lookup returns the built-in pass with a name such as "canonicalize", or nil.
func Lookup(name string) *Pass { return builtIn[name] }

// All returns the built-in passes, sorted by name.
func All() []*Pass {
	return slices.SortedFunc(maps.Values(builtIn), func(a, b *Pass) int { return strings.Compare(a.Name, b.Name) })
}

// adapt makes the Run of a built-in pass, whose package cannot import this one.
func adapt(pass func(*frame.Job) error) func(*Job) error {
	return func(job *Job) error {
		own := frame.Job{Module: job.Module, Op: job.Op, Output: job.Output, Warn: job.Warn,
			Substitute: cmp.Or(job.scope, substitute.NewScope(job.Module)), RunPipeline: job.runPipeline, Settled: job.settled}
		for _, option := range job.Options {
			own.Options = append(own.Options, frame.Option(option))
		}
		return pass(&own)
	}
}

func (j *Job) runPipeline(text string) error {
	steps, err := ParsePipeline("any(" + text + ")")
	if err != nil {
		return err
	}
	r := run{Manager: Manager{Output: j.Output, Warn: j.Warn}, module: j.Module, flat: j.flat, held: j.flat}
	return r.steps(j.Op, steps, true)
}
