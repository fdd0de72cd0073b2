// Package target holds the passes that fit a module to a version or an environment.
package target

import (
	"github.com/spvir/spvir/internal/analysis/availability"
	"github.com/spvir/spvir/internal/analysis/entrypoint"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/spec"
)

// UpdateRequires sets the requires of a module to what it needs.
func UpdateRequires(job *frame.Job) error {
	ctx, module := job.Module.Context, job.Op
	after, err := availability.Deduce(job.Module, module)
	if err != nil {
		return err
	}
	before, _ := availability.Requires(module)
	module.SetAttr(ctx, availability.RequiresAttr, ctx.VCEAttr(after))
	if before.Version < spec.V1_4 && after.Version >= spec.V1_4 {
		entrypoint.CompleteInterfaces(ctx, module)
	}
	return nil
}

// UpdateInterfaces rebuilds the interface of each entry point for the module's version.
func UpdateInterfaces(job *frame.Job) error {
	entrypoint.UpdateInterfaces(job.Module.Context, job.Op)
	return nil
}

// Complete adds to the requires of a module what it lacks, and rebuilds its interfaces.
// A module that has no requires gets the least that its target allows.
func Complete(job *frame.Job) error {
	ctx, module := job.Module.Context, job.Op
	if _, stated := availability.Requires(module); !stated {
		if _, found := availability.TargetOf(module); !found {
			return job.Module.Errorf(module, "the module has neither 'requires' nor a '%s' to deduce it from", availability.TargetAttr)
		}
		if err := UpdateRequires(job); err != nil {
			return err
		}
	}
	entrypoint.UpdateInterfaces(ctx, module) // first, or a list that is too long would ask for a version
	supplied := availability.Supplied(ctx, module)
	if err := RaiseVersion(job, module, supplied.Version); err != nil {
		return err
	}
	module.SetAttr(ctx, availability.RequiresAttr, ctx.VCEAttr(supplied))
	return nil
}
