package passes

import (
	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/ir"
)

// warnf gives a warning that MLIR's pass would not.
func (j *Job) warnf(op *ir.Op, format string, args ...any) {
	warning := j.Module.Errorf(op, format, args...)
	warning.Severity, warning.BeyondMLIR = diag.Warning, true
	j.Warn(warning)
}

func failedToLegalize(job *Job, op *ir.Op) *diag.Diagnostic {
	return job.Module.Errorf(op, "failed to legalize operation '%s'", op.Name())
}
