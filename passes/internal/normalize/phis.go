package normalize

import (
	"slices"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/analysis/structure"
	"github.com/spvir/spvir/ir"
)

// A phiOrder numbers the phis of a function by their first use. The results of selections and
// loops count as phis, since they come from them.
type phiOrder struct {
	*web
	groups  [][]*ir.Value             // the arguments of each block and the results of each construct
	sources map[*ir.Value][]*ir.Value // what feeds each phi, in the order of the text
	numbers map[*ir.Value]uint64      // from 1
}

func (w *web) arrangePhis(function *ir.Op) {
	p := phiOrder{web: w, sources: map[*ir.Value][]*ir.Value{}, numbers: map[*ir.Value]uint64{}}
	blocks := blocksIn(function, nil)
	if !p.gather(blocks) || !slices.ContainsFunc(p.groups, func(group []*ir.Value) bool { return len(group) > 1 }) {
		return
	}
	for op := range function.Walk() {
		for i := 0; i < op.NumOwnOperands() && op.Opcode() != dialect.OpMerge; i++ {
			p.number(op.Operand(i))
		}
	}
	for _, phi := range p.unneeded(blocks) {
		p.number(phi)
	}
	p.apply(blocks)
}

// gather finds the phis, and fails if an op that it does not know has edges.
func (p *phiOrder) gather(blocks []*ir.Block) bool {
	for _, block := range blocks {
		last := block.Last()
		if last.Has(ir.Unregistered) {
			return false
		}
		if block.Prev() != nil {
			p.addGroup(block.Args())
		}
		for i := range block.Successors() {
			edge := &block.Successors()[i]
			for at, v := range edge.Args() {
				p.feed(edge.Block().Args()[at], v)
			}
		}
		if last.Opcode() == dialect.OpMerge {
			results := resultsOf(block.Parent())
			p.addGroup(results)
			for at, v := range last.Operands() {
				p.feed(results[at], v)
			}
		}
	}
	return true
}

func resultsOf(op *ir.Op) []*ir.Value {
	var results []*ir.Value
	for _, result := range op.Results() {
		results = append(results, result)
	}
	return results
}

func (p *phiOrder) addGroup(phis []*ir.Value) {
	p.groups = append(p.groups, phis)
	for _, phi := range phis {
		if _, found := p.sources[phi]; !found {
			p.sources[phi] = nil
		}
	}
}

func (p *phiOrder) feed(phi, source *ir.Value) { p.sources[phi] = append(p.sources[phi], source) }

// number numbers v if it is a new phi, and then the phis that feed it.
func (p *phiOrder) number(v *ir.Value) {
	for queue := append(make([]*ir.Value, 0, 8), v); len(queue) > 0; queue = queue[1:] {
		if sources, isPhi := p.sources[queue[0]]; isPhi && p.numbers[queue[0]] == 0 {
			p.numbers[queue[0]] = uint64(len(p.numbers) + 1)
			queue = append(queue, sources...)
		}
	}
}

// unneeded returns the phis that no instruction depends on, sorted by what feeds them.
func (p *phiOrder) unneeded(blocks []*ir.Block) []*ir.Value {
	var phis []*ir.Value
	hashes := map[*ir.Value]hash{}
	for i, group := range p.groups {
		for _, phi := range group {
			if p.numbers[phi] == 0 {
				phis, hashes[phi] = append(phis, phi), p.outlineOfValue(phi).with(hash(i))
			}
		}
	}
	if len(phis) == 0 {
		return nil
	}
	p.hashOthers(blocks, hashes)
	const rounds = 4
	next := make([]hash, len(phis))
	for range rounds {
		for i, phi := range phis {
			next[i] = hashes[phi]
			for _, source := range p.sources[phi] {
				next[i] = next[i].with(hashes[source] + hash(p.numbers[source]))
			}
		}
		for i, phi := range phis {
			hashes[phi] = next[i]
		}
	}
	sortByKey(phis, func(phi *ir.Value) sortKey {
		return sortKey{isUsed: phi.IsUsed(), name: phi.Name(), rank: uint64(hashes[phi])}
	})
	return phis
}

// hashOthers knows parameters and instructions by their place, and constants by their value.
func (p *phiOrder) hashOthers(blocks []*ir.Block, hashes map[*ir.Value]hash) {
	place := hash(0)
	for _, parameter := range blocks[0].Args() {
		place++
		hashes[parameter] = place.with(0)
	}
	for _, block := range blocks {
		for op := range block.Ops() {
			switch {
			case op.Result() == nil || structure.IsConstruct(op):
			case op.Has(ir.ConstantLike):
				hashes[op.Result()] = p.outlineOfOp(op)
			default:
				place++
				hashes[op.Result()] = place.with(0)
			}
		}
	}
}

// apply sorts what is passed to each group, and then the groups.
func (p *phiOrder) apply(blocks []*ir.Block) {
	for _, block := range blocks {
		last := block.Last()
		var targets []ir.Target
		for i := range block.Successors() {
			target := block.Successors()[i].Target()
			targets = append(targets, ir.Target{Block: target.Block, Args: p.inOrderOf(target.Block.Args(), target.Args)})
		}
		if last.Opcode() == dialect.OpMerge {
			last.SetOperands(p.inOrderOf(resultsOf(block.Parent()), last.AppendOperands(nil)))
		} else if len(targets) > 0 {
			last.SetOperands(last.AppendOperands(nil)[:last.NumOwnOperands()], targets...)
		}
	}
	for _, group := range p.groups {
		if len(group) > 1 {
			permute(group, p.inOrderOf(group, group))
		}
	}
}

// inOrderOf returns values, of which there is one for each phi, in the phis' new order.
func (p *phiOrder) inOrderOf(phis, values []*ir.Value) []*ir.Value {
	sorted := slices.Clone(phis)
	sortByKey(sorted, func(phi *ir.Value) sortKey { return sortKey{rank: p.numbers[phi]} })
	for i, phi := range sorted {
		sorted[i] = values[phi.Index()]
	}
	return sorted
}

// permute makes each of values stand for the one that order has in its place.
func permute(values, order []*ir.Value) {
	parked := make([]*ir.Value, len(values))
	for i, v := range order {
		parked[i] = ir.Placeholder(nil)
		transfer(v, parked[i])
	}
	for i, v := range values {
		transfer(parked[i], v)
	}
}

func transfer(from, to *ir.Value) {
	to.SetType(from.Type())
	to.SetName(from.Name())
	to.SetAttrs(from.Attrs())
	to.SetLoc(from.Loc())
	from.ReplaceUsesWith(to)
}
