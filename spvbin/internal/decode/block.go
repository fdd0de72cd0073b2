package decode

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// fillBlocks decodes the instructions of a function.
func (b *bodyDecoder) fillBlocks(body []stream.Inst) error {
	for i := range body {
		if err := b.decodeInFunction(&body[i]); err != nil {
			return b.locate(&body[i], err)
		}
	}
	if b.out.Block != nil {
		return b.locate(b.span.end, errors.New("the last block has no terminator"))
	}
	return b.checkInputsTaken()
}

func (b *bodyDecoder) decodeInFunction(inst *stream.Inst) error {
	b.out.Pos = posOf(inst)
	switch {
	case inst.Opcode == spec.OpLine || inst.Opcode == spec.OpNoLine:
		return b.setLine(inst)
	case b.out.Block == nil:
		return b.decodeBetweenBlocks(inst)
	case inst.Opcode == spec.OpBranch || inst.Opcode == spec.OpBranchConditional || inst.Opcode == spec.OpSwitch:
		return b.decodeBranch(inst)
	case b.merge != nil:
		return fmt.Errorf("expected a branch after %v", b.merge.Opcode)
	}
	switch inst.Opcode {
	case spec.OpLabel:
		return errors.New("the block before it has no terminator")
	case spec.OpFunctionParameter:
		return errors.New("a parameter must come before the first block")
	case spec.OpPhi: // an argument already
		b.passed++
	case spec.OpCompositeConstructContinuedINTEL: // joined already
	case spec.OpUndef: // declared at module scope
	case spec.OpSelectionMerge, spec.OpLoopMerge:
		b.merge = inst
	default:
		return b.decodeInBlock(inst)
	}
	return nil
}

func (b *bodyDecoder) decodeInBlock(inst *stream.Inst) error {
	if b.passed < len(b.out.Block.Args()) {
		return b.decodeDisplaced(inst, opdef.BeforeArgument, b.ctx.I32Attr(int64(b.passed)))
	}
	op, err := b.decodeOp(inst)
	if op.Has(ir.Terminator) {
		b.endBlock()
	}
	return err
}

func (b *bodyDecoder) decodeBetweenBlocks(inst *stream.Inst) error {
	switch {
	case inst.Opcode == spec.OpLabel:
		if b.current != 0 {
			b.passed = 0
		}
		b.current = b.resultOf(inst).slot
		b.out.AtEnd(b.blocks[b.current-1])
		return nil
	case inst.Opcode == spec.OpFunctionParameter && b.current == 0:
		b.passed++
		return nil
	case inst.Opcode != spec.OpExtInst || len(b.blocks) == 0:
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
func (b *bodyDecoder) decodeDisplaced(inst *stream.Inst, placement string, value *ir.Attr) error {
	if p, err := b.parse(inst, nil); err != nil || !p.isRemark {
		return cmp.Or(err, errOutsideBlock)
	}
	op, err := b.decodeOp(inst)
	if err == nil {
		op.SetAttr(b.ctx, placement, value)
	}
	return err
}

func (b *bodyDecoder) decodeOp(inst *stream.Inst) (*ir.Op, error) {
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
	b.line, b.merge = sourceLine{}, nil
}
