package decode

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sort"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A phiInput is one pair of a phi, which the branch in its parent block passes as an argument.
type phiInput struct {
	from, to uint32 // the slots of two blocks; from is the id of a label until all have a slot
	arg      int
	id       stream.ID
	phi      *stream.Inst
	taken    *ir.Value // once a branch passes it
}

// edge orders inputs by the branch that passes them.
func (p *phiInput) edge() uint64 { return uint64(p.from)<<32 | uint64(p.to) }

// outlineBlocks makes the blocks of a function with their arguments, so that branches can name them.
func (b *bodyDecoder) outlineBlocks(body *ir.Region, parameters []*idEntry, function *ir.Type, insts []stream.Inst) error {
	b.blockMemory = make([]ir.Block, b.span.blocks)
	phisMayFollow := false
	for i := range insts {
		var err error
		switch inst := &insts[i]; inst.Opcode {
		case spec.OpLabel:
			phisMayFollow = body.First() != nil
			err = b.addBlock(body, inst)
		case spec.OpPhi:
			err = errors.New("a phi must be at the start of a block, and not of the first")
			if phisMayFollow {
				err = b.addPhi(body.Last(), inst)
			}
		case spec.OpLine, spec.OpNoLine, spec.OpExtInst, spec.OpExtInstWithForwardRefsKHR:
		default:
			phisMayFollow = false
		}
		if err != nil {
			return b.locate(&insts[i], err)
		}
	}
	for i := 0; body.First() != nil && i < len(parameters); i++ {
		b.addArg(body.First(), parameters[i], function.Inputs()[i])
	}
	for i := range b.inputs {
		parent, err := b.label(stream.ID(b.inputs[i].from))
		if err != nil {
			return b.locate(b.inputs[i].phi, err)
		}
		b.inputs[i].from = parent.slot
	}
	slices.SortFunc(b.inputs, func(a, b phiInput) int {
		if a.edge() != b.edge() {
			return cmp.Compare(a.edge(), b.edge())
		}
		return a.arg - b.arg
	})
	return nil
}

func (b *bodyDecoder) addBlock(body *ir.Region, label *stream.Inst) (err error) {
	if len(label.Args) > 0 {
		_, err = operandsOf(label)
		return err
	}
	entry, block := b.resultOf(label), &b.blockMemory[len(b.blocks)]
	body.Insert(block, nil)
	b.blocks = append(b.blocks, block)
	block.Name = b.localName(entry)
	block.Attrs, err = b.decorate(nil, nil, entry.notes)
	return err
}

func (b *bodyDecoder) addPhi(block *ir.Block, phi *stream.Inst) error {
	p, err := b.parse(phi, b.buffer[:0])
	if err != nil {
		return err
	}
	if b.buffer = p.operands; !holdsData(p.typ) {
		return b.mismatch(phi.Type, "the type of a value")
	}
	arg := b.addArg(block, p.result, p.typ)
	for pair := range slices.Chunk(p.operands, 2) {
		b.inputs = append(b.inputs, phiInput{from: pair[1].word, to: uint32(len(b.blocks)), arg: arg.Index(), id: pair[0].id(), phi: phi})
	}
	attrs, err := b.decorate(nil, nil, p.result.notes)
	arg.SetAttrs(attrs)
	return err
}

func (b *bodyDecoder) label(id stream.ID) (*idEntry, error) {
	entry, err := b.entry(id)
	switch {
	case err != nil:
		return nil, err
	case entry.scope != idOfLabel:
		return nil, b.mismatch(id, "a label")
	case !b.owns(entry):
		return nil, fmt.Errorf("%s is a label of another function", b.binary.DescribeID(id))
	}
	return entry, nil
}

func (b *bodyDecoder) checkInputsTaken() error {
	for _, input := range b.inputs {
		if input.taken == nil {
			return b.locate(input.phi, errors.New("one of its parents does not branch to its block"))
		}
	}
	return nil
}

// addTarget adds an edge from the current block, with the values that the phis of its target expect.
func (b *bodyDecoder) addTarget(id stream.ID) error {
	label, err := b.label(id)
	if err != nil {
		return err
	}
	target, edge := ir.Target{Block: b.blocks[label.slot-1]}, phiInput{from: b.current, to: label.slot}
	if label.slot == 1 {
		return errors.New("nothing may branch to the first block of a function")
	}
	start, first := len(b.operands), 0
	for i, phi := range target.Block.Args() {
		if i == 0 {
			first = sort.Search(len(b.inputs), func(at int) bool { return b.inputs[at].edge() >= edge.edge() })
		}
		if first+i == len(b.inputs) || b.inputs[first+i].edge() != edge.edge() || b.inputs[first+i].arg != i {
			return b.source.Errorf(phi.Pos(), "it needs exactly one value for the branch at word %d", b.out.Pos.Offset())
		}
		input := &b.inputs[first+i]
		if input.taken == nil {
			if input.taken, err = b.value(input.id); err != nil {
				return b.locate(input.phi, err)
			}
		}
		b.operands = append(b.operands, input.taken)
	}
	target.Args = b.operands[start:]
	b.targets = append(b.targets, target)
	return nil
}

// decodeBranch creates what stands for the operands, then the marker, then the terminator.
func (b *bodyDecoder) decodeBranch(inst *stream.Inst) error {
	b.operands, b.targets = b.operands[:0], b.targets[:0]
	branch := ir.OpSpec{Info: dialect.Info(inst.Opcode)}
	err := b.readBranch(inst, &branch)
	if err != nil {
		return err
	}
	if b.out.Loc = b.line.loc; inst.Opcode != spec.OpBranch {
		b.keep(b.line)
	}
	if b.merge != nil {
		if err := b.createMarker(b.merge); err != nil {
			return b.locate(b.merge, err)
		}
	}
	b.out.Pos, branch.Targets = posOf(inst), b.targets
	b.out.Create(branch)
	b.out.Loc = nil
	b.endBlock()
	return nil
}

func (b *bodyDecoder) readBranch(inst *stream.Inst, branch *ir.OpSpec) (err error) {
	if inst.Opcode == spec.OpSwitch && len(inst.Args) >= 2 {
		return b.readSwitch(inst, branch)
	}
	if b.buffer, err = appendOperands(b.buffer[:0], inst.Opcode.Instruction().Operands, inst.Args); err != nil {
		return err
	}
	if inst.Opcode == spec.OpBranch {
		return b.addTarget(inst.ID(0))
	}
	if weights := b.buffer[3:]; len(weights) > 0 {
		branch.Attrs = b.ctx.With(nil, "branch_weights", b.wordsAttr(weights))
	}
	return cmp.Or(b.setSelector(inst.ID(0), branch), b.addTarget(inst.ID(1)), b.addTarget(inst.ID(2)))
}

func (b *bodyDecoder) setSelector(id stream.ID, branch *ir.OpSpec) error {
	selector, err := b.value(id)
	b.operands = append(b.operands, selector)
	branch.Operands = b.operands[:1]
	return err
}

// readSwitch reads the cases, whose literals are as wide as the selector.
func (b *bodyDecoder) readSwitch(inst *stream.Inst, branch *ir.OpSpec) error {
	if err := cmp.Or(b.setSelector(inst.ID(0), branch), b.addTarget(inst.ID(1))); err != nil {
		return err
	}
	t, cases := branch.Operands[0].Type(), inst.Args[2:]
	if !t.IsInt() || t.Width() > 64 {
		return errors.New("the selector must be an integer of at most 64 bits")
	}
	width := wordsOfNumber(t)
	if len(cases)%(width+1) != 0 {
		return errors.New("the instruction ends inside a case")
	}
	var literals []uint64
	for words := range slices.Chunk(cases, width+1) {
		literals = append(literals, joinWords(words[:width]))
		if err := b.addTarget(stream.ID(words[width])); err != nil {
			return err
		}
		if len(b.operands) > limit.SwitchArguments {
			return fmt.Errorf("the cases pass more than the limit of %d values to phis", limit.SwitchArguments)
		}
	}
	if len(literals) > 0 {
		branch.Attrs = b.ctx.With(nil, "literals", b.ctx.DenseOf(b.ctx.Vector(t, int64(len(literals))), literals...))
	}
	return nil
}

func (b *bodyDecoder) createMarker(merge *stream.Inst) (err error) {
	if b.buffer, err = appendOperands(b.buffer[:0], merge.Opcode.Instruction().Operands, merge.Args); err != nil {
		return err
	}
	labels, control := 1, "selection_control"
	if merge.Opcode == spec.OpLoopMerge {
		labels, control = 2, "loop_control"
	}
	var targets [2]ir.Target
	for i := range labels {
		label, err := b.label(merge.ID(i))
		if err != nil {
			return err
		}
		targets[i].Block = b.blocks[label.slot-1]
	}
	attrs := b.ctx.DictAttr(attrEntry(control, b.literalAttr(b.buffer[labels])))
	if parameters := b.buffer[labels+1:]; len(parameters) > 0 {
		attrs = b.ctx.With(attrs, "parameters", b.wordsAttr(parameters))
	}
	b.out.Pos = posOf(merge)
	b.out.Create(ir.OpSpec{Info: dialect.Info(merge.Opcode), Attrs: attrs, Targets: targets[:labels]})
	return nil
}
