package edit

import (
	"strings"
	"testing"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir"
)

// loop's blocks are the entry, ^head, ^next and ^done.
const loop = `
  spirv.Branch ^head(%n, %m : i32, i32)
^head(%i: i32, %same: i32):
  %twice = spirv.IAdd %i, %i : i32
  spirv.LoopMerge ^done, ^next
  spirv.BranchConditional %c, ^next, ^done(%twice : i32)
^next:
  %less = spirv.ISub %twice, %same : i32
  spirv.Branch ^head(%less, %same : i32, i32)
^done(%last: i32):
  spirv.ReturnValue %last : i32`

// edited returns the text of a function after an edit, which is given its blocks.
func edited(t *testing.T, body string, edit func(b *ir.Builder, blocks []*ir.Block)) string {
	t.Helper()
	m, err := textir.Read("f.mlir", []byte(`spirv.func @f(%c: i1, %n: i32, %m: i32) -> i32 "None" {`+body+"\n}"))
	if err != nil {
		t.Fatal(err)
	}
	var blocks []*ir.Block
	for block := m.Root.Body().First().Body(); block != nil; block = block.Next() {
		blocks = append(blocks, block)
	}
	edit(new(ir.Builder), blocks)
	if err := dialect.Verify(m); err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	if err := textir.Print(&text, m); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestEdits(t *testing.T) {
	for _, c := range []struct {
		name    string
		edit    func(b *ir.Builder, blocks []*ir.Block)
		changes []string // pairs of old and new text
	}{
		{"splitting a header", func(b *ir.Builder, blocks []*ir.Block) { SplitBefore(b, blocks[1].First()) }, []string{
			"  spirv.LoopMerge ^done, ^next\n", "", "%twice =", "spirv.LoopMerge ^done, ^next\nspirv.Branch ^tail\n^tail:\n%twice ="}},
		{"joining undoes splitting", func(b *ir.Builder, blocks []*ir.Block) {
			SplitBefore(b, blocks[1].First())
			SplitBefore(b, blocks[2].Last())
			for _, block := range blocks {
				JoinNext(block)
			}
		}, nil},
		{"splitting an edge", func(b *ir.Builder, blocks []*ir.Block) { SplitEdge(b, &blocks[1].Successors()[1]) }, []string{
			"^done(%twice : i32)", "^way\n^way:\nspirv.Branch ^done(%twice : i32)"}},
		{"setting arguments", func(_ *ir.Builder, blocks []*ir.Block) { SetArguments(&blocks[1].Successors()[1], blocks[1].Args()[0]) }, []string{
			"^done(%twice", "^done(%i"}},
		{"adding an argument", func(_ *ir.Builder, blocks []*ir.Block) {
			blocks[2].AddArg(blocks[1].First().Type(), 0)
			CompleteEdges(blocks, func(from *ir.Block, _ *ir.Value) *ir.Value { return from.First().Result() })
		}, []string{"%c, ^next", "%c, ^next(%twice : i32)", "^next:", "^next(%new: i32):"}},
		{"removing an argument", func(_ *ir.Builder, blocks []*ir.Block) {
			RemoveArguments(blocks[1:2], func(arg *ir.Value) bool {
				only := OnlyIncoming(arg)
				if only != nil {
					arg.ReplaceUsesWith(only)
				}
				return only != nil
			})
		}, []string{", %m : i32,", " :", ", %same: i32", "", ", %same : i32,", " :", "%same", "%m"}},
		{"pruning a continue target", func(b *ir.Builder, blocks []*ir.Block) {
			Jump(b, blocks[1], blocks[1].Successors()[1].Target())
			if !Prune(b, blocks[0].Parent()) || Prune(b, blocks[0].Parent()) {
				t.Error("Prune misreports what it did")
			}
		}, []string{"BranchConditional %c, ^next,", "Branch", "%less = spirv.ISub %twice, %same : i32", "", "%less", "%i"}},
		{"pruning a merge block", func(b *ir.Builder, blocks []*ir.Block) {
			Jump(b, blocks[1], ir.Target{Block: blocks[2]})
			Prune(b, blocks[0].Parent())
		}, []string{"BranchConditional %c, ^next, ^done(%twice : i32)", "Branch ^next", "(%last: i32)", "", "ReturnValue %last : i32", "Unreachable"}},
		{"cloning blocks out of order", func(b *ir.Builder, blocks []*ir.Block) {
			clones, _ := b.CloneBlocks([]*ir.Block{blocks[3], blocks[2], blocks[1]})
			blocks[0].Successors()[0].SetBlock(clones[2])
			for _, clone := range clones {
				blocks[0].Region().Insert(clone, blocks[0].Next())
			}
			Prune(b, blocks[0].Parent())
		}, nil},
	} {
		want := edited(t, strings.NewReplacer(c.changes...).Replace(loop), func(*ir.Builder, []*ir.Block) {})
		if got := edited(t, loop, c.edit); got != want {
			t.Errorf("%s gives\n%s\nwant\n%s", c.name, got, want)
		}
	}
}
