package flow

import (
	"slices"

	"github.com/spvir/spvir/internal/analysis/cfg"
	"github.com/spvir/spvir/internal/ops"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/edit"
	"github.com/spvir/spvir/passes/internal/exact"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/spec"
)

const (
	mostTrips          = 1024
	mostUnrolledOps    = 1 << 15 // that copies may add to one function
	mostUnrolledLevels = 4
	// loopOverhead is what a trip no longer needs: a phi, a test, a step, a marker and three branches.
	loopOverhead = 7
)

// Unroll replaces by copies of their bodies the loops with a constant count that ask for it, or that shrink by it.
func Unroll(job *frame.Job) error {
	forSize, evaluator := job.Option("for-size", "false") == "true", exact.ForModule(job.Op)
	sparing := job.Option("sparing", "false") == "true"
	return eachBranchingFunction(job, func(s *simplifier) {
		u := unroller{simplifier: s, evaluator: evaluator, forSize: forSize, sparing: sparing, budget: mostUnrolledOps}
		for level := 0; level < mostUnrolledLevels && u.unrollOutermost(); level++ {
			s.simplify()
		}
	})
}

type unroller struct {
	*simplifier
	evaluator *exact.Evaluator
	forSize   bool
	sparing   bool // grants a request only where the copies gain something
	budget    int
}

// unrollOutermost leaves the loops inside one that it unrolls: their counts may depend on its counter.
func (u *unroller) unrollOutermost() (changed bool) {
	hasLoop := false
	for block := range u.function.Region().Blocks() {
		hasLoop = hasLoop || block.Marker().Opcode() == spec.OpLoopMerge
	}
	if !hasLoop {
		return false
	}
	g := cfg.New(u.function)
	if g.Dominators(); !g.Constructs().AreRegular() {
		return false
	}
	var latest *cfg.Construct
	for _, loop := range g.Constructs().All {
		if loop.Kind == cfg.Loop && (latest == nil || !latest.Contains(loop.Header)) && u.unroll(g, loop) {
			latest = loop
		}
	}
	return latest != nil
}

func (u *unroller) unroll(g *cfg.Graph, loop *cfg.Construct) bool {
	marker, ways := loop.Header.Marker(), branchesTo(loop.Header)
	control := spec.LoopControl(marker.Attr("loop_control").Enum())
	if control&spec.LoopControlDontUnroll != 0 || loop.Continuing || loop.Latch == nil || !g.Reachable(loop.Latch) || len(ways) != 2 {
		return false
	}
	entry, back := ways[0], ways[1]
	if back.Op().Block() != loop.Latch {
		entry, back = back, entry
	}
	size := sizeOf(loop.Blocks())
	most := 2 + loopOverhead/max(size-loopOverhead, 1)
	if control&spec.LoopControlUnroll != 0 && !u.forSize && (!u.sparing || u.gainsByCopies(loop, entry)) {
		most = mostTrips
	}
	c, found := u.countTrips(g, loop, entry, back, min(most, 1+u.budget/size))
	if !found || most != mostTrips && len(c.trips) == most && sizeOf(upTo(loop.Blocks(), c.test)) > loopOverhead {
		return false // the last trip, which only reaches the test, would count too
	}
	plain := continuesPlainly(g, loop)
	for from := range loop.ContinueTarget.Predecessors() {
		if !plain && loop.Contains(from) && g.Constructs().Around(from).Breakable != loop {
			return false
		}
	}
	merge := edit.CloseLoop(&u.builder, u.allowed, marker, loop.Blocks())
	if merge == nil {
		return false
	}
	u.budget -= size * (len(c.trips) - 1)
	u.copyTrips(loop, c, entry, merge, plain)
	return true
}

func upTo(blocks []*ir.Block, last *ir.Block) []*ir.Block {
	return blocks[:slices.Index(blocks, last)+1]
}

func sizeOf(blocks []*ir.Block) (size int) {
	for _, block := range blocks {
		size += len(block.Args())
		for op := block.First(); op != nil; op = op.Next() {
			if !isFree(op) {
				size++
			}
		}
	}
	return size
}

// copyTrips chains the copies inside a loop that runs once, for their breaks. Unless the body
// continues plainly, each is a switch that its continues leave. The old blocks are left unreachable.
func (u *unroller) copyTrips(loop *cfg.Construct, c count, entry *ir.Edge, merge *ir.Block, plain bool) {
	b, region, blocks := &u.builder, merge.Region(), loop.Blocks()
	test, latch, continued := slices.Index(blocks, c.test), slices.Index(blocks, loop.Latch), slices.Index(blocks, loop.ContinueTarget)
	marker, outer := loop.Header.Marker(), new(ir.Block)
	region.Insert(outer, merge)
	b.At(marker)
	onward := &edit.Jump(b, outer, entry.Target()).Edges()[0]
	edit.Redirect(entry, ir.Target{Block: outer})
	for edge := range loop.Header.References() { // it may be what an outer marker names
		if !edge.IsBranch() && edge.Op() != marker {
			edge.SetBlock(outer)
		}
	}
	marker.Erase()
	for trip, phis := range c.trips {
		copies, _ := b.CloneBlocks(blocks)
		for _, block := range copies {
			region.Insert(block, merge)
		}
		onward.SetBlock(copies[0])
		u.substitute(copies[0], phis)
		edges, isLast := copies[test].Last().Edges(), trip == len(c.trips)-1
		if (edges[0].Block() == merge) == isLast {
			edit.Jump(b, copies[test], edges[0].Target())
		} else {
			edit.Jump(b, copies[test], edges[1].Target())
		}
		for i, edge := range copies[latch].Successors() {
			if edge.Block() == copies[0] {
				onward = &copies[latch].Successors()[i]
			}
		}
		if !plain {
			edit.SplitBefore(b, copies[0].Last())
			edit.Enclose(b, u.ctx, copies[0], copies[continued])
		}
	}
	edit.EncloseInLoop(b, u.ctx, outer, merge)
}

// substitute uses the values of the phis that are known, so that inner loops can be counted.
func (u *unroller) substitute(header *ir.Block, phis []*ir.Attr) {
	u.builder.At(u.function.Body().First())
	for i, arg := range header.Args() {
		if phis[i] != nil {
			arg.ReplaceUsesWith(u.builder.Simple(ops.Info(spec.OpConstant), arg.Type(), u.ctx.With(nil, "value", phis[i])).Result())
		}
	}
}
