package numbering

import (
	"slices"
	"sort"

	"github.com/spvir/spvir/internal/analysis/alias"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/ops"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/edit"
	"github.com/spvir/spvir/spec"
)

// farthestBack is how many writes or loops are looked through for each load, which keeps the pass linear.
const farthestBack = 200

// A history lists the writes of a function in reverse post-order. Whatever runs between an op and one
// that it dominates lies between them in that order, or in a loop that is entered between them.
type history struct {
	writes []alias.Event
	ends   []int  // by the rank of a block: how many writes lie before its end
	loops  []loop // by their first block
	now    int    // how many lie before the end of the op being visited
	facts  ir.ValueTable[fact]
}

// A loop has the ranks of the two ends of an edge that leads back.
type loop struct{ first, last int }

// A fact is the latest load or store through a pointer.
type fact struct {
	value *ir.Value
	op    *ir.Op
	time  int
}

// record makes the history, and returns the number of ops.
func (n *numberer) record() (count int) {
	n.facts.Reset(n.function)
	n.ends = make([]int, len(n.graph.Order()))
	for rank, block := range n.graph.Order() {
		last := -1
		for from := range block.Predecessors() {
			last = max(last, n.graph.Rank(from))
		}
		if last >= rank {
			n.loops = append(n.loops, loop{rank, last})
		}
		for op := block.First(); op != nil; op = op.Next() {
			count++
			if before := len(n.writes); op.Opcode() != spec.OpLoad || op.Attr("memory_access") != nil {
				n.writes = n.places.AppendEvents(n.writes, op)
				n.writes = n.writes[:before+len(slices.DeleteFunc(n.writes[before:], func(e alias.Event) bool { return e.OnlyReads() }))]
			}
		}
		n.ends[rank] = len(n.writes)
	}
	return count
}

// pass moves the present beyond an op.
func (h *history) pass(op *ir.Op) {
	for h.now < len(h.writes) && h.writes[h.now].Op == op {
		h.now++
	}
}

// holds returns what a pointer is known to lead to when op runs, as far as a place in it goes, or nil.
func (n *numberer) holds(pointer *ir.Value, place alias.Place, op *ir.Op) *ir.Value {
	f := n.facts.Get(pointer)
	if f.op == nil || !n.serves(f.op.Block(), op.Block()) {
		return nil
	}
	until := n.now
	if op.Opcode() == spec.OpStore {
		until--
	}
	from, to := n.graph.Rank(f.op.Block()), n.graph.Rank(op.Block())
	entered := n.loops[sort.Search(len(n.loops), func(i int) bool { return n.loops[i].first > from }):]
	for i := 0; i < len(entered) && entered[i].first <= to; i++ {
		if i > farthestBack {
			return nil
		}
		if last := entered[i].last; last >= to {
			to, until = last, n.ends[last]
		}
	}
	if until-f.time > farthestBack {
		return nil
	}
	for i := f.time; i < until; i++ {
		if n.writes[i].Changes(place) {
			return nil
		}
	}
	return f.value
}

func (n *numberer) visitLoad(load *ir.Op, effects opdef.Effects) {
	pointer := load.Operand(0)
	if n.places.Stays(pointer) {
		return
	}
	if n.places.ObjectOf(pointer).ReadOnly {
		n.merge(load, opdef.Effects{Effect: effects.Effect | opdef.Partial})
		return
	}
	if effects.Has(opdef.BlockLocal | opdef.Convergent) {
		return
	}
	place := n.places.Of(pointer)
	if v := n.holds(pointer, place, load); v != nil && n.isAsPrecise(pointer, load) {
		edit.ReplaceRead(&n.builder, load, v, load.Attrs())
		return
	}
	v := n.extractFromWhole(load, place)
	if v == nil {
		n.facts.Set(pointer, fact{load.Result(), load, n.now})
		return
	}
	edit.ReplaceRead(&n.builder, load, v, load.Attrs())
	n.merge(v.Op(), opdef.Effects{})
}

const relaxed = "relaxed_precision"

// isAsPrecise reports whether what was last loaded through a pointer is good enough for another load.
func (n *numberer) isAsPrecise(pointer *ir.Value, load *ir.Op) bool {
	return n.facts.Get(pointer).op.Attr(relaxed) == nil || load.Attr(relaxed) != nil
}

// extractFromWhole returns nil unless the value is known from which an access chain picks a part.
func (n *numberer) extractFromWhole(load *ir.Op, place alias.Place) *ir.Value {
	chain := load.Operand(0).Op()
	if !alias.Derives(chain) || chain.NumOperands() < 2 {
		return nil
	}
	base, path := chain.Operand(0), place.Path[len(place.Path)+1-chain.NumOperands():]
	whole := n.holds(base, place, load)
	if whole == nil || slices.Contains(path, alias.Unknown) || !n.isAsPrecise(base, load) || !n.allowed().Chooses(whole.Type()) {
		return nil
	}
	n.builder.At(load)
	decorations := n.ctx.With(nil, relaxed, load.Attr(relaxed))
	return n.builder.Simple(ops.Info(spec.OpCompositeExtract), load.Type(), edit.WithIndices(n.ctx, decorations, path...), whole).Result()
}

// visitStore erases a store of what is there already.
func (n *numberer) visitStore(store *ir.Op) {
	pointer, v := store.Operand(0), store.Operand(1)
	if n.facts.Get(pointer).value == v && n.holds(pointer, n.places.Of(pointer), store) == v {
		store.Erase()
		return
	}
	n.facts.Set(pointer, fact{v, store, n.now})
}
