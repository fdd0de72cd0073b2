package numbering

import (
	"slices"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/edit"
	"github.com/spvir/spvir/spec"
)

// sink moves what every way into a block ends with into that block, with a phi for the operand that differs.
func (n *numberer) sink() {
	var edges []*ir.Edge
	for rank, block := range n.graph.Order() {
		edges = edges[:0]
		for edge := range block.References() {
			if edge.IsBranch() {
				edges = append(edges, edge)
			}
		}
		if len(edges) < 2 || slices.ContainsFunc(edges, func(edge *ir.Edge) bool {
			from := n.graph.Rank(edge.Op().Block())
			return from < 0 || from >= rank
		}) {
			continue
		}
		for _, arg := range block.Args() {
			for n.sinkSources(arg, edges) {
			}
		}
		n.sinkStores(block, edges)
	}
}

// sinkSources turns phi(op(a, x), op(b, x)) into op(phi(a, b), x).
func (n *numberer) sinkSources(arg *ir.Value, edges []*ir.Edge) bool {
	first, differing := edges[0].Arg(arg.Index()).Op(), -1
	if first == nil || first.NumOperands() == 0 || !takesAnyOperands(first) || arg.Attrs().Get("non_uniform") != nil {
		return false
	}
	for _, edge := range edges {
		v := edge.Arg(arg.Index())
		if v.Op() == nil || !v.HasOneUse() || !isAlike(first, v.Op()) {
			return false
		}
		for i, operand := range v.Op().Operands() {
			if operand == first.Operand(i) {
				continue
			}
			if differing >= 0 && differing != i || operand.Type() != first.Operand(i).Type() {
				return false
			}
			differing = i
		}
	}
	if differing < 0 || !n.allowed().Chooses(first.Operand(differing).Type()) {
		return false
	}
	for _, edge := range edges {
		op := edge.Arg(arg.Index()).Op()
		edge.SetArg(arg.Index(), op.Operand(differing))
		if op != first {
			op.Erase()
		}
	}
	arg.Block().Insert(first, edit.Start(arg.Block()))
	arg.ReplaceUsesWith(first.Result())
	edit.OfferName(first.Result(), arg.Name())
	arg.SetName("")
	arg.SetAttrs(nil)
	arg.SetType(first.Operand(differing).Type())
	first.SetOperand(differing, arg)
	return true
}

// takesAnyOperands reports whether op only computes, and needs no operand to be a constant.
func takesAnyOperands(op *ir.Op) bool {
	inst := opdef.Instruction(op)
	if inst == nil || op.Type().Kind() == ir.TypePointer || op.Attr("non_uniform") != nil || !opdef.EffectsOf(op).Speculatable() {
		return false
	}
	if set := inst.Set(); set != nil {
		return set.Name == "GLSL.std.450"
	}
	switch inst.Class {
	case spec.ClassArithmetic, spec.ClassBit, spec.ClassRelationalAndLogical, spec.ClassConversion, spec.ClassComposite:
		return true
	}
	return false
}

// sinkStores handles the blocks that all end by storing through the same pointers, and only lead to block.
func (n *numberer) sinkStores(block *ir.Block, edges []*ir.Edge) {
	branches, stores := make([]*ir.Op, len(edges)), make([]*ir.Op, len(edges))
	for i, edge := range edges {
		if edge.Op().Opcode() != spec.OpBranch {
			return
		}
		branches[i], stores[i] = edge.Op(), edge.Op()
	}
	stored := make([][]*ir.Value, len(edges))
	var going []*ir.Op
	for n.findEarlierStores(stores) {
		n.builder.At(edit.Start(block))
		n.builder.Pos, n.builder.Loc = stores[0].Pos(), stores[0].Loc()
		n.builder.Simple(stores[0].Info(), nil, stores[0].Attrs(), stores[0].Operand(0), block.AddArg(stores[0].Operand(1).Type(), stores[0].Pos()))
		for i, store := range stores {
			stored[i] = append(stored[i], store.Operand(1))
		}
		going = append(going, stores...)
	}
	if len(going) == 0 {
		return
	}
	for i, branch := range branches {
		edge := &branch.Edges()[0]
		edit.SetArguments(edge, append(edge.Target().Args, stored[i]...)...)
	}
	for _, store := range going {
		store.Erase()
	}
}

// findEarlierStores steps back from each of some ops to the previous one that touches memory.
// It reports whether those are all stores to one place, which nobody else watches.
func (n *numberer) findEarlierStores(ops []*ir.Op) bool {
	for i, op := range ops {
		for op = op.Prev(); op != nil; op = op.Prev() {
			if e := opdef.EffectsOf(op); !e.MergesInBlock() && !e.Has(opdef.Describes) {
				break
			}
		}
		if ops[i] = op; op.Opcode() != spec.OpStore || !isAlike(op, ops[0]) || op.Operand(0) != ops[0].Operand(0) || !n.places.IsPlainStore(op) {
			return false
		}
	}
	return n.allowed().Chooses(ops[0].Operand(1).Type())
}
