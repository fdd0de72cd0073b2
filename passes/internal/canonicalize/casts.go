package canonicalize

import (
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/dead"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/passes/internal/greedy"
	"github.com/spvir/spvir/passes/internal/lists"
)

// ReconcileCasts replaces each unrealized cast by the nearest values that it comes from, through
// other casts, and that have its types. Casts that are then unused go.
func ReconcileCasts(job *frame.Job) error {
	var casts []*ir.Op
	for op := range job.Op.Walk() {
		if op.Opcode() == dialect.OpConversionCast {
			casts = append(casts, op)
		}
	}
	for _, cast := range casts {
		// The count ends a circle, which code that never runs may have.
		for source, steps := cast, 0; source != nil && steps < len(casts); source, steps = feedingCast(source), steps+1 {
			if bypass(cast, source) {
				break
			}
		}
	}
	for len(casts) > 0 {
		if cast := lists.Pop(&casts); cast.Opcode() == dialect.OpConversionCast && cast.Block() != nil && dead.IsUnused(cast) {
			for _, operand := range cast.Operands() {
				casts = append(casts, operand.Op())
			}
			cast.Erase()
		}
	}
	return nil
}

// undoCast folds a cast that changes no type, or that undoes the one before it.
func undoCast(r *greedy.Rewriter, cast *ir.Op) bool {
	for _, source := range [...]*ir.Op{cast, feedingCast(cast)} {
		if source != nil && givesTypesOf(source, cast) {
			for _, result := range cast.Results() {
				r.RevisitUsers(result)
			}
			bypass(cast, source)
			r.Erase(cast)
			return true
		}
	}
	return false
}

// feedingCast returns the cast whose results are exactly the operands of op, or nil.
func feedingCast(op *ir.Op) *ir.Op {
	if op.NumOperands() == 0 {
		return nil
	}
	source := op.Operand(0).Op()
	if source.Opcode() != dialect.OpConversionCast || source.NumResults() != op.NumOperands() {
		return nil
	}
	for i, operand := range op.Operands() {
		if operand != source.ResultAt(i) {
			return nil
		}
	}
	return source
}

// givesTypesOf reports whether the operands of source can stand for the results of cast.
func givesTypesOf(source, cast *ir.Op) bool {
	if source.NumOperands() != cast.NumResults() {
		return false
	}
	for i, operand := range source.Operands() {
		if operand.Type() != cast.ResultAt(i).Type() || operand.Op() == cast {
			return false
		}
	}
	return true
}

// bypass hands the uses of a cast to the operands of source, if they fit.
func bypass(cast, source *ir.Op) bool {
	if !givesTypesOf(source, cast) {
		return false
	}
	for i, operand := range source.AppendOperands(nil) {
		cast.ResultAt(i).ReplaceUsesWith(operand)
	}
	return true
}
