package greedy

import (
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/dead"
	"github.com/spvir/spvir/passes/internal/lists"
	"github.com/spvir/spvir/passes/internal/walk"
	"github.com/spvir/spvir/spec"
)

// A Pattern rewrites op if it can, through r, and reports whether it did.
type Pattern func(r *Rewriter, op *ir.Op) bool

// A Rewriter visits ops, and again those that a change may have affected.
type Rewriter struct {
	Context   *ir.Context
	rule      Pattern
	builder   ir.Builder
	work      []*ir.Op
	waiting   ir.OpTable[bool] // whether an op is among the work
	constants []*ir.Attr
}

// NewRewriter returns one for the ops in a function or another isolated op. Give it work
// with Revisit, then Drain it.
func NewRewriter(ctx *ir.Context, scope *ir.Op, p Pattern) *Rewriter {
	r := &Rewriter{Context: ctx, rule: p}
	r.waiting.Reset(scope)
	return r
}

// Drain visits the work in order, making at most limit changes unless that is negative.
// It reports whether there were any.
func (r *Rewriter) Drain(limit int) bool {
	if limit < 0 {
		// Code that never runs may use its own results, and be rewritten in circles.
		const perOp = 16
		limit = perOp * len(r.work)
	}
	slices.Reverse(r.work)
	for _, op := range r.work {
		r.waiting.Set(op, true)
	}
	changes := 0
	for len(r.work) > 0 && changes < limit {
		op := lists.Pop(&r.work)
		if r.waiting.Set(op, false); op.Block() != nil && r.visit(op) {
			changes++
		}
	}
	return changes > 0
}

func (r *Rewriter) visit(op *ir.Op) bool {
	if dead.IsUnused(op) {
		r.Erase(op)
		return true
	}
	return r.fold(op) || r.moveConstantRight(op) || r.rule(r, op)
}

func (r *Rewriter) fold(op *ir.Op) bool {
	fold := opdef.Of(op).Fold
	if fold == nil || !opdef.IsPlain(op) {
		return false
	}
	r.constants = r.constants[:0]
	for _, operand := range op.Operands() {
		r.constants = append(r.constants, Constant(operand))
	}
	same, value := fold(op, r.constants)
	if value != nil {
		if !MayBeConstant(op) {
			return false
		}
		same = r.Constant(op, op.Type(), value)
	} else if same == nil {
		same = poisonIn(op)
	}
	if same == nil || same == op.Result() || walk.StaysInBlock(same.Type()) {
		return false
	}
	// The source goes first, or else the uses of a chain would move once for each of its links.
	if source := same.Op(); source != nil && r.waiting.Get(source) && opdef.Of(source).Fold != nil {
		r.work = append(r.work, op, source)
		return false
	}
	r.Replace(op, same)
	return true
}

// poisonIn returns the operand that makes the result of integer arithmetic poison, or nil.
func poisonIn(op *ir.Op) *ir.Value {
	for _, operand := range op.Operands() {
		if operand.Op().Opcode() == dialect.OpPoison && operand.Type() == op.Type() &&
			op.Type().Scalar().IsInt() && op.Opcode() != spec.OpSelect {
			return operand
		}
	}
	return nil
}

func (r *Rewriter) moveConstantRight(op *ir.Op) bool {
	if !op.Has(ir.Commutative) || !isLiteral(op.Operand(0).Op()) || isLiteral(op.Operand(1).Op()) {
		return false
	}
	left, right := op.Operand(0), op.Operand(1)
	op.SetOperand(0, right)
	op.SetOperand(1, left)
	r.Revisit(op)
	return true
}

// Revisit adds op, which may be nil, to the work.
func (r *Rewriter) Revisit(op *ir.Op) {
	if op == nil {
		return
	}
	if parent := op.Parent(); parent.Opcode() == dialect.OpSpecConstantOperation {
		op = parent // its instruction must stay as it is
	}
	r.waiting.Set(op, true)
	r.work = append(r.work, op)
}

// RevisitSources adds the ops that define the operands of op.
func (r *Rewriter) RevisitSources(op *ir.Op) {
	for _, operand := range op.Operands() {
		r.Revisit(operand.Op())
	}
}

// RevisitUsers adds the ops that use v.
func (r *Rewriter) RevisitUsers(v *ir.Value) {
	for use := range v.Uses() {
		r.Revisit(use.Op())
	}
}

// Create puts a new op before at, and returns its result.
func (r *Rewriter) Create(at *ir.Op, info *ir.OpInfo, t *ir.Type, attrs *ir.Attr, operands ...*ir.Value) *ir.Value {
	r.builder.At(at)
	op := r.builder.Simple(info, t, attrs, operands...)
	r.Revisit(op)
	return op.Result()
}

// Constant puts a spirv.Constant before at.
func (r *Rewriter) Constant(at *ir.Op, t *ir.Type, value *ir.Attr) *ir.Value {
	return r.Create(at, dialect.Info(spec.OpConstant), t, r.Context.DictAttr(ir.NamedAttr{Name: "value", Value: value}))
}

// Become makes op compute its result another way. It keeps its name and its attributes.
func (r *Rewriter) Become(op *ir.Op, info *ir.OpInfo, operands ...*ir.Value) {
	r.RevisitUsers(op.Result())
	r.RevisitSources(op)
	op.SetInfo(info)
	op.SetOperands(operands)
	r.Revisit(op)
}

// Replace erases op, and hands the uses of its result to another value.
func (r *Rewriter) Replace(op *ir.Op, with *ir.Value) {
	r.RevisitUsers(op.Result())
	op.Result().ReplaceUsesWith(with)
	r.Erase(op)
}

// Erase removes an op whose results are unused.
func (r *Rewriter) Erase(op *ir.Op) {
	for inner := range op.Walk() {
		r.RevisitSources(inner)
	}
	op.Erase()
}
