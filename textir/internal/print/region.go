package print

import (
	"cmp"
	"slices"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir/internal/compact"
)

// entryStyle says what the text before a region has said of its first block.
type entryStyle uint8

const (
	entryUnsaid  entryStyle = iota
	entryImplied            // it is there, and has just the arguments of the signature, if any
)

// body ends an op's own form with its region, if that form has had room for every attribute.
func (p *printer) body(op *ir.Op, entry entryStyle) bool {
	if len(p.unprinted) > 0 {
		return false
	}
	p.char(' ')
	p.region(op.Region(), entry)
	return true
}

func (p *printer) region(region *ir.Region, entry entryStyle) {
	outer := p.dialect
	p.dialect = defaultDialect(region.Parent().Info())
	p.text("{\n")
	if first := region.First(); first != nil {
		if p.entryNeedsLabel(first, entry) {
			p.blockHeader(first, entry == entryUnsaid)
		}
		p.depth++
		p.contents(region)
		p.depth--
	}
	p.indent(p.depth)
	p.char('}')
	p.dialect = outer
}

// contents prints all that follows the label of a region's first block.
func (p *printer) contents(region *ir.Region) {
	if p.condensed {
		p.condenser.Blocks(p.depth, region)
		return
	} else if p.Compact {
		p.compactPreamble(region.Parent())
	}
	at := opdef.FirstStep(region.First())
	mayDivide := !p.Sequential && !p.isWorker && region.Parent().Has(ir.SymbolTable)
	for ; mayDivide && at != (opdef.Step{}) && p.written < parallelText; at = at.Next() {
		p.line(at)
	}
	if !mayDivide || !p.linesInParallel(at) {
		p.lines(at, opdef.Step{})
	}
}

func (p *printer) lines(at, end opdef.Step) {
	for ; at != end && p.err == nil; at = at.Next() {
		p.line(at)
	}
}

func (p *printer) line(at opdef.Step) {
	if at.Op != nil {
		if p.depth != p.declarations || !compact.IsEntry(at.Op) { // which has come first
			p.op(at.Op)
		}
	} else if next := at.Block.Next(); next != nil {
		p.depth--
		p.blockHeader(next, true)
		p.depth++
	}
}

func (p *printer) entryNeedsLabel(block *ir.Block, entry entryStyle) bool {
	for range block.References() {
		return true
	}
	return p.keepNames && block.Name != "" || len(block.Attrs.Entries()) > 0 ||
		entry == entryUnsaid && (len(block.Args()) > 0 || block.First() == nil)
}

func (p *printer) blockHeader(block *ir.Block, withArguments bool) {
	p.indent(p.depth)
	p.label(block)
	if withArguments && len(block.Args()) > 0 {
		p.char('(')
		for i, arg := range block.Args() {
			p.comma(i)
			p.argument(arg, arg.Attrs())
		}
		p.char(')')
	}
	p.dict(block.Attrs.Entries())
	p.char(':')
	if !p.condensed {
		p.predecessors(block)
	}
	p.endLine()
}

func (p *printer) argument(arg *ir.Value, attrs *ir.Attr) {
	p.value(arg)
	p.text(": ")
	p.typ(arg.Type())
	p.dict(attrs.Entries())
	if loc := p.shownLocation(arg.Loc(), arg.Pos()); loc != nil {
		p.spelled(p.locationSpeller.AppendLocation(append(p.buf, ' '), loc))
	}
}

func (p *printer) predecessors(block *ir.Block) {
	from := make([]*ir.Block, 0, 8)
	for predecessor := range block.Predecessors() {
		if predecessor != nil {
			from = append(from, predecessor)
		}
	}
	switch {
	case len(from) > 1:
		slices.SortFunc(from, func(a, b *ir.Block) int { return cmp.Compare(p.names.Place(a), p.names.Place(b)) })
		p.text("  // ")
		p.number(len(from))
		p.text(" preds: ")
	case len(from) == 1:
		p.text("  // pred: ")
	case block.Prev() != nil:
		p.text("  // no predecessors")
	}
	for i, predecessor := range from {
		p.comma(i)
		p.label(predecessor)
	}
}

// target prints the block of an edge and what is passed to it.
func (p *printer) target(edge *ir.Edge) {
	p.label(edge.Block())
	if edge.NumArgs() == 0 {
		return
	}
	p.char('(')
	for i, arg := range edge.Args() {
		p.comma(i)
		p.value(arg)
	}
	p.text(" : ")
	for i, arg := range edge.Args() {
		p.comma(i)
		p.typ(arg.Type())
	}
	p.char(')')
}
