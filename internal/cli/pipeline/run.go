package pipeline

import (
	"fmt"
	"time"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/private"
	"github.com/spvir/spvir/internal/cli/convert"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes"
)

// A Run is a pipeline at work on one job.
type Run struct {
	*Pipeline
	job   *convert.Job
	Steps []passes.Step
}

// Start returns the run for a job.
func (p *Pipeline) Start(j *convert.Job) *Run { return &Run{Pipeline: p, job: j, Steps: p.steps} }

// Transform runs the passes on a verified module.
func (r *Run) Transform(m *ir.Module) error {
	if r.runReproducer {
		if err := r.takeStoredSteps(m); err != nil {
			return err
		}
	}
	if r.verifyRoundTrip {
		if err := checkRoundTrip(m, r.job.Print); err != nil {
			return err
		}
	}
	if r.show {
		tree := treeOf(r.Steps, m.Root)
		fmt.Fprintf(r.job.Stderr, "Pass Manager with %d passes:\n%s\n\n", len(tree.inner), tree.indented(""))
	}
	run := r.runSteps
	if r.crashReproducer != "" {
		run = r.runOrReproduce
	}
	if err := run(m); err != nil || r.reproducer == "" {
		return err
	}
	text, err := r.reproducerOf(m, false)
	if err != nil {
		return err
	}
	return r.writeFile(r.reproducer, text)
}

func (r *Run) runSteps(m *ir.Module) error {
	dumper := dumper{dumpFlags: &r.dumps, job: r.job, module: m}
	manager := passes.Manager{
		Output: r.job.Stdout,
		Warn:   r.job.Report,
		After:  func(pass *passes.Pass, took time.Duration) { r.times.add(title(pass), took) },
	}
	hooks := private.Of(&manager)
	hooks.KeepFlat, hooks.VerifyInner = r.job.Out.Format.FromBinary != nil && r.reproducer == "", r.verifyEach
	hooks.Apply = func(pass *passes.Pass, job *passes.Job) error {
		if isReporting(pass) {
			job.Output = r.job.Stderr
		}
		defer r.statistics.count(pass, job.Op)()
		return dumper.around(pass, job)
	}
	err := manager.Run(m, r.Steps)
	if diag.ListOf(err) != nil {
		dumper.failed()
	}
	return err
}
