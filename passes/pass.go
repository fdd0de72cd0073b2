// Package passes transforms modules.
//
// Begin with [Run], which applies passes in turn and verifies after each, and [Lookup],
// which finds one of the built-in passes by its flag. A pass of one's own is a [Pass],
// and [Rewrite] is the short way to write one that replaces ops by others.
package passes

import (
	"io"
	"slices"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/substitute"
	"github.com/spvir/spvir/spec"
)

// A Pass is one transformation.
type Pass struct {
	Name    string // its flag, without dashes
	Title   string // if not its Name, what dumps and timings call it
	Summary string // one line for --help
	Hidden  bool   // left out of --help

	// On is the kind of op that the pass works on, such as dialect.OpModule: Run is called
	// for each such op at any depth. With 0 it is called once, for the outermost op in reach.
	On spec.Opcode
	// Options are the names that may be given as name or name=value.
	Options []string
	// FreeOptions lets any name be given, for Run to judge.
	FreeOptions bool
	// Flat asks for functions as plain graphs of blocks with merge markers, in place of
	// selection and loop regions. Passes in a row that ask for it share one flattening.
	Flat bool

	// Run changes job.Op and what it holds. It leaves alone what it cannot change safely.
	// An error is best made by job.Module.Errorf; any other is reported at job.Op.
	Run func(job *Job) error
	// Steps, in place of Run, make the pass a pipeline of others. They have the pipeline's op for
	// their root, and each also gets those of the pipeline's options that its pass lists.
	// The module is verified after the whole. If the pipeline is Flat, it is so for every step.
	Steps []Step

	rounds int // how often the steps may run, while they change a function
}

// A Job is one application of a pass.
type Job struct {
	Module  *ir.Module
	Op      *ir.Op
	Options []Option
	Output  io.Writer              // for a pass that reports rather than transforms
	Warn    func(*diag.Diagnostic) // for what is no error

	flat    bool              // the manager has flattened the functions
	scope   *substitute.Scope // shared by the jobs of one step
	settled map[*ir.Op]bool
}

// An Option is a setting of a pass. One given without a value has "true".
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
