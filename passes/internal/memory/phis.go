package memory

import (
	"cmp"
	"slices"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/passes/internal/edit"
	"github.com/spvir/spvir/spec"
)

// splitPhis makes a phi for each part of an aggregate that is put together before a join and
// only taken apart after it, as the result of an inlined function is.
func (e *editor) splitPhis() {
	var assembled ir.ValueTable[bool]
	assembled.Reset(e.function)
	var blocks []*ir.Block
	for block := e.function.Body().Next(); block != nil; block = block.Next() {
		for _, arg := range block.Args() {
			if isAggregate(arg.Type()) && isAssembled(arg, &assembled) {
				assembled.Set(arg, true)
				blocks = append(blocks, block)
			}
		}
	}
	for _, block := range slices.Backward(slices.Compact(blocks)) {
		e.splitArguments(block, func(arg *ir.Value) bool { return assembled.Get(arg) && isOnlyTakenApart(arg) })
	}
}

// isAssembled reports whether the parts of all that is passed to a phi are at hand.
func isAssembled(arg *ir.Value, phis *ir.ValueTable[bool]) bool {
	for edge := range arg.Block().References() {
		if !edge.IsBranch() {
			continue
		}
		v := edge.Arg(arg.Index())
		if code := v.Op().Opcode(); code != spec.OpConstant && code != spec.OpUndef &&
			opdef.PlainSource(v, spec.OpCompositeConstruct) == nil && !(phis.Get(v) && v.HasOneUse()) {
			return false
		}
	}
	return true
}

func isOnlyTakenApart(v *ir.Value) bool {
	for use := range v.Uses() {
		if use.Op().Opcode() != spec.OpCompositeExtract {
			return false
		}
	}
	return true
}

func (e *editor) splitArguments(block *ir.Block, splits func(arg *ir.Value) bool) {
	type part struct {
		whole *ir.Value
		index int64
	}
	made, origins, going := map[part]*ir.Value{}, map[*ir.Value]part{}, map[*ir.Value]bool{}
	for _, arg := range slices.Clone(block.Args()) {
		if going[arg] = splits(arg); !going[arg] {
			continue
		}
		for use := range arg.Uses() {
			p := part{arg, firstIndex(use.Op())}
			if made[p] == nil {
				phi := block.AddArg(arg.Type().At(p.index), arg.Pos())
				phi.SetAttrs(arg.Attrs())
				phi.SetName(partName(arg.Name(), arg.Type(), p.index))
				made[p], origins[phi] = phi, p
			}
			e.extractFrom(use.Op(), made[p])
		}
	}
	passed := map[part]*ir.Value{} // a block must pass the same along each of its edges
	var latest *ir.Block
	edit.CompleteEdges([]*ir.Block{block}, func(from *ir.Block, phi *ir.Value) *ir.Value {
		if from != latest {
			latest, passed = from, map[part]*ir.Value{}
		}
		p := origins[phi]
		if passed[p] == nil {
			edges := from.Successors()
			edge := &edges[slices.IndexFunc(edges, func(edge ir.Edge) bool { return edge.Block() == block })]
			e.At(cmp.Or(from.Marker(), from.Last()))
			passed[p] = e.partOf(edge.Arg(p.whole.Index()), p.index, nil)
		}
		return passed[p]
	})
	edit.RemoveArguments([]*ir.Block{block}, func(arg *ir.Value) bool { return going[arg] })
}
