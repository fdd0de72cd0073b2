// Package combine rewrites small groups of ops into fewer that compute the same.
package combine

import (
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/ops/constant"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/canonicalize"
	"github.com/spvir/spvir/passes/internal/dead"
	"github.com/spvir/spvir/passes/internal/exact"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/passes/internal/greedy"
	"github.com/spvir/spvir/passes/internal/walk"
	"github.com/spvir/spvir/spec"
)

// Ops applies the folds and the rules of this package until none applies.
func Ops(job *frame.Job) error {
	evaluators := exact.ForFunctionsIn(job.Op)
	return job.EachFunction(func(job *frame.Job) error {
		c := &combiner{Evaluator: evaluators[job.Op.Parent()], triedWide: map[*ir.Op]bool{}}
		c.r = greedy.NewRewriter(job.Module.Context, job.Op, func(_ *greedy.Rewriter, op *ir.Op) bool { return c.visit(op) })
		for op := range walk.InScope(job.Op) {
			if op.Has(ir.Pure) && !op.Has(ir.ConstantLike) || dead.IsUnused(op) {
				c.r.Revisit(op)
			}
		}
		c.r.Drain(-1)
		// What a changed op now uses may have lost its other users since.
		for _, op := range c.changed {
			c.r.Revisit(op)
		}
		c.r.Drain(-1)
		return nil
	})
}

type combiner struct {
	*exact.Evaluator
	r         *greedy.Rewriter
	constants []*ir.Attr
	seen      []*ir.Value
	changed   []*ir.Op
	triedWide map[*ir.Op]bool
}

// harmless are the marks that no rule needs to keep.
const harmless = exact.Relaxed | exact.NoWrap

func (c *combiner) visit(op *ir.Op) bool {
	if !op.Has(ir.Pure) || op.NumOperands() == 0 || op.NumResults() != 1 {
		return false
	}
	if isWide(op) {
		if c.triedWide[op] {
			return false
		}
		c.triedWide[op] = true
	}
	marks := exact.MarksOf(op)
	if c.fold(op, marks) {
		return true
	}
	code := op.Opcode()
	switch {
	case marks&exact.Unknown != 0 || opdef.Of(op).Syntax == opdef.SyntaxUniform || opdef.TouchesUnmodelledType(op):
		return false
	case code == spec.OpAccessChain || code == spec.OpInBoundsAccessChain:
		return c.joinChains(op, marks)
	case marks&exact.NonUniform != 0:
		return false
	case code == spec.OpCopyObject:
		return c.replace(op, op.Operand(0))
	case code == spec.OpVectorExtractDynamic || code == spec.OpVectorInsertDynamic:
		return c.fixIndex(op)
	case movesParts(op):
		return c.combineParts(op)
	case marks&exact.Precise != 0:
		return false
	}
	return c.combineFloats(op) || c.combineIntegers(op) || c.combineLogic(op) || c.combineMatrices(op) ||
		canonicalize.CanonicalPattern(c.r, op)
}

func (c *combiner) fold(op *ir.Op, marks exact.Marks) bool {
	c.constants = c.constants[:0]
	some := false
	for _, operand := range op.Operands() {
		value := c.Constant(operand)
		c.constants, some = append(c.constants, value), some || value != nil
	}
	if !some && marks == 0 {
		return false // the rewriter has tried the row's fold
	}
	same, value := c.Fold(op, c.constants)
	if value != nil {
		return c.replace(op, c.r.Constant(op, op.Type(), value))
	}
	return same != nil && marks&exact.NonUniform == 0 && c.replace(op, same)
}

// source returns the op with the given code that defines v, if a rule may look through it.
func source(v *ir.Value, code spec.Opcode) *ir.Op {
	if op := v.Op(); op.Opcode() == code && isOpen(op) {
		return op
	}
	return nil
}

// sourceNamed is [source] for an extended instruction.
func sourceNamed(v *ir.Value, name string) *ir.Op {
	if op := source(v, spec.OpExtInst); op != nil && op.Name() == name {
		return op
	}
	return nil
}

func isOpen(op *ir.Op) bool {
	return exact.MarksOf(op)&^(harmless|exact.FastMath) == 0 &&
		(isWide(op) && int64(op.NumOperands()) == op.Type().Len() || !opdef.TouchesUnmodelledType(op))
}

// isWide reports whether op has so many operands that they cannot all be looked at for each of them, or each of its users.
func isWide(op *ir.Op) bool { return op.NumOperands() > 8*mostLanes }

// usedOnlyBy reports whether v goes when op does. It gives up on a value with many uses.
func usedOnlyBy(v *ir.Value, op *ir.Op) bool {
	count := 0
	for use := range v.Uses() {
		if count++; use.Op() != op || count > mostLanes {
			return false
		}
	}
	return true
}

// replace reports whether with could stand in for the result of op.
func (c *combiner) replace(op *ir.Op, with *ir.Value) bool {
	if with == op.Result() || with.Type() != op.Type() || walk.StaysInBlock(with.Type()) && with.Block() != op.Block() {
		return false
	}
	if with.Name() == "" && with.Op() != nil && !with.Op().Has(ir.ConstantLike) {
		with.SetName(op.Result().Name())
	}
	c.r.Replace(op, with)
	return true
}

func (c *combiner) replaceByLane(op *ir.Op, bits uint64) bool {
	value := constant.Splat(op.Type(), bits)
	return value != nil && greedy.MayBeConstant(op) && c.replace(op, c.r.Constant(op, op.Type(), value))
}

// become makes op another instruction without literals.
func (c *combiner) become(op *ir.Op, code spec.Opcode, operands ...*ir.Value) bool {
	return c.becomeStep(op, step{info: dialect.Info(code), operands: operands})
}

// A step is an op that is yet to be made.
type step struct {
	info     *ir.OpInfo
	operands []*ir.Value
	literals ir.NamedAttr
}

func (c *combiner) becomeStep(op *ir.Op, s step) bool {
	kept := exact.Relaxed | exact.NonUniform
	if !movesParts(op) && s.literals.Value == nil {
		kept |= exact.FastMath
	}
	op.SetAttrs(c.attrs(op, kept, s.literals))
	c.r.Become(op, s.info, s.operands...)
	c.changed = append(c.changed, op)
	return true
}

// create puts a step before at, as precise as that is.
func (c *combiner) create(at *ir.Op, t *ir.Type, s step) *ir.Value {
	return c.r.Create(at, s.info, t, c.attrs(at, exact.Relaxed, s.literals), s.operands...)
}

func (c *combiner) attrs(of *ir.Op, kept exact.Marks, literals ir.NamedAttr) *ir.Attr {
	entries := make([]ir.NamedAttr, 0, 4)
	for _, entry := range of.Attrs().Entries() {
		if exact.MarkNamed(entry.Name)&kept != 0 {
			entries = append(entries, entry)
		}
	}
	if literals.Value != nil {
		entries = append(entries, literals)
	}
	if len(entries) == 0 {
		return nil
	}
	return c.r.Context.DictAttr(entries...)
}

func (c *combiner) undefined(at *ir.Op, t *ir.Type) *ir.Value {
	return c.r.Create(at, dialect.Info(spec.OpUndef), t, nil)
}

// joinChains makes one access chain of two.
func (c *combiner) joinChains(op *ir.Op, marks exact.Marks) bool {
	const mostOperands = 1 + 255 // the specification's limit
	inner := op.Operand(0).Op()
	if op.NumOperands() == 1 {
		return marks&exact.NonUniform == 0 && c.replace(op, op.Operand(0))
	}
	code, inBounds := inner.Opcode(), op.Opcode() == spec.OpInBoundsAccessChain
	switch {
	case code == spec.OpInBoundsAccessChain && !inBounds:
		code = spec.OpAccessChain
	case code == spec.OpInBoundsPtrAccessChain && !inBounds:
		code = spec.OpPtrAccessChain
	case !slices.Contains([]spec.Opcode{spec.OpAccessChain, spec.OpInBoundsAccessChain, spec.OpPtrAccessChain, spec.OpInBoundsPtrAccessChain}, code):
		return false
	}
	if inner == op || exact.MarksOf(inner)&^(harmless|marks) != 0 || inner.NumOperands()+op.NumOperands()-1 > mostOperands {
		return false
	}
	return c.become(op, code, append(inner.AppendOperands(nil), op.AppendOperands(nil)[1:]...)...)
}
