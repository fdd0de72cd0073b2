package ir

import (
	"iter"
	"math/rand/v2"
	"slices"
	"testing"
)

// checkLoop removes items at random while a loop runs. It must be given each of the rest, once and in order.
func checkLoop[T comparable](t *testing.T, random *rand.Rand, list iter.Seq[T], removals ...func(T)) {
	t.Helper()
	pending := slices.Collect(list)
	for item := range list {
		if len(pending) == 0 || item != pending[0] {
			t.Fatalf("with %d items to come, the loop yields another %T", len(pending), item)
		}
		for range random.IntN(3) {
			if at := random.IntN(3); at < len(pending) {
				removals[random.IntN(len(removals))](pending[at])
				pending = slices.Delete(pending, at, at+1)
			}
			if len(pending) == 0 || pending[0] != item {
				pending = slices.Insert(pending, 0, item)
				break
			}
		}
		pending = pending[1:]
	}
	if len(pending) > 0 {
		t.Fatalf("the loop ends before %d of its %T", len(pending), pending[0])
	}
}

func TestLoopsSurviveRemovals(t *testing.T) {
	random, i32 := rand.New(rand.NewPCG(3, 4)), NewContext().I32()
	for range 200 {
		v, target, elsewhere := Placeholder(i32), new(Block), new(Region).AddBlock()
		fill := func() *Block {
			b := Builder{Block: new(Block)}
			for range 12 {
				b.Create(OpSpec{Info: jump, Operands: []*Value{v}, Targets: []Target{{Block: target}}})
			}
			return b.Block
		}
		checkLoop(t, random, fill().Ops(), (*Op).Erase, func(op *Op) { elsewhere.Insert(op, nil) })
		fill()
		checkLoop(t, random, v.Uses(), func(use *Use) { use.Op().Erase() }, func(use *Use) { use.Set(Placeholder(i32)) })
		fill()
		checkLoop(t, random, target.References(), func(edge *Edge) { edge.Op().Erase() }, func(edge *Edge) { edge.SetBlock(elsewhere) })
		region, _ := regionOf(make([][]int, 12))
		checkLoop(t, random, region.Blocks(), (*Block).Erase, func(block *Block) { elsewhere.Region().Insert(block, nil) })
	}
}
