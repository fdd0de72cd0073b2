package condense

import (
	"slices"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/compact"
	"github.com/spvir/spvir/textir/internal/conventions"
)

// Blocks prints all that follows the label of the first block of a region in the planned function.
func (p *Printer) Blocks(depth int, region *ir.Region) {
	outer := p.depth
	p.depth = depth
	p.blocks(region.First(), nil, nil)
	p.endRun()
	p.depth = outer
}

// blocks prints those from first to end. The branch implied is left out.
func (p *Printer) blocks(first, end *ir.Block, implied *ir.Op) {
	joined := first.Prev() == nil
	for block := first; block != end && !p.stopped; block = block.Next() {
		skipped := implied
		labelled := !joined
		if joined = p.openingOf(block.Next()) == openingJoined; joined {
			skipped = block.Last()
		}
		if labelled && p.header(block, skipped) {
			continue
		}
		p.ops(block, skipped)
		if !joined {
			p.flush()
		}
	}
}

func (p *Printer) ops(block *ir.Block, skipped *ir.Op) {
	marker := block.Marker()
	for op := block.First(); op != nil && !p.stopped; op = op.Next() {
		switch branch := op.Next(); {
		case op == skipped || p.isInline(op):
		case op == marker && p.layouts.Get(branch) != nil && branch.Result() == nil:
			text := p.holdBack(branch, branch)
			p.op(marker)
			p.line = append(p.line[:0], text...)
			p.emit(p.depth, p.location(branch))
			return
		default:
			p.op(op)
		}
	}
}

// holdBack composes a branch whose line comes after another, past which the reader moves what nests in it.
func (p *Printer) holdBack(branch, shown *ir.Op) []byte {
	f := p.compose(branch, shown)
	text := slices.Clone(p.text[f.start:f.end])
	p.flush()
	return text
}

// header reports whether it has printed the whole block: one that only branches takes one line.
func (p *Printer) header(block *ir.Block, skipped *ir.Op) bool {
	only := p.firstShown(block)
	if only == skipped || !p.isPlainBranch(only, nil) || only.NumOperands()+len(block.Args()) > 0 || block.Attrs != nil || only.Next() != nil {
		p.endRun()
		p.host.Header(p.depth-1, block)
		return false
	}
	p.line = append(p.names.AppendLabel(p.line[:0], block), ": Branch "...)
	p.line = p.names.AppendLabel(p.line, only.Edges()[0].Block())
	p.emit(p.depth-1, nil)
	return true
}

func (p *Printer) op(op *ir.Op) {
	switch {
	case p.layouts.Get(op) != nil:
		p.statement(op)
	case isConstruct(op) && p.firstShown(op.Block()) == op && p.openingOf(op.Block()) != openingLong:
		p.construct(op)
	case p.isLiteralOf(op, mostListed):
		p.literalLine(op)
	default:
		p.flush()
		p.endRun()
		p.host.Long(p.depth, op)
	}
}

func (p *Printer) isInline(op *ir.Op) bool {
	return op.Has(ir.ConstantLike) && op.Result() != nil && p.values.Get(op.Result()).inline
}

// firstShown returns the first op of a block that is no leaf written elsewhere, or nil.
func (p *Printer) firstShown(block *ir.Block) *ir.Op {
	op := block.First()
	for p.isInline(op) {
		op = op.Next()
	}
	return op
}

func (p *Printer) isPlainBranch(op *ir.Op, location *ir.Attr) bool {
	return op.Opcode() == spec.OpBranch && p.layouts.Get(op) != nil && op.Attrs() == nil && p.location(op) == location
}

func (p *Printer) isAnonymous(block *ir.Block) bool {
	return (block.Name == "" || !p.keepNames) && block.Attrs == nil
}

// passesOn reports whether the operands of op are the arguments of block, which have nothing else to them.
func (p *Printer) passesOn(block *ir.Block, op *ir.Op) bool {
	for i, arg := range block.Args() {
		if i >= op.NumOperands() || op.Operand(i) != arg || !arg.HasOneUse() || arg.Attrs() != nil || p.keepNames && (arg.Name() != "" || arg.Loc() != nil) {
			return false
		}
	}
	return op.NumOperands() == len(block.Args())
}

// An opening is how a block that may begin with a selection or a loop is written.
type opening uint8

const (
	openingLong     opening = iota // as any other, and the construct with the dialect's prefix
	openingLabelled                // with its label
	openingJoined                  // without that, and without the branch to it
)

// openingOf takes nil too. The reader moves what the first branch of a construct holds in front
// of the construct, and then cuts the block there, unless the construct follows a label.
func (p *Printer) openingOf(block *ir.Block) opening {
	if block == nil || block.Prev() == nil {
		return openingLong
	}
	op, before := p.firstShown(block), block.Prev()
	if !isConstruct(op) || !p.isPlainConstruct(op) {
		return openingLong
	}
	head, cut, edge := op.Body().Last(), before.Last(), block.OnlyReference()
	joins := edge != nil && edge.Op() == cut && p.isPlainBranch(cut, nil) && p.isAnonymous(block) && before.Marker() == nil &&
		!(before.Prev() == nil && isConstruct(before.Parent())) && !(block.Next() == nil && isConstruct(block.Parent()))
	hasLeaves := false
	for _, v := range head.Operands() {
		hasLeaves = hasLeaves || p.values.Get(v).inline
	}
	switch {
	case op.Opcode() == opdef.OpLoop && head.NumOperands() > 0:
		if joins && p.passesOn(block, head) && cut.NumOperands() == head.NumOperands() {
			return openingJoined
		}
	case joins && len(block.Args())+cut.NumOperands() == 0 && (hasLeaves || before.Prev() == nil || p.firstShown(before) != cut):
		return openingJoined
	case !hasLeaves:
		return openingLabelled
	}
	return openingLong
}

// isPlainConstruct reports whether op has only a branch in its first block, and a merge in its last.
func (p *Printer) isPlainConstruct(op *ir.Op) bool {
	entry := op.Body()
	if !p.host.HasShape(op) || entry == nil || entry.Next() == nil || len(op.Attrs().Entries()) != 1 || !p.isAnonymous(entry) || len(entry.Args()) > 0 {
		return false
	}
	for range entry.References() {
		return false
	}
	head := entry.Last()
	return head.Has(ir.Terminator) && head == p.firstShown(entry) && p.layouts.Get(head) != nil && len(head.Edges()) > 0 &&
		op.Region().Last().Last().Opcode() == opdef.OpMerge &&
		(op.Opcode() != opdef.OpLoop || head.Opcode() == spec.OpBranch && head.Attrs() == nil && head.Edges()[0].Block() == entry.Next())
}

func (p *Printer) construct(op *ir.Op) {
	head, source := op.Body().Last(), op.Body().Last()
	isLoop := op.Opcode() == opdef.OpLoop
	if isLoop && head.NumOperands() > 0 {
		source = op.Block().Prev().Last()
	}
	headText := p.holdBack(source, head)
	p.constructHeader(op)
	end, implied := p.impliedEnd(op)
	p.depth++
	if !isLoop || head.NumOperands() > 0 || p.location(head) != p.location(op) || end == op.Body().Next() {
		p.line = append(p.line[:0], headText...)
		p.emit(p.depth, p.location(head))
	}
	p.blocks(op.Body().Next(), end, implied)
	p.depth--
	p.line = append(p.line[:0], '}')
	p.emit(p.depth, p.location(op))
}

func (p *Printer) constructHeader(op *ir.Op) {
	p.bind(op)
	p.line = append(p.line, compact.ShortName(opdef.Of(op))...)
	field, _ := conventions.ControlFields(opdef.Of(op))
	if control := op.Attr(field.Name); control.Enum() != 0 {
		p.line = append(control.EnumKind().Append(append(p.line, " control("...), control.Enum()), ')')
	}
	separator := " -> "
	for _, result := range op.Results() {
		if len(p.line) <= p.room {
			p.line, separator = p.speller.AppendType(append(p.line, separator...), result.Type()), ", "
		}
	}
	p.line = append(p.line, " {"...)
	p.emit(p.depth, nil)
}

// impliedEnd returns the merge block of a construct if the reader would restore it, and likewise the branch before that.
func (p *Printer) impliedEnd(op *ir.Op) (*ir.Block, *ir.Op) {
	end := op.Region().Last()
	merge, before := end.Last(), end.Prev()
	if p.firstShown(end) != merge || merge.Attrs() != nil || p.location(merge) != p.location(op) || !p.isAnonymous(end) ||
		!p.passesOn(end, merge) || len(end.Args()) != op.NumResults() || !before.Last().Has(ir.Terminator) || before.Last().Opcode() == opdef.OpMerge {
		return nil, nil
	}
	for i, arg := range end.Args() {
		if arg.Type() != op.ResultAt(i).Type() {
			return nil, nil
		}
	}
	if last := before.Last(); p.isPlainBranch(last, nil) && last.Edges()[0].Block() == end && last.NumOperands() == 0 &&
		before.Marker() == nil && before.Prev() != nil {
		return end, last
	}
	return end, nil
}
