package flow

import (
	"github.com/spvir/spvir/internal/analysis/cfg"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/edit"
	"github.com/spvir/spvir/passes/internal/exact"
	"github.com/spvir/spvir/spec"
)

// A count is what running a loop on constants shows.
type count struct {
	test *ir.Block // its branch ends the loop, unless a break comes first
	// trips has an entry for each time that the header runs: the values of its phis, nil where not known.
	trips [][]*ir.Attr
}

// countTrips runs the counters of a loop until a test that every trip passes leads out, for at most some trips.
func (u *unroller) countTrips(g *cfg.Graph, loop *cfg.Construct, entry, back *ir.Edge, most int) (c count, found bool) {
	for block := loop.Latch; block != nil && loop.Contains(block); block = g.Dominators().Parent(block) {
		branch := block.Last()
		if branch.Opcode() != spec.OpBranchConditional || g.Constructs().Around(block).Loop != loop || block.Marker().Opcode() == spec.OpSelectionMerge ||
			branch.Edges()[0].Block() != loop.Merge && branch.Edges()[1].Block() != loop.Merge {
			continue
		}
		if trips := u.runUntil(branch, loop, entry, back, most); trips != nil {
			c, most = count{block, trips}, len(trips)
		}
	}
	return c, c.test != nil
}

func (u *unroller) runUntil(test *ir.Op, loop *cfg.Construct, entry, back *ir.Edge, most int) (trips [][]*ir.Attr) {
	known := values{u.evaluator, map[*ir.Value]*ir.Attr{}}
	for edge := entry; len(trips) < most; edge = back {
		phis := make([]*ir.Attr, edge.NumArgs())
		for i, v := range edge.Args() {
			phis[i] = known.of(v, 0)
		}
		clear(known.found)
		for i, arg := range loop.Header.Args() {
			known.found[arg] = phis[i]
		}
		trips = append(trips, phis)
		condition := known.of(test.Operand(0), 0)
		if condition.Kind() != ir.AttrInt {
			return nil
		}
		if test.Edges()[edit.TakenEdge(test, condition.Bits())].Block() == loop.Merge {
			return trips
		}
	}
	return nil
}

// values are those of one trip; nil is one that is not known.
type values struct {
	*exact.Evaluator
	found map[*ir.Value]*ir.Attr
}

func (known values) of(v *ir.Value, depth int) *ir.Attr {
	const deepest = 8 // a counter's step and its test are short
	if value := known.Constant(v); value != nil {
		return value
	}
	op := v.Op()
	if value, seen := known.found[v]; seen || op == nil || depth > deepest || !op.Has(ir.Pure) || op.NumOperands() == 0 {
		return value
	}
	known.found[v] = nil
	operands := make([]*ir.Attr, op.NumOperands())
	for i, operand := range op.Operands() {
		if operands[i] = known.of(operand, depth+1); operands[i] == nil {
			return nil
		}
	}
	other, value := known.Fold(op, operands)
	if other != nil {
		value = known.of(other, depth+1)
	}
	known.found[v] = value
	return value
}
