package cfg_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/spvir/spvir/internal/analysis/cfg"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir"
)

// The blocks are out of order on purpose. The loop holds a switch with a break, and a selection in its continue construct.
const function = `spirv.module Logical GLSL450 attributes {spirv.keep_names} {
spirv.func @f(%c: i1, %n: i32) "None" {
  spirv.Branch ^loop
^done:
  spirv.Return
^dead:
  spirv.Branch ^done
^loop:
  spirv.LoopMerge ^done, ^next
  spirv.Branch ^switch
^next:
  spirv.SelectionMerge ^latch
  spirv.BranchConditional %c, ^step, ^latch
^latch:
  spirv.Branch ^loop
^step:
  spirv.Branch ^latch
^switch:
  spirv.SelectionMerge ^after
  spirv.Switch %n : i32, [default: ^stay, 1: ^leave]
^after:
  spirv.Branch ^next
^leave:
  spirv.Branch ^done
^stay:
  spirv.Branch ^after
}}`

func names(blocks ...*ir.Block) string {
	var list []string
	for _, block := range blocks {
		list = append(list, block.Name)
	}
	return strings.Join(list, " ")
}

func TestGraph(t *testing.T) {
	m, err := textir.Read("f.mlir", []byte(function))
	if err != nil {
		t.Fatal(err)
	}
	named := map[string]*ir.Block{}
	var f *ir.Op
	for op := range m.Root.Walk() {
		if op.Has(ir.Terminator) {
			named[op.Block().Name], f = op.Block(), op.Parent()
		}
	}
	f.Body().Name = "entry"
	g := cfg.New(f)
	dominators, post, constructs := g.Dominators(), g.PostDominators(), g.Constructs()
	var tree []string
	for _, c := range constructs.All {
		tree = append(tree, fmt.Sprint(c.Kind, " ", names(c.Blocks()...), " in ", slices.Index(constructs.All, c.Parent), " ", c.Continuing))
	}
	loop, added := constructs.All[0], f.Region().AddBlock()
	for _, c := range []struct{ got, want any }{
		{names(g.Order()...), "entry loop switch stay after next step latch leave done"},
		{names(g.StructuredOrder()...), "entry loop switch stay leave after next step latch done"},
		{names(dominators.Parent(named["done"]), g.StructuralDominators().Parent(named["done"])), "leave loop"},
		{names(slices.Collect(dominators.Children(named["switch"]))...), "stay leave"},
		{names(dominators.IteratedFrontier([]*ir.Block{named["step"]})...), "latch loop"},
		{names(post.Parent(named["next"])), "latch"},
		{names(post.Frontier(named["step"])...), "next"},
		{strings.Join(tree, "; "), "2 loop switch stay leave after next step latch in -1 false; 1 switch stay leave in 0 false; " +
			"3 next step latch in 0 true; 0 next step in 2 true"},
		{names(loop.Latch, constructs.Around(named["leave"]).Breakable.Merge), "latch after"},
		{constructs.MergingAt(named["done"]), loop},
		{constructs.ContinuingAt(named["next"]), loop},
		{[...]bool{loop.Contains(named["leave"]), loop.Contains(named["done"]), loop.Contains(added)}, [...]bool{true, false, false}},
		{[...]bool{g.InCycle(named["stay"]), g.InCycle(named["leave"])}, [...]bool{true, false}},
		{[...]bool{g.Reachable(named["dead"]), g.Reachable(added), dominators.Dominates(added, f.Body())}, [3]bool{}},
	} {
		if c.got != c.want {
			t.Errorf("got %v, want %v", c.got, c.want)
		}
	}
}
