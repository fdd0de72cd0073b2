// Package numbering computes each value of a flat function once: it merges equal ops and loads,
// and the ops that the arms of a branch have in common.
package numbering

import (
	"sync"

	"github.com/spvir/spvir/internal/analysis/alias"
	"github.com/spvir/spvir/internal/analysis/cfg"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/edit"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/spec"
)

// Values is global value numbering, by hashing in reverse post-order.
func Values(job *frame.Job) error {
	module, memory := job.Op, alias.In(job.Op)
	allowed := sync.OnceValue(func() edit.Allowed { return edit.AllowedIn(module) })
	return job.EachFunction(func(job *frame.Job) error {
		if job.Op.Opcode() == spec.OpFunction {
			n := numberer{ctx: job.Module.Context, function: job.Op, allowed: allowed, places: memory.PlacesIn(job.Op)}
			n.run()
		}
		return nil
	})
}

type numberer struct {
	ctx      *ir.Context
	builder  ir.Builder
	function *ir.Op
	allowed  func() edit.Allowed
	graph    *cfg.Graph
	places   *alias.Places
	history

	numbers ir.ValueTable[uint32]
	count   uint32
	known   map[uint64]*ir.Op // by hash: the latest op that had no equal
	// A stretch is a part of a block in which the same invocations are active.
	stretch uint64
}

func (n *numberer) run() {
	n.graph = cfg.New(n.function)
	n.numbers.Reset(n.function)
	n.known = make(map[uint64]*ir.Op, n.record())
	for _, block := range n.graph.Order() {
		n.stretch++
		n.mergeArguments(block)
		for op := range block.Ops() {
			n.visit(op)
		}
	}
	n.sink()
}

func (n *numberer) visit(op *ir.Op) {
	if op.Has(ir.ConstantLike) || op.Opcode() == spec.OpUndef {
		n.mergeConstant(op)
		return
	}
	n.pass(op)
	switch effects := opdef.EffectsOf(op); {
	case op.Opcode() == spec.OpLoad && !effects.Has(opdef.Volatile):
		n.visitLoad(op, effects)
	case op.Opcode() == spec.OpStore && n.places.IsPlainStore(op):
		n.visitStore(op)
	case effects.Has(opdef.Observable | opdef.Barrier | opdef.EndsInvocation):
		n.stretch++
	case effects.MergesInBlock() && op.NumResults() == 1 && op.Region() == nil:
		n.merge(op, effects)
	}
}

func (n *numberer) mergeConstant(op *ir.Op) {
	if op.Region() != nil {
		return
	}
	hash := n.hash(op, 0)
	earlier := n.known[hash]
	if earlier == nil || !isEqual(earlier, op, false) {
		n.known[hash] = op
		return
	}
	if earlier.Block() != op.Block() && earlier.Block() != n.function.Body() { // or a region would have to yield it
		edit.Hoist(earlier)
	}
	replace(op, earlier)
}

// merge replaces an op that depends on its operands alone by an equal one.
func (n *numberer) merge(op *ir.Op, effects opdef.Effects) {
	hash := n.hash(op, effects.Effect)
	earlier := n.known[hash]
	if earlier != nil && isEqual(earlier, op, effects.Has(opdef.Commutes)) {
		if earlier.Block() == op.Block() || effects.Merges() && (n.serves(earlier.Block(), op.Block()) || n.hoist(earlier, op, effects)) {
			replace(op, earlier)
			return
		}
	}
	n.known[hash] = op
}

func replace(op, earlier *ir.Op) {
	edit.OfferName(earlier.Result(), op.Result().Name())
	op.Result().ReplaceUsesWith(earlier.Result())
	op.Erase()
}

func (n *numberer) dominates(a, b *ir.Block) bool {
	return a == b || a == n.function.Body() || n.graph.Dominators().Dominates(a, b)
}

// serves reports whether block b may reuse what a computes: a dominates it, and lies in no loop that b has left.
// A value that outlives its loop takes a register throughout, hinders unrolling if it is a pointer, and, if it was
// loaded, reads as zero on Mesa's lavapipe in the invocations that left first.
func (n *numberer) serves(a, b *ir.Block) bool {
	if a == b || a == n.function.Body() || len(n.loops) == 0 {
		return n.dominates(a, b)
	}
	c := n.graph.Constructs().Around(a)
	return n.dominates(a, b) && (c == nil || c.Loop == nil || c.Loop.Contains(b))
}

func (n *numberer) number(v *ir.Value) uint64 {
	number := n.numbers.At(v)
	if *number == 0 {
		n.count++
		*number = n.count
	}
	return uint64(*number)
}

func mix(hash, x uint64) uint64 {
	hash = (hash ^ x) * 0x9E3779B97F4A7C15
	return hash ^ hash>>29
}

func (n *numberer) hash(op *ir.Op, effect opdef.Effect) uint64 {
	hash := mix(mix(1, uint64(op.Opcode())), uint64(op.Type().ID()))
	if inst := opdef.Instruction(op); inst != nil {
		hash = mix(hash, uint64(inst.Opcode))
	}
	if op.Attrs() != nil {
		hash = mix(hash, uint64(op.Attrs().ID()))
	}
	if effect.Has(opdef.Convergent) {
		hash = mix(hash, n.stretch)
	}
	first := 0
	if effect.Has(opdef.Commutes) && op.NumOperands() >= 2 {
		a, b := n.number(op.Operand(0)), n.number(op.Operand(1))
		hash, first = mix(mix(hash, min(a, b)), max(a, b)), 2
	}
	for i := first; i < op.NumOperands(); i++ {
		hash = mix(hash, n.number(op.Operand(i)))
	}
	return hash
}

// isAlike reports whether two ops differ in nothing but the values of their operands.
func isAlike(a, b *ir.Op) bool {
	return a.Info() == b.Info() && a.Attrs() == b.Attrs() && a.Type() == b.Type() && a.NumOperands() == b.NumOperands()
}

func isEqual(a, b *ir.Op, commutes bool) bool {
	if !isAlike(a, b) {
		return false
	}
	first := 0
	if commutes && a.NumOperands() >= 2 && a.Operand(0) == b.Operand(1) && a.Operand(1) == b.Operand(0) {
		first = 2
	}
	for i := first; i < a.NumOperands(); i++ {
		if a.Operand(i) != b.Operand(i) {
			return false
		}
	}
	return true
}

// mergeArguments replaces each phi by an earlier one of its block that is passed the same.
// It leaves the unused ones to the removal of dead code.
func (n *numberer) mergeArguments(block *ir.Block) {
	if len(block.Args()) < 2 || block == n.function.Body() {
		return
	}
	known := make(map[uint64]*ir.Value, len(block.Args()))
	for i, arg := range block.Args() {
		hash := uint64(1)
		for edge := range block.References() {
			if edge.IsBranch() {
				hash = mix(hash, n.number(edge.Arg(i)))
			}
		}
		if earlier := known[hash]; earlier != nil && isPassedAlike(earlier, arg) {
			edit.OfferName(earlier, arg.Name())
			arg.ReplaceUsesWith(earlier)
		} else {
			known[hash] = arg
		}
	}
}

func isPassedAlike(a, b *ir.Value) bool {
	for edge := range a.Block().References() {
		if edge.IsBranch() && edge.Arg(a.Index()) != edge.Arg(b.Index()) {
			return false
		}
	}
	return a.Attrs() == b.Attrs()
}
