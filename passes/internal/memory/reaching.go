package memory

import (
	"cmp"
	"slices"
	"sort"

	"github.com/spvir/spvir/internal/analysis/cfg"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/lists"
	"github.com/spvir/spvir/spec"
)

// A definition gives a variable its value: a store, an initializer, or else a phi.
type definition struct {
	store *ir.Op // a spirv.Store or the spirv.Variable
	block *ir.Block

	// These are set once a phi is needed.
	value    *ir.Value
	slot     *slot
	timeline []moment
}

// current returns the value, which may have been replaced since it was stored.
// It is nil for no definition, and for a phi that is not needed.
func (d *definition) current() *ir.Value {
	switch {
	case d == nil:
		return nil
	case d.store != nil:
		return d.store.Operand(d.store.NumOperands() - 1)
	}
	return d.value
}

// A moment says what a variable holds at the ends of the blocks from one on, in preorder.
type moment struct {
	from  int32
	holds *definition
}

// A span is the range of the dominator tree's preorder that a block dominates. It starts at 1.
type span struct{ start, end int32 }

// reaching finds the definition that reaches each access. Phis may stand at the iterated dominance
// frontier of the stores, as in Cytron et al., but are made only when a load needs them. A variable
// takes time by its own accesses and phis, not by the blocks through which it lives.
type reaching struct {
	graph      *cfg.Graph
	dominators *cfg.Tree
	spans      ir.BlockTable[span]
	phis       []*definition // the needed ones of all slots

	timeline []moment // of the latest slot
	stack    []*definition
	blocks   []*ir.Block
}

func (r *reaching) start(function *ir.Op, g *cfg.Graph) {
	r.graph, r.dominators = g, g.Dominators()
	r.spans.Reset(function)
	for i, block := range slices.Backward(r.dominators.Preorder()) {
		own := r.spans.At(block)
		own.start, own.end = int32(i+1), max(own.end, int32(i+2))
		if parent, end := r.dominators.Parent(block), own.end; parent != nil {
			above := r.spans.At(parent)
			above.end = max(above.end, end)
		}
	}
}

func (r *reaching) find(s *slot) {
	r.timeline, r.stack = r.timeline[:0], r.stack[:0]
	if s.variable.NumOperands() > 0 {
		r.define(&definition{store: s.variable, block: s.variable.Block()})
	}
	joins := r.joins(s)
	joinUpTo := func(start int32) {
		for ; len(joins) > 0 && r.spans.Get(joins[0]).start <= start; joins = joins[1:] {
			r.define(&definition{block: joins[0]})
		}
	}
	for _, a := range s.accesses {
		start := r.spans.Get(a.op.Block()).start
		if start == 0 {
			break
		}
		joinUpTo(start)
		a.reached = r.advance(start)
		if a.op.Opcode() == spec.OpStore {
			r.define(&definition{store: a.op, block: a.op.Block()})
		}
	}
	end := r.spans.Get(s.variable.Block()).end
	joinUpTo(end)
	r.advance(end)
}

// joins returns the blocks that may need a phi, in preorder.
func (r *reaching) joins(s *slot) []*ir.Block {
	r.blocks = r.blocks[:0]
	readsOnEntry, stored := false, (*ir.Block)(nil)
	for _, a := range s.accesses {
		block := a.op.Block()
		readsOnEntry = readsOnEntry || block != stored && (a.op.Opcode() != spec.OpStore || a.readsBefore())
		if a.op.Opcode() == spec.OpStore && block != stored {
			stored, r.blocks = block, append(r.blocks, block)
		}
	}
	if !readsOnEntry {
		return nil
	}
	joins := r.dominators.IteratedFrontier(r.blocks)
	slices.SortFunc(joins, func(a, b *ir.Block) int { return cmp.Compare(r.spans.Get(a).start, r.spans.Get(b).start) })
	return joins
}

// advance forgets the definitions that do not dominate the block at start, and returns the latest that does.
func (r *reaching) advance(start int32) *definition {
	top := func() *definition {
		if len(r.stack) == 0 {
			return nil
		}
		return r.stack[len(r.stack)-1]
	}
	for top() != nil && r.spans.Get(top().block).end <= start {
		end := r.spans.Get(lists.Pop(&r.stack).block).end
		r.timeline = append(r.timeline, moment{end, top()})
	}
	return top()
}

func (r *reaching) define(d *definition) {
	start := r.spans.Get(d.block).start
	r.advance(start)
	r.stack, r.timeline = append(r.stack, d), append(r.timeline, moment{start, d})
}

// atEnd returns what a variable holds at the end of a block.
func (r *reaching) atEnd(timeline []moment, block *ir.Block) *definition {
	start := r.spans.Get(block).start
	if after := sort.Search(len(timeline), func(i int) bool { return timeline[i].from > start }); after > 0 {
		return timeline[after-1].holds
	}
	return nil
}

// neededPhis returns those of the latest slot whose value is read.
func (r *reaching) neededPhis(s *slot) []*definition {
	first := len(r.phis)
	var timeline []moment
	need := func(d *definition) {
		if d == nil || d.store != nil || d.slot != nil {
			return
		}
		if timeline == nil {
			timeline = slices.Clone(r.timeline)
		}
		d.slot, d.timeline, r.phis = s, timeline, append(r.phis, d)
	}
	for _, a := range s.accesses {
		if a.readsBefore() {
			need(a.reached)
		}
	}
	for i := first; i < len(r.phis); i++ {
		for from := range r.phis[i].block.Predecessors() {
			need(r.atEnd(timeline, from))
		}
	}
	return r.phis[first:]
}
