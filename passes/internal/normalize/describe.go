package normalize

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A description gathers what one op at module scope says and refers to.
type description struct {
	*web
	node    *node
	indices map[*node]int // into node.refs, which has each once
}

func (w *web) describe(n *node) {
	d := description{w, n, map[*node]int{}}
	for _, entry := range n.op.Attrs().Entries() {
		switch {
		case entry.Name == "sym_name" || entry.Name == opdef.Name:
		case entry.Name == "spec_id": // its type is not in the text
			n.hash = n.hash.with(hash(entry.Value.Bits()))
		case entry.Name == "interface" && n.op.Opcode() == spec.OpEntryPoint:
			for _, variable := range entry.Value.Elems() {
				n.listed = append(n.listed, w.attr(variable))
			}
		default:
			n.hash = n.hash.withText(entry.Name)
			d.refer(w.attr(entry.Value))
		}
	}
	d.body(blocksIn(n.op, nil))
	n.content = n.hash
	for _, ref := range n.refs {
		n.content = n.content.with(ref.outline)
	}
}

func (d description) refer(to *node) {
	index, found := d.indices[to]
	if !found && to != nil {
		d.node.refs = append(d.node.refs, to)
		index = len(d.node.refs)
		d.indices[to] = index
	}
	d.node.hash = d.node.hash.with(hash(index))
}

func (d description) body(blocks []*ir.Block) {
	d.blockPlaces.Reset(d.node.op)
	d.valuePlaces.Reset(d.node.op)
	count := hash(0)
	define := func(v *ir.Value) {
		d.valuePlaces.Set(v, count)
		count++
		d.node.hash = d.node.hash.withText(v.Name())
		d.refer(d.typ(v.Type()))
		d.refer(d.attr(v.Attrs()))
	}
	for i, block := range blocks {
		d.blockPlaces.Set(block, hash(i))
		d.node.hash = d.node.hash.withText(block.Name)
		d.refer(d.attr(block.Attrs))
		for _, arg := range block.Args() {
			define(arg)
		}
		for op := block.First(); op != nil; op = op.Next() {
			d.node.hash = d.node.hash.withText(op.Name())
			d.refer(d.attr(op.Attrs()))
			for i := range op.NumResults() {
				define(op.ResultAt(i))
			}
		}
	}
	d.node.hash = d.node.hash.with(d.hashOfConnections(blocks))
}

// hashOfConnections sums up the operands and edges in blocks, by the places of what they name.
func (w *web) hashOfConnections(blocks []*ir.Block) (h hash) {
	for _, block := range blocks {
		for op := block.First(); op != nil; op = op.Next() {
			for i := range op.NumOperands() {
				h = h.with(w.valuePlaces.Get(op.Operand(i)))
			}
			for i := range op.Edges() {
				h = h.with(w.blockPlaces.Get(op.Edges()[i].Block()))
			}
		}
	}
	return h
}
