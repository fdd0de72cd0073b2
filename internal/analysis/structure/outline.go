// Package structure converts between the two forms of control flow. [Fold] turns the constructs
// of a flat function, given by merge markers, into selection and loop regions; what a region
// cannot hold keeps its marker. [Flatten] undoes it, and [Trace] shows the flat form without
// making it. None adds a value that needs an instruction, or copies a block.
package structure

import (
	"cmp"
	"slices"

	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A place is where a block of the flat function stands. Folding leaves ops in their blocks
// and gives each new block the place of one of the old, so places stay true to the end.
type place struct {
	order      int
	structural span // in the tree of structural dominators, which outlines the constructs
	real       span // in the tree of dominators
	height     int  // how deeply the regions in the block now nest
	seenBy     *ir.Op
}

// A span is a subtree, as a range of its tree's preorder. That of an unreachable block starts at -1.
type span struct{ start, end int }

func (s span) holds(inner span) bool { return s.start <= inner.start && inner.start < s.end }

func (s span) reachable() bool { return s.start >= 0 }

type folder struct {
	builder *ir.Builder
	ctx     *ir.Context
	places  []place
	index   ir.BlockTable[int32] // into places
	current construct
	yields  int // a value that leaves many regions counts once for each
}

// A construct is the part of the graph that a marker opens.
type construct struct {
	marker        *ir.Op
	header, merge *ir.Block
	blocks        []*ir.Block // those not yet in a region, in order, the header first
	escaping      []*ir.Value // defined inside and used outside
	outside       []*ir.Use
	entry         *ir.Edge // of a loop: the branch from outside to its header
}

// Fold folds every construct of a function that it can, innermost first. The function need
// not be valid. Fold moves the builder.
func Fold(builder *ir.Builder, ctx *ir.Context, function *ir.Op) {
	body := function.Region()
	markers, blocks := 0, 0
	for block := range body.Blocks() {
		if !block.Last().Has(ir.Terminator) {
			return
		}
		if block.Marker() != nil {
			markers++
		}
		blocks++
	}
	if markers == 0 {
		return
	}
	f := folder{builder: builder, ctx: ctx, places: make([]place, 0, blocks)}
	f.index.Reset(function)
	structural, real := ir.NewDomTree(body, ir.BranchesAndMarkers), ir.NewDomTree(body, ir.Branches)
	for block := range body.Blocks() {
		at := place{order: len(f.places)}
		at.structural.start, at.structural.end = structural.Span(block)
		at.real.start, at.real.end = real.Span(block)
		f.index.Set(block, int32(len(f.places)))
		f.places = append(f.places, at)
	}
	for _, block := range slices.Backward(structural.Preorder()) {
		if marker := block.Marker(); marker != nil && f.yields < limit.Yields && f.outline(marker) {
			f.fold()
			f.yields += len(f.current.escaping)
		}
	}
}

func (f *folder) place(block *ir.Block) *place { return &f.places[f.index.Get(block)] }

func (f *folder) inside(block *ir.Block) bool {
	at := f.place(block).structural
	return f.place(f.current.header).structural.holds(at) && !f.place(f.current.merge).structural.holds(at)
}

func (c *construct) isLoop() bool { return c.marker.Opcode() == spec.OpLoopMerge }

// outline finds the construct of a marker, and reports whether a region can hold it.
func (f *folder) outline(marker *ir.Op) bool {
	c := &f.current
	*c = construct{marker: marker, header: marker.Block(), merge: marker.Edges()[0].Block(),
		blocks: c.blocks[:0], escaping: c.escaping[:0], outside: c.outside[:0]}
	header, merge := f.place(c.header), f.place(c.merge)
	return header.real.reachable() && c.header != c.merge && header.structural.holds(merge.structural) &&
		f.headerFits() && f.gather() && f.hasOneEntry() && f.mergeFits() && f.findEscaping()
}

func (f *folder) headerFits() bool {
	c := &f.current
	last := c.header.Last().Opcode()
	if c.isLoop() {
		return (last == spec.OpBranch || last == spec.OpBranchConditional) && f.inside(c.marker.Edges()[1].Block())
	}
	return last == spec.OpBranchConditional || last == spec.OpSwitch
}

// gather lists the blocks, and fails if an edge leaves them for any block but the merge.
func (f *folder) gather() bool {
	c := &f.current
	c.blocks = append(c.blocks, c.header)
	f.place(c.header).seenBy = c.marker
	follow := func(op *ir.Op) bool {
		edges := op.Edges()
		for i := range edges {
			switch to := edges[i].Block(); {
			case to == c.merge:
			case !f.inside(to) || to == c.header && !c.isLoop():
				return false
			case f.place(to).height >= limit.RegionNesting/2:
				f.place(c.header).height = f.place(to).height // so that those around it need not look as far
				return false
			case f.place(to).seenBy != c.marker:
				f.place(to).seenBy = c.marker
				c.blocks = append(c.blocks, to)
			}
		}
		return true
	}
	for i := 0; i < len(c.blocks); i++ {
		block := c.blocks[i]
		if marker := block.Marker(); marker != nil && !follow(marker) || !follow(block.Last()) {
			return false
		}
	}
	slices.SortFunc(c.blocks[1:], func(a, b *ir.Block) int {
		p, q := f.place(a), f.place(b)
		return cmp.Or(cmp.Compare(p.order, q.order), cmp.Compare(p.structural.start, q.structural.start))
	})
	return true
}

func (f *folder) gathered(edge *ir.Edge) bool {
	return f.place(edge.Op().Block()).seenBy == f.current.marker
}

func (f *folder) hasOneEntry() bool {
	c := &f.current
	for _, block := range c.blocks[1:] {
		for edge := range block.References() {
			if !f.gathered(edge) {
				return false
			}
		}
	}
	if !c.isLoop() {
		return true
	}
	for edge := range c.header.References() {
		if f.gathered(edge) {
			continue
		}
		if c.entry != nil || edge.Op().Opcode() != spec.OpBranch || edge.Op().Block().Marker() != nil {
			return false
		}
		c.entry = edge
	}
	return c.entry != nil
}

// mergeFits reports whether the merge block can be the region's end and what follows it.
func (f *folder) mergeFits() bool {
	c := &f.current
	if c.merge.Marker().Opcode() == spec.OpLoopMerge {
		return false
	}
	for edge := range c.merge.References() {
		if !f.gathered(edge) || !edge.IsBranch() && edge != &c.marker.Edges()[0] {
			return false
		}
	}
	return f.place(c.merge).real.reachable() || f.harmlessIfReached(c.merge)
}

// harmlessIfReached is for a merge block that no path reaches. After a region it counts as
// reached, which must not break dominance, in it or further on.
func (f *folder) harmlessIfReached(merge *ir.Block) bool {
	for op := range merge.Ops() {
		for _, operand := range op.Operands() {
			if operand.Block() != merge && !f.place(operand.Block()).real.holds(f.place(f.current.header).real) {
				return false
			}
		}
	}
	return len(merge.Successors()) == 0
}

// findEscaping lists the values to yield, and fails if one is not available at the merge.
func (f *folder) findEscaping() bool {
	c := &f.current
	blocks := c.blocks
	if !c.isLoop() {
		blocks = blocks[1:] // a selection's header stays outside, but for its terminator
	}
	for _, block := range blocks {
		before := len(c.escaping)
		for _, arg := range block.Args() {
			f.noteEscape(arg, block)
		}
		for op := range block.Ops() {
			for i := range op.NumResults() {
				f.noteEscape(op.ResultAt(i), block)
			}
		}
		if len(c.escaping) > before && !f.place(block).real.holds(f.place(c.merge).real) {
			return false
		}
	}
	// What a specialization's instruction takes must be a constant, which the result of a region is not.
	return !slices.ContainsFunc(c.outside, func(use *ir.Use) bool { return blockOf(use) != use.Op().Block() })
}

// blockOf returns the block of a use, looking out of the op that wraps a specialization's instruction.
func blockOf(use *ir.Use) *ir.Block {
	if holder := use.Op().Parent(); holder.Opcode() == opdef.OpSpecConstantOperation {
		return holder.Block()
	}
	return use.Op().Block()
}

func (f *folder) noteEscape(v *ir.Value, home *ir.Block) {
	c := &f.current
	before := len(c.outside)
	for use := range v.Uses() {
		if use.Op().Block() != home && !f.inside(blockOf(use)) {
			c.outside = append(c.outside, use)
		}
	}
	if len(c.outside) > before {
		c.escaping = append(c.escaping, v)
	}
}
