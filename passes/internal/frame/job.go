// Package frame is what the manager gives a built-in pass.
package frame

import (
	"bytes"
	"cmp"
	"io"
	"slices"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/base/parallel"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/substitute"
	"github.com/spvir/spvir/passes/internal/walk"
)

// A Job is one application of a pass.
type Job struct {
	Module  *ir.Module
	Op      *ir.Op
	Options []Option
	Output  io.Writer
	Warn    func(*diag.Diagnostic)
	// Substitute replaces types, attributes and symbols. The jobs of one step share it.
	Substitute *substitute.Scope
	// RunPipeline applies passes, written as in "cse, canonicalize{top-down}", to Op.
	RunPipeline func(text string) error
	// Settled are the functions that another round of the pipeline would not repay. EachFunction skips them.
	Settled map[*ir.Op]bool
}

// An Option is a setting of a pass.
type Option struct{ Name, Value string }

// Option returns the value last given for an option, or otherwise.
func (j *Job) Option(name, otherwise string) string {
	for _, option := range slices.Backward(j.Options) {
		if option.Name == name {
			return option.Value
		}
	}
	return otherwise
}

// Warnf gives a warning that MLIR's pass would not.
func (j *Job) Warnf(op *ir.Op, format string, args ...any) {
	warning := j.Module.Errorf(op, format, args...)
	warning.Severity, warning.BeyondMLIR = diag.Warning, true
	j.Warn(warning)
}

// EachFunction calls run side by side for the functions with a body in the job's op, each
// as the Op of a job of its own. run may change that function alone, and may read no other
// function's body. Output, warnings and the error are those of a run in order.
func (j *Job) EachFunction(run func(job *Job) error) error {
	functions := slices.DeleteFunc(walk.OpsWith(j.Op, ir.FunctionLike), func(op *ir.Op) bool { return op.Body() == nil || j.Settled[op] })
	type outcome struct {
		output   bytes.Buffer
		warnings diag.List
		err      error
	}
	outcomes := make([]outcome, len(functions))
	parallel.Each(len(functions), parallel.Workers(len(functions)), func(_, i int) {
		own, result := *j, &outcomes[i]
		own.Op, own.Output, own.Substitute, own.RunPipeline = functions[i], &result.output, nil, nil
		own.Warn = func(warning *diag.Diagnostic) { result.warnings = append(result.warnings, warning) }
		result.err = run(&own)
	})
	for i := range outcomes {
		result := &outcomes[i]
		for _, warning := range result.warnings {
			j.Warn(warning)
		}
		_, err := result.output.WriteTo(j.Output)
		if err = cmp.Or(result.err, err); err != nil {
			return err
		}
	}
	return nil
}
