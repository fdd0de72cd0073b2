// Package memory turns variables into values, and removes the loads and stores that are not needed.
// It works on the flat form.
package memory

import (
	"sync"

	"github.com/spvir/spvir/internal/analysis/alias"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/edit"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/spec"
)

// A module holds what the work on every function of a spirv.module may ask about the whole.
type module struct {
	ctx *ir.Context
	op  *ir.Op
	*alias.Memory
	allowed func() edit.Allowed
}

func newModule(job *frame.Job) *module {
	return &module{ctx: job.Module.Context, op: job.Op, Memory: alias.In(job.Op),
		allowed: sync.OnceValue(func() edit.Allowed { return edit.AllowedIn(job.Op) })}
}

// eachFunction calls run side by side for the functions of the job's module.
func (m *module) eachFunction(job *frame.Job, run func(e *editor)) error {
	return job.EachFunction(func(job *frame.Job) error {
		if job.Op.Opcode() == spec.OpFunction {
			run(&editor{module: m, function: job.Op})
		}
		return nil
	})
}

func isAggregate(t *ir.Type) bool { return t.Kind() == ir.TypeStruct || t.Kind() == ir.TypeArray }
