package flow

import (
	"slices"

	"github.com/spvir/spvir/internal/analysis/cfg"
	"github.com/spvir/spvir/internal/ops"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/edit"
	"github.com/spvir/spvir/spec"
)

// removePhis removes those that are unused or have one value, and reports whether there were any.
func (s *simplifier) removePhis(g *cfg.Graph) bool {
	var blocks []*ir.Block
	for _, block := range g.StructuredOrder()[1:] {
		if len(block.Args()) == 0 {
			continue
		}
		blocks = append(blocks, block)
		edges := branchesTo(block)
		for _, arg := range block.Args() {
			if !arg.IsUsed() {
				continue
			}
			if v := s.onlyValue(g, arg, edges); v != nil {
				s.replacePhi(arg, v)
			}
		}
	}
	unused := func(arg *ir.Value) bool { return !arg.IsUsed() }
	return slices.ContainsFunc(blocks, func(b *ir.Block) bool { return slices.ContainsFunc(b.Args(), unused) }) && edit.RemoveArguments(blocks, unused)
}

// onlyValue returns what can stand for a phi, or nil. An undefined value may be any other.
func (s *simplifier) onlyValue(g *cfg.Graph, arg *ir.Value, edges []*ir.Edge) (only *ir.Value) {
	everywhere := g.Reachable(arg.Block())
	for _, edge := range edges {
		switch v := edge.Arg(arg.Index()); {
		case v == arg:
		case v.Op().Opcode() == spec.OpUndef:
			everywhere = false
		case only == nil:
			only = v
		case !same(v, only):
			return nil
		}
	}
	switch {
	case only == nil:
		return s.undef(arg.Type())
	case only.Op().Has(ir.ConstantLike):
		edit.Hoist(only.Op())
	case only.Block() == arg.Block() || !everywhere && !g.Dominators().Dominates(only.Block(), arg.Block()):
		return nil
	}
	return only
}

// replacePhi keeps, on a copy, any decoration of the phi that does more than permit something.
func (s *simplifier) replacePhi(arg, v *ir.Value) {
	if binding := s.ctx.With(arg.Attrs(), "relaxed_precision", nil); len(binding.Entries()) > 0 && !v.Op().Has(ir.ConstantLike) {
		s.builder.At(edit.Start(arg.Block()))
		v = s.builder.Simple(ops.Info(spec.OpCopyObject), v.Type(), arg.Attrs(), v).Result()
	}
	if v.Name() == "" && v.Op() != nil && !v.Op().Has(ir.ConstantLike) {
		v.SetName(arg.Name())
	}
	arg.ReplaceUsesWith(v)
}
