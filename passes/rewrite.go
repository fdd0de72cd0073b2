package passes

import (
	"math"
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/ops/constant"
	"github.com/spvir/spvir/internal/spelling"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/greedy"
)

// A Pattern rewrites op if it can, and reports whether it did. It makes new ops with r, which
// stands before op, and removes ops only by [Rewriter.Replace] and [Rewriter.Erase].
type Pattern func(r *Rewriter, op *ir.Op) bool

// A Rewriter is the builder that a [Pattern] is given.
type Rewriter struct {
	*dialect.Builder
	driver *greedy.Rewriter
}

// Rewrite applies patterns to the ops inside root, and again to those that a change may have
// affected, until none applies. The first pattern that applies to an op wins. It is the driver
// of --canonicalize, so it also folds constants and removes dead code. Patterns run on one
// goroutine. It is an error if they never settle, or leave the module invalid.
func Rewrite(m *ir.Module, root *ir.Op, patterns ...Pattern) error {
	r := &Rewriter{Builder: dialect.NewBuilder(m)}
	driver := greedy.NewDriver(func(driver *greedy.Rewriter, op *ir.Op) bool {
		r.driver = driver
		return slices.ContainsFunc(patterns, func(pattern Pattern) bool { return r.try(pattern, op) })
	})
	driver.Sequential, driver.MustConverge = true, true
	if err := driver.Run(m, root); err != nil {
		return err
	}
	return r.Finish()
}

// try applies a pattern, and revisits what then stands where op stood.
func (r *Rewriter) try(pattern Pattern, op *ir.Op) bool {
	block, before, after := op.Block(), op.Prev(), op.Next()
	if r.At(op); !pattern(r, op) {
		return false
	}
	if before != nil && before.Block() != block || after != nil && after.Block() != block {
		return true // the next round will see to it
	}
	made := block.First()
	if before != nil {
		made = before.Next()
	}
	for ; made != nil && made != after; made = made.Next() {
		r.driver.Revisit(made)
	}
	return true
}

// Replace erases op, and hands the uses of its result to another value, which takes over its
// name if it has none. With a nil value, as from a mistake in building, it does nothing.
func (r *Rewriter) Replace(op *ir.Op, with *ir.Value) {
	if with == nil || op.Result() == nil || with == op.Result() {
		return
	}
	if with.Name() == "" && !with.Op().Has(ir.ConstantLike) {
		with.SetName(op.Result().Name())
	}
	r.stepPast(op)
	r.driver.Replace(op, with)
}

// Erase removes an op whose results are unused.
func (r *Rewriter) Erase(op *ir.Op) {
	r.stepPast(op)
	r.driver.Erase(op)
}

func (r *Rewriter) stepPast(op *ir.Op) {
	if r.Before == op {
		r.Before = op.Next()
	}
}

// IntConstant returns the integer that v is, or that each of its components is. It is
// sign-extended unless its type is unsigned.
func IntConstant(v *ir.Value) (n int64, ok bool) {
	t := v.Type().Scalar()
	bits, ok := greedy.Lane(v)
	switch {
	case !ok || !t.IsInt():
		return 0, false
	case t.Sign() == ir.Unsigned:
		return int64(bits), true
	}
	return constant.Signed(bits, t.Width()), true
}

// FloatConstant returns the finite float that v is, or that each of its components is.
func FloatConstant(v *ir.Value) (x float64, ok bool) {
	t := v.Type().Scalar()
	bits, ok := greedy.Lane(v)
	if !ok || !t.IsFloat() {
		return 0, false
	}
	format := spelling.FloatOf(t.Width(), t.IsEncoded(), t.Spec().Encoding)
	if format == nil || math.IsNaN(format.Value(bits)) {
		return 0, false
	}
	return format.Value(bits), true
}

// BoolConstant returns the truth value that v is, or that each of its components is.
func BoolConstant(v *ir.Value) (truth, ok bool) {
	bits, ok := greedy.Lane(v)
	if !ok || !v.Type().Scalar().IsBool() {
		return false, false
	}
	return bits != 0, true
}
