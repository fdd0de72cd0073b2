package spvbin

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// fillBlocks decodes the instructions from a word to the end of the function.
func (b *bodyDecoder) fillBlocks(at int) error {
	var err error
	if parts := b.divide(at); len(parts) > 1 {
		err = b.fillParts(parts)
	} else {
		err = b.fill(at, b.span.end)
	}
	if err != nil {
		return err
	}
	return b.checkInputsTaken()
}

func (b *bodyDecoder) fill(at, end int) error {
	for at < end {
		inst := b.words.inst(at)
		if err := b.decodeInFunction(inst); err != nil {
			return b.locate(at, err)
		}
		at = inst.next
	}
	if b.out.Block != nil {
		return b.locate(at, errors.New("the last block has no terminator"))
	}
	return nil
}

func (b *bodyDecoder) decodeInFunction(inst rawInst) error {
	b.out.Pos = diag.At(inst.at)
	switch {
	case inst.opcode == spec.OpLine || inst.opcode == spec.OpNoLine:
		return b.setLine(inst)
	case b.out.Block == nil:
		return b.decodeBetweenBlocks(inst)
	case inst.opcode == spec.OpBranch || inst.opcode == spec.OpBranchConditional || inst.opcode == spec.OpSwitch:
		return b.decodeBranch(inst)
	case b.merge.at != 0:
		return fmt.Errorf("expected a branch after %v", b.merge.opcode)
	}
	switch inst.opcode {
	case spec.OpLabel:
		return errors.New("the block before it has no terminator")
	case spec.OpFunctionParameter:
		return errors.New("a parameter must come before the first block")
	case spec.OpPhi: // an argument already
		b.passed++
	case spec.OpUndef: // declared at module scope
	case spec.OpSelectionMerge, spec.OpLoopMerge:
		b.merge = inst
	default:
		return b.decodeInBlock(inst)
	}
	return nil
}

func (b *bodyDecoder) decodeInBlock(inst rawInst) error {
	if b.passed < len(b.out.Block.Args()) {
		return b.decodeDisplaced(inst, opdef.BeforeArgument, b.ctx.I32Attr(int64(b.passed)))
	}
	op, err := b.decodeOp(inst)
	if op.Has(ir.Terminator) {
		b.endBlock()
	}
	return err
}

func (b *bodyDecoder) decodeBetweenBlocks(inst rawInst) error {
	switch {
	case inst.opcode == spec.OpLabel:
		if b.current != 0 {
			b.passed = 0
		}
		b.current = b.ids.find(inst.args[0]).slot
		b.out.AtEnd(b.blocks[b.current-1])
		return nil
	case inst.opcode == spec.OpFunctionParameter && b.current == 0:
		b.passed++
		return nil
	case inst.opcode != spec.OpExtInst || len(b.blocks) == 0:
		return errOutsideBlock
	}
	defer b.out.AtEnd(nil)
	if b.current == 0 {
		b.out.AtEnd(b.blocks[0])
		return b.decodeDisplaced(inst, opdef.BeforeArgument, b.ctx.I32Attr(int64(b.passed)))
	}
	block := b.blocks[b.current-1]
	b.out.Block, b.out.Before = block, cmp.Or(block.Marker(), block.Last())
	return b.decodeDisplaced(inst, opdef.AfterTerminator, b.ctx.UnitAttr())
}

var errOutsideBlock = errors.New("the instruction must be inside a block, after its phis")

// decodeDisplaced decodes a debug instruction whose op cannot stand where it does, and says where that is.
func (b *bodyDecoder) decodeDisplaced(inst rawInst, placement string, value *ir.Attr) error {
	if p, err := b.parse(inst, nil); err != nil || !p.isRemark {
		return cmp.Or(err, errOutsideBlock)
	}
	op, err := b.decodeOp(inst)
	if err == nil {
		op.SetAttr(b.ctx, placement, value)
	}
	return err
}

func (b *bodyDecoder) decodeOp(inst rawInst) (*ir.Op, error) {
	var p parsedInst
	words, err := b.parseHead(&p, inst)
	if err != nil {
		return nil, err
	}
	b.loc = b.keep(b.line)
	if row := opdef.ForInstruction(p.grammar); row != nil && row.Shape().IsBare(len(words)) && b.areValues(words) {
		return b.build(row, &p, words, p.attrs)
	}
	if p.operands, err = appendOperands(b.buffer[:0], p.grammar.Operands, words); err != nil {
		return nil, err
	}
	b.buffer = p.operands
	return b.create(&p)
}

func (b *bodyDecoder) endBlock() {
	b.out.AtEnd(nil)
	b.line, b.merge = sourceLine{}, rawInst{}
}
