package resource

import (
	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/analysis/layout"
	"github.com/spvir/spvir/internal/analysis/symbols"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/frame"
)

// DecorateLayouts gives offsets and strides to the buffers that have none.
func DecorateLayouts(job *frame.Job) error {
	uses := symbols.Find(job.Module.Context, job.Op)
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
		if !change.planVariable(variable, addressesOf(uses, variable), laidOut) {
			job.Warnf(variable, "left without a layout: it has an initializer, or a struct or an array in it is used whole")
			continue
		}
		variable.SetAttr(job.Module.Context, "type", job.Module.Context.TypeAttr(pointingTo(t, laidOut)))
		change.apply()
	}
	return nil
}

func failedToLegalize(job *frame.Job, op *ir.Op) *diag.Diagnostic {
	return job.Module.Errorf(op, "failed to legalize operation '%s'", op.Name())
}
