package canonicalize

import (
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/passes/internal/greedy"
	"github.com/spvir/spvir/passes/internal/walk"
	"github.com/spvir/spvir/spec"
)

// Clamps turns comparisons and selections that bound a value into GLSL's clamps.
func Clamps(job *frame.Job) error { return greedy.NewDriver(combineClamp).Run(job.Module, job.Op) }

// clampFor returns the name of the op that clamps in the order of a comparison, or "".
func clampFor(comparison spec.Opcode) string {
	switch comparison {
	case spec.OpFOrdLessThan, spec.OpFOrdLessThanEqual:
		return "spirv.GL.FClamp"
	case spec.OpSLessThan, spec.OpSLessThanEqual:
		return "spirv.GL.SClamp"
	case spec.OpULessThan, spec.OpULessThanEqual:
		return "spirv.GL.UClamp"
	}
	return ""
}

// A choice is less < more ? then : otherwise.
type choice struct {
	comparison                  spec.Opcode
	less, more, then, otherwise *ir.Value
}

func choiceOf(v *ir.Value) (c choice, ok bool) {
	selected := opdef.PlainSource(v, spec.OpSelect)
	if selected == nil {
		return c, false
	}
	test := selected.Operand(0).Op()
	if clampFor(test.Opcode()) == "" || !opdef.IsPlain(test) {
		return c, false
	}
	return choice{test.Opcode(), test.Operand(0), test.Operand(1), selected.Operand(1), selected.Operand(2)}, true
}

func combineClamp(r *greedy.Rewriter, op *ir.Op) bool {
	if op.Opcode() != spec.OpSelect || isKernel(op) {
		return false
	}
	upper, ok := choiceOf(op.Result())
	if !ok {
		return false
	}
	// Either mid < max ? mid : max with mid = min < x ? x : min,
	// or max < x ? max : mid with mid = x < min ? min : x.
	var x, least, most *ir.Value
	if lower, ok := choiceOf(upper.then); ok && lower.comparison == upper.comparison &&
		upper.less == upper.then && upper.more == upper.otherwise && lower.more == lower.then && lower.less == lower.otherwise {
		x, least, most = lower.then, lower.otherwise, upper.otherwise
	} else if lower, ok := choiceOf(upper.otherwise); ok && lower.comparison == upper.comparison &&
		upper.less == upper.then && upper.more == lower.otherwise && lower.more == lower.then && lower.less == lower.otherwise {
		x, least, most = lower.otherwise, lower.then, upper.then
	} else {
		return false
	}
	r.Become(op, dialect.Lookup(clampFor(upper.comparison)), x, least, most)
	return true
}

func isKernel(op *ir.Op) bool {
	return spec.MemoryModel(walk.ModuleAttrs(op).Get("memory_model").Enum()) == spec.MemoryModelOpenCL
}
