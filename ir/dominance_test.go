package ir

import (
	"math/rand/v2"
	"slices"
	"testing"
)

var (
	jump  = &OpInfo{Name: "test.jump", Traits: Terminator}
	plain = &OpInfo{Name: "test.plain"}
)

// regionOf builds a region in which block i branches to the blocks in successors[i].
func regionOf(successors [][]int) (*Region, []*Block) {
	region := new(Region)
	var blocks []*Block
	for range successors {
		blocks = append(blocks, region.AddBlock())
	}
	var b Builder
	for i, list := range successors {
		var targets []Target
		for _, to := range list {
			targets = append(targets, Target{Block: blocks[to]})
		}
		b.AtEnd(blocks[i])
		b.Create(OpSpec{Info: jump, Targets: targets})
	}
	return region, blocks
}

func reachedWithout(successors [][]int, removed int) []bool {
	reached := make([]bool, len(successors))
	var visit func(int)
	visit = func(at int) {
		if at != removed && !reached[at] {
			reached[at] = true
			for _, to := range successors[at] {
				visit(to)
			}
		}
	}
	visit(0)
	return reached
}

func TestDominatorsMatchTheirDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		successors := make([][]int, 1+random.IntN(14))
		for i := range successors {
			for range random.IntN(4) {
				successors[i] = append(successors[i], random.IntN(len(successors)))
			}
		}
		region, blocks := regionOf(successors)
		tree := NewDomTree(region, Branches)
		for a := range blocks {
			for b, reached := range reachedWithout(successors, a) {
				if got := tree.Dominates(blocks[a], blocks[b]); got == reached {
					t.Fatalf("%v: Dominates(%d, %d) = %v", successors, a, b, got)
				}
			}
		}
	}
}

func TestUndominatedUses(t *testing.T) {
	region, blocks := regionOf([][]int{{1, 2}, {3}, {3}, {}, {3}})
	i32 := NewContext().I32()
	var b Builder
	function := b.Create(OpSpec{Info: plain, Regions: []*Region{region}})
	add := func(block int, operands ...*Value) *Op {
		b.At(blocks[block].Last())
		return b.Simple(plain, i32, nil, operands...)
	}
	entry, left := add(0).Result(), add(1).Result()
	early := add(2, entry, entry)
	early.SetOperand(1, add(2).Result())
	join := add(3, entry, entry, left)
	add(4, left) // anything goes where no path leads

	type fault struct {
		op      *Op
		operand int
	}
	var got []fault
	for op, operand := range function.UndominatedUses() {
		got = append(got, fault{op, operand})
	}
	if want := []fault{{early, 1}, {join, 2}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLaterBlockDominatesNothing(t *testing.T) {
	region, blocks := regionOf([][]int{{1}, {}})
	tree := NewDomTree(region, Branches)
	added := new(Block)
	region.Insert(added, blocks[1])
	NewDomTree(region, Branches) // must not disturb the first
	if tree.Dominates(added, blocks[0]) || tree.Reachable(added) || tree.Parent(blocks[1]) != blocks[0] {
		t.Error("the tree changed with the region")
	}
}
