package passes

import (
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/analysis/availability"
	"github.com/spvir/spvir/spec"
)

func init() {
	register(&Pass{
		Name:    "spirv-update-vce",
		Title:   "SPIRVUpdateVCEPass",
		Summary: "set each module's requires to the version, capabilities and extensions that it needs",
		On:      dialect.OpModule,
		Run:     updateVCE,
	})
}

func updateVCE(job *Job) error {
	ctx, module := job.Module.Context, job.Op
	after, err := availability.Deduce(job.Module, module)
	if err != nil {
		return err
	}
	before, _ := availability.Requires(module)
	module.SetAttr(ctx, availability.RequiresAttr, ctx.VCEAttr(after))
	if before.Version < spec.V1_4 && after.Version >= spec.V1_4 {
		completeInterfaces(ctx, module)
	}
	return nil
}
