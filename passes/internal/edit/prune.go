package edit

import (
	"slices"

	"github.com/spvir/spvir/internal/analysis/cfg"
	"github.com/spvir/spvir/internal/ops"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// Prune erases the blocks of a flat function that no path reaches, and reports whether it changed
// anything. Those that a marker still names are emptied instead: a merge block to spirv.Unreachable,
// and a continue target to a branch back. A continue construct that is reached stays whole, as
// every path through it must lead back.
func Prune(b *ir.Builder, function *ir.Op) (changed bool) {
	return prune(b, function, cfg.New(function))
}

// PrunedGraph is [Prune], and returns the graph of what remains.
func PrunedGraph(b *ir.Builder, function *ir.Op) *cfg.Graph {
	if g := cfg.New(function); !prune(b, function, g) {
		return g
	}
	return cfg.New(function)
}

func prune(b *ir.Builder, function *ir.Op, g *cfg.Graph) (changed bool) {
	if len(g.Order()) == len(g.Blocks()) {
		return false
	}
	constructs := g.Constructs()
	var whole ir.BlockTable[bool]
	whole.Reset(function)
	for _, block := range g.Order() {
		whole.Set(block, true)
	}
	for _, c := range constructs.All {
		if c.Kind == cfg.Continue && !c.Parent.Continuing && g.Reachable(c.Header) {
			for _, block := range c.Blocks() {
				whole.Set(block, true)
			}
		}
	}
	stays := func(c *cfg.Construct) bool { return c != nil && whole.Get(c.Header) }

	var emptied []*ir.Block
	var values []*ir.Value
	for _, block := range g.Blocks() {
		loop := constructs.ContinuingAt(block)
		var exit ir.OpSpec
		switch {
		case whole.Get(block):
			continue
		case stays(loop):
			exit = ir.OpSpec{Info: ops.Info(spec.OpBranch), Targets: []ir.Target{{Block: loop.Header, Args: loop.Header.Args()}}}
		case stays(constructs.MergingAt(block)):
			exit.Info = ops.Info(spec.OpUnreachable)
		}
		if holdsOnly(block, exit) {
			continue
		}
		changed, values = true, append(values, block.Args()...)
		b.At(block.Last())
		for op := range block.Ops() {
			for _, result := range op.Results() {
				values = append(values, result)
			}
			op.Erase()
		}
		if exit.Info == nil {
			block.Erase()
			continue
		}
		b.AtEnd(block)
		b.Create(exit)
		emptied = append(emptied, block)
	}
	RemoveArguments(emptied, func(*ir.Value) bool { return true })
	for _, v := range values {
		if v.IsUsed() { // by a block that stays without running
			v.ReplaceUsesWith(Undef(b, function, v.Type()))
		}
	}
	return changed
}

// holdsOnly reports whether a block is nothing but such a terminator.
func holdsOnly(block *ir.Block, exit ir.OpSpec) bool {
	op := block.First()
	return op.Info() == exit.Info && len(block.Args()) == 0 && slices.EqualFunc(op.Edges(), exit.Targets, func(edge ir.Edge, to ir.Target) bool {
		return edge.Block() == to.Block && slices.Equal(edge.Target().Args, to.Args)
	})
}
