// Package passes transforms modules.
//
// Begin with [Run], which applies passes in turn and verifies after each, and [Lookup],
// which finds one of the built-in passes by its flag. A pass of one's own is a [Pass].
package passes

import (
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/ir"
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

	// Run changes job.Op and what it holds. It leaves alone what it cannot change safely.
	// An error is best made by job.Module.Errorf; any other is reported at job.Op.
	Run func(job *Job) error
}

// A Job is one application of a pass.
type Job struct {
	Module  *ir.Module
	Op      *ir.Op
	Options []Option
	Output  io.Writer              // for a pass that reports rather than transforms
	Warn    func(*diag.Diagnostic) // for what is no error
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

var builtIn = map[string]*Pass{}

// register adds a built-in pass while the package is initialised.
func register(pass *Pass) { builtIn[pass.Name] = pass }

// Lookup returns the built-in pass with a name such as "canonicalize", or nil.
func Lookup(name string) *Pass { return builtIn[name] }

// All returns the built-in passes, sorted by name.
func All() []*Pass {
	return slices.SortedFunc(maps.Values(builtIn), func(a, b *Pass) int { return strings.Compare(a.Name, b.Name) })
}
