// Package propagate is sparse conditional constant propagation, after Wegman and Zadeck: a
// value counts as constant, and a block as never run, until something shows otherwise.
package propagate

import (
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/ops/constant"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/edit"
	"github.com/spvir/spvir/passes/internal/exact"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/spec"
)

// Constants replaces each value that is the same on every run by its constant. Branches stay.
func Constants(job *frame.Job) error {
	evaluators := exact.ForFunctionsIn(job.Op)
	return job.EachFunction(func(job *frame.Job) error {
		s := solver{evaluator: evaluators[job.Op.Parent()]}
		s.solve(job.Op)
		s.rewrite(job.Module.Context, job.Op)
		return nil
	})
}

// A level only rises, which bounds how often an op is visited.
type level uint8

const (
	unseen level = iota
	undefined
	fixed
	varying
)

type fact struct {
	level level
	value *ir.Attr // if fixed
}

type solver struct {
	evaluator *exact.Evaluator
	facts     ir.ValueTable[fact]
	reached   ir.BlockTable[bool]
	settled   ir.OpTable[bool] // an op has been visited, and no operand has changed since
	work      []*ir.Op
	found     []*ir.Value // that were fixed at some time
	constants []*ir.Attr
}

func (s *solver) solve(function *ir.Op) {
	s.facts.Reset(function)
	s.reached.Reset(function)
	s.settled.Reset(function)
	for _, parameter := range function.Body().Args() {
		s.facts.Set(parameter, fact{level: varying})
	}
	s.reach(function.Body())
	for next := 0; next < len(s.work); next++ {
		op := s.work[next]
		s.settled.Set(op, true)
		s.visit(op)
	}
}

func (s *solver) reach(block *ir.Block) {
	if !s.reached.Get(block) {
		s.reached.Set(block, true)
		s.work = slices.AppendSeq(s.work, block.Ops())
	}
}

// learn adds to what is known of v that it may also be as f says.
func (s *solver) learn(v *ir.Value, f fact) {
	old := s.facts.Get(v)
	switch {
	case f.level < old.level || f == old:
		return
	case f.level == old.level:
		f = fact{level: varying}
	case f.level == fixed && !v.Op().Has(ir.ConstantLike):
		s.found = append(s.found, v)
	}
	s.facts.Set(v, f)
	for use := range v.Uses() {
		if user := use.Op(); s.settled.Get(user) {
			s.settled.Set(user, false)
			s.work = append(s.work, user)
		}
	}
}

func (s *solver) visit(op *ir.Op) {
	if op.Has(ir.Terminator | ir.Unregistered) {
		s.follow(op)
	}
	if op.NumResults() == 1 {
		s.learn(op.Result(), s.evaluate(op))
		return
	}
	for _, result := range op.Results() {
		s.learn(result, fact{level: varying})
	}
}

func (s *solver) evaluate(op *ir.Op) fact {
	switch {
	case op.Opcode() == spec.OpUndef:
		return fact{level: undefined}
	case op.Has(ir.ConstantLike):
		return factOf(s.evaluator.Constant(op.Result()))
	case !op.Has(ir.Pure) || s.facts.Get(op.Result()).level == varying:
		return fact{level: varying}
	}
	s.constants = s.constants[:0]
	for _, operand := range op.Operands() {
		s.constants = append(s.constants, s.facts.Get(operand).value)
	}
	same, value := s.evaluator.Fold(op, s.constants)
	// Only a change to an operand brings op back.
	for _, operand := range op.Operands() {
		if operand == same {
			return s.facts.Get(same)
		}
	}
	return factOf(value)
}

func factOf(value *ir.Attr) fact {
	if value == nil {
		return fact{level: varying}
	}
	return fact{fixed, value}
}

// follow passes values along the edges that a branch may take.
func (s *solver) follow(branch *ir.Op) {
	edges := branch.Edges()
	if branch.Opcode() == spec.OpBranchConditional || branch.Opcode() == spec.OpSwitch {
		if bits, known := constant.Uniform(s.facts.Get(branch.Operand(0)).value); known {
			edges = edges[edit.TakenEdge(branch, bits):][:1]
		}
	}
	for i := range edges {
		edge := &edges[i]
		s.reach(edge.Block())
		for n, arg := range edge.Block().Args() {
			passed := fact{level: varying}
			if !branch.Has(ir.Unregistered) {
				passed = s.facts.Get(edge.Arg(n))
			}
			s.learn(arg, passed)
		}
	}
}

func (s *solver) rewrite(ctx *ir.Context, function *ir.Op) {
	type literal struct {
		t     *ir.Type
		value *ir.Attr
	}
	if len(s.found) == 0 {
		return
	}
	made := map[literal]*ir.Value{}
	var builder ir.Builder
	var joins []*ir.Block
	var replaced []*ir.Op
	builder.At(function.Body().First())
	for _, v := range s.found {
		key := literal{v.Type(), s.facts.Get(v).value}
		if key.value == nil {
			continue
		}
		if made[key] == nil {
			made[key] = builder.Simple(dialect.Info(spec.OpConstant), key.t, ctx.DictAttr(ir.NamedAttr{Name: "value", Value: key.value})).Result()
		}
		v.ReplaceUsesWith(made[key])
		if v.Op() != nil {
			replaced = append(replaced, v.Op())
		} else if s.reached.Get(v.Block()) {
			s.reached.Set(v.Block(), false)
			joins = append(joins, v.Block())
		}
	}
	for _, op := range replaced {
		op.Erase()
	}
	edit.RemoveArguments(joins, func(arg *ir.Value) bool { return s.facts.Get(arg).level == fixed })
	for _, v := range made {
		if !v.IsUsed() {
			v.Op().Erase()
		}
	}
}
