package spvbin

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A phiInput is one pair of a phi, which the branch in its parent block passes as an argument.
type phiInput struct {
	from, to uint32 // the slots of two blocks; from is the id of a label until all have a slot
	arg      int
	id       uint32
	at       int
}

func compareEdges(a, b phiInput) int {
	return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to))
}

// outlineBlocks makes the blocks of a function with their arguments, so that branches can name them.
func (b *bodyDecoder) outlineBlocks(body *ir.Region, parameters []*idEntry, function *ir.Type, at int) error {
	b.blockMemory = make([]ir.Block, b.span.blocks)
	phisMayFollow := false
	for ; at < b.span.end; at += b.words.length(at) {
		var err error
		switch b.words.opcode(at) {
		case spec.OpLabel:
			phisMayFollow = body.First() != nil
			err = b.addBlock(body, b.words.inst(at))
		case spec.OpPhi:
			err = errors.New("a phi must be at the start of a block, and not of the first")
			if phisMayFollow {
				err = b.addPhi(body.Last(), b.words.inst(at))
			}
		case spec.OpLine, spec.OpNoLine, spec.OpExtInst, spec.OpExtInstWithForwardRefsKHR:
		default:
			phisMayFollow = false
		}
		if err != nil {
			return b.locate(at, err)
		}
	}
	for i := 0; body.First() != nil && i < len(parameters); i++ {
		b.addArg(body.First(), parameters[i], function.Inputs()[i])
	}
	for i := range b.inputs {
		parent, err := b.label(b.inputs[i].from)
		if err != nil {
			return b.locate(b.inputs[i].at, err)
		}
		b.inputs[i].from = parent.slot
	}
	slices.SortFunc(b.inputs, func(a, b phiInput) int { return cmp.Or(compareEdges(a, b), cmp.Compare(a.arg, b.arg)) })
	b.taken = append(b.taken[:0], make([]*ir.Value, len(b.inputs))...)
	return nil
}

func (b *bodyDecoder) addBlock(body *ir.Region, label rawInst) (err error) {
	if len(label.args) > 1 {
		_, err = label.operands()
		return err
	}
	entry, block := b.ids.find(label.args[0]), &b.blockMemory[len(b.blocks)]
	body.Insert(block, nil)
	b.blocks = append(b.blocks, block)
	block.Name = b.localName(entry)
	block.Attrs, err = b.decorate(nil, nil, entry.notes)
	return err
}

func (b *bodyDecoder) addPhi(block *ir.Block, phi rawInst) error {
	p, err := b.parse(phi, b.buffer[:0])
	if err != nil {
		return err
	}
	if b.buffer = p.operands; !holdsData(p.typ) {
		return b.mismatch(phi.args[0], "the type of a value")
	}
	arg := b.addArg(block, p.result, p.typ)
	for pair := range slices.Chunk(p.operands, 2) {
		b.inputs = append(b.inputs, phiInput{from: pair[1].word, to: uint32(len(b.blocks)), arg: arg.Index(), id: pair[0].word, at: phi.at})
	}
	attrs, err := b.decorate(nil, nil, p.result.notes)
	arg.SetAttrs(attrs)
	return err
}

func (b *bodyDecoder) label(id uint32) (*idEntry, error) {
	entry, err := b.entry(id)
	switch {
	case err != nil:
		return nil, err
	case entry.scope != idOfLabel:
		return nil, b.mismatch(id, "a label")
	case !b.owns(entry):
		return nil, fmt.Errorf("%s is a label of another function", b.words.describeID(id))
	}
	return entry, nil
}

func (b *bodyDecoder) checkInputsTaken() error {
	for i, input := range b.inputs {
		if b.taken[i] == nil {
			return b.locate(input.at, errors.New("one of its parents does not branch to its block"))
		}
	}
	return nil
}

// addTarget adds an edge from the current block, with the values that the phis of its target expect.
func (b *bodyDecoder) addTarget(id uint32) error {
	label, err := b.label(id)
	if err != nil {
		return err
	}
	target, edge := ir.Target{Block: b.blockToName(label)}, phiInput{from: b.current, to: label.slot}
	if label.slot == 1 {
		return errors.New("nothing may branch to the first block of a function")
	}
	first, _ := slices.BinarySearchFunc(b.inputs, edge, compareEdges)
	start := len(b.operands)
	for i, phi := range b.blocks[label.slot-1].Args() {
		if first+i == len(b.inputs) || compareEdges(b.inputs[first+i], edge) != 0 || b.inputs[first+i].arg != i {
			return b.source.Errorf(phi.Pos(), "it needs exactly one value for the branch at word %d", b.out.Pos.Offset())
		}
		input, taken := b.inputs[first+i], &b.taken[first+i]
		if *taken == nil {
			if *taken, err = b.value(input.id); err != nil {
				return b.locate(input.at, err)
			}
		}
		b.operands = append(b.operands, *taken)
	}
	target.Args = b.operands[start:]
	b.targets = append(b.targets, target)
	return nil
}

// decodeBranch creates what stands for the operands, then the marker, then the terminator.
func (b *bodyDecoder) decodeBranch(inst rawInst) error {
	b.operands, b.targets = b.operands[:0], b.targets[:0]
	branch := ir.OpSpec{Info: dialect.Info(inst.opcode)}
	err := b.readBranch(inst, &branch)
	if err != nil {
		return err
	}
	if b.out.Loc = b.line.loc; inst.opcode != spec.OpBranch {
		b.keep(b.line)
	}
	if b.merge.at != 0 {
		if err := b.createMarker(b.merge); err != nil {
			return b.locate(b.merge.at, err)
		}
	}
	b.out.Pos, branch.Targets = diag.At(inst.at), b.targets
	b.out.Create(branch)
	b.out.Loc = nil
	b.endBlock()
	return nil
}

func (b *bodyDecoder) readBranch(inst rawInst, branch *ir.OpSpec) (err error) {
	if inst.opcode == spec.OpSwitch && len(inst.args) >= 2 {
		return b.readSwitch(inst.args, branch)
	}
	if b.buffer, err = appendOperands(b.buffer[:0], inst.opcode.Instruction().Operands, inst.args); err != nil {
		return err
	}
	if inst.opcode == spec.OpBranch {
		return b.addTarget(inst.args[0])
	}
	if weights := b.buffer[3:]; len(weights) > 0 {
		branch.Attrs = b.ctx.With(nil, "branch_weights", b.wordsAttr(weights))
	}
	return cmp.Or(b.setSelector(inst.args[0], branch), b.addTarget(inst.args[1]), b.addTarget(inst.args[2]))
}

func (b *bodyDecoder) setSelector(id uint32, branch *ir.OpSpec) error {
	selector, err := b.value(id)
	b.operands = append(b.operands, selector)
	branch.Operands = b.operands[:1]
	return err
}

// readSwitch reads the cases, whose literals are as wide as the selector.
func (b *bodyDecoder) readSwitch(args []uint32, branch *ir.OpSpec) error {
	if err := cmp.Or(b.setSelector(args[0], branch), b.addTarget(args[1])); err != nil {
		return err
	}
	t, cases := branch.Operands[0].Type(), args[2:]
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
		if err := b.addTarget(words[width]); err != nil {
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

func (b *bodyDecoder) createMarker(merge rawInst) (err error) {
	if b.buffer, err = appendOperands(b.buffer[:0], merge.opcode.Instruction().Operands, merge.args); err != nil {
		return err
	}
	labels, control := 1, "selection_control"
	if merge.opcode == spec.OpLoopMerge {
		labels, control = 2, "loop_control"
	}
	var targets [2]ir.Target
	for i := range labels {
		label, err := b.label(merge.args[i])
		if err != nil {
			return err
		}
		targets[i].Block = b.blockToName(label)
	}
	attrs := b.ctx.DictAttr(attrEntry(control, b.literalAttr(b.buffer[labels])))
	if parameters := b.buffer[labels+1:]; len(parameters) > 0 {
		attrs = b.ctx.With(attrs, "parameters", b.wordsAttr(parameters))
	}
	b.out.Pos = diag.At(merge.at)
	b.out.Create(ir.OpSpec{Info: dialect.Info(merge.opcode), Attrs: attrs, Targets: targets[:labels]})
	return nil
}
