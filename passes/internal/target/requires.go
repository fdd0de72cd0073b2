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
