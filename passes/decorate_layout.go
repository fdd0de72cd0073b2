package passes

import (
	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/analysis/layout"
)

func init() {
	register(&Pass{
		Name:    "decorate-spirv-composite-type-layout",
		Title:   "SPIRVCompositeTypeLayoutPass",
		Summary: "give Vulkan's offsets and strides to the structs of buffers that have none",
		On:      dialect.OpModule,
		Run:     decorateLayouts,
	})
}

func decorateLayouts(job *Job) error {
	addresses := addressesByVariable(job.Op)
	var placer layout.Placer
	for variable := range job.Op.Body().Ops() {
		t := dialect.SymbolType(variable)
		if variable.Opcode() != dialect.OpGlobalVariable || !layout.IsNeeded(t) {
			continue
		}
		laidOut := placer.Vulkan(t.Elem())
		if laidOut == nil {
			return diag.List{
				job.Module.Errorf(variable, "failed to decorate (unsuported pointee type: '%s')", t.Elem()), // MLIR's spelling
				failedToLegalize(job, variable),
			}
		}
		change := retyping{}
		if !change.planVariable(variable, addresses[variable.SymbolName()], laidOut) {
			job.warnf(variable, "left without a layout: it has an initializer, or a struct or an array in it is used whole")
			continue
		}
		variable.SetAttr(job.Module.Context, "type", job.Module.Context.TypeAttr(pointingTo(t, laidOut)))
		change.apply()
	}
	return nil
}
