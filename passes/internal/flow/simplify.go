// Package flow simplifies the control flow of flat functions, and unrolls their loops.
package flow

import (
	"github.com/spvir/spvir/internal/analysis/alias"
	"github.com/spvir/spvir/internal/analysis/cfg"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/edit"
	"github.com/spvir/spvir/passes/internal/frame"
	"github.com/spvir/spvir/spec"
)

// Simplify removes the branches, constructs, blocks and phis that decide nothing.
func Simplify(job *frame.Job) error { return eachBranchingFunction(job, (*simplifier).simplify) }

func eachBranchingFunction(job *frame.Job, run func(*simplifier)) error {
	allowed, memory := edit.AllowedIn(job.Op), alias.In(job.Op)
	return job.EachFunction(func(job *frame.Job) error {
		if job.Op.Opcode() == spec.OpFunction && job.Op.Body().Next() != nil {
			run(&simplifier{ctx: job.Module.Context, allowed: allowed, places: memory.PlacesIn(job.Op), function: job.Op})
		}
		return nil
	})
}

// A simplifier works on one function.
type simplifier struct {
	builder  ir.Builder
	ctx      *ir.Context
	allowed  edit.Allowed
	places   *alias.Places
	function *ir.Op
	// namedBy is the marker that names a block as its merge block, or as a continue target other than its header.
	namedBy ir.BlockTable[*ir.Op]
}

func (s *simplifier) simplify() {
	const mostRounds = 8 // each takes in a whole nest; another finds what one kind of change opens to another
	for round, again := 0, true; again && round < mostRounds && s.function.Body().Next() != nil; round++ {
		s.foldBranches()
		g := s.prunedGraph()
		if again = s.dissolveConstructs(g); again {
			g = s.prunedGraph()
		}
		order := g.StructuredOrder()
		again = s.removePhis(g) || again
		again = s.joinBlocks(order) || again
		again = s.skipEmptyBlocks() || again
	}
	edit.AllowUnreachableEntry(s.ctx, s.function)
}

// prunedGraph erases the blocks that never run, and describes the rest.
func (s *simplifier) prunedGraph() *cfg.Graph {
	g := edit.PrunedGraph(&s.builder, s.function)
	s.namedBy.Reset(s.function)
	for _, block := range g.Blocks() {
		if marker := block.Marker(); marker != nil {
			for i := range marker.Edges() {
				if named := marker.Edges()[i].Block(); named != block {
					s.namedBy.Set(named, marker)
				}
			}
		}
	}
	return g
}

func (s *simplifier) undef(t *ir.Type) *ir.Value { return edit.Undef(&s.builder, s.function, t) }

func mergeOf(marker *ir.Op) *ir.Block { return marker.Edges()[0].Block() }

// branchesTo returns the edges along which control reaches a block.
func branchesTo(block *ir.Block) (edges []*ir.Edge) {
	for edge := range block.References() {
		if edge.IsBranch() {
			edges = append(edges, edge)
		}
	}
	return edges
}

// onlyBranchTo returns nil if there are several, or none.
func onlyBranchTo(block *ir.Block) (only *ir.Edge) {
	for edge := range block.References() {
		if !edge.IsBranch() {
			continue
		}
		if only != nil {
			return nil
		}
		only = edge
	}
	return only
}

// isFree reports whether op runs no instruction where it stands.
func isFree(op *ir.Op) bool {
	return op.Has(ir.ConstantLike) || op.Opcode() == spec.OpExtInst && op.Result() == nil && opdef.IsDebugInfo(op)
}

// same reports whether two values are one, or are one constant.
func same(a, b *ir.Value) bool {
	x, y := a.Op(), b.Op()
	return a == b || x.Has(ir.ConstantLike) && y.Has(ir.ConstantLike) && x.Info() == y.Info() && x.Attrs() == y.Attrs() && a.Type() == b.Type()
}

// leadAlike reports whether it makes no difference which of two edges is taken.
func leadAlike(a, b *ir.Edge) bool {
	if a.Block() != b.Block() {
		return false
	}
	for i, v := range a.Args() {
		if !same(v, b.Arg(i)) {
			return false
		}
	}
	return true
}
