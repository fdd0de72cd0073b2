package spvbin

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// decodeGraph fills the one block of a graph, and returns its attributes.
func (b *bodyDecoder) decodeGraph(op *ir.Op, p *parsedInst, at int) ([]ir.NamedAttr, error) {
	if _, err := b.declarationBy(b.words[b.span.start+1], spec.OpTypeGraphARM); err != nil {
		return nil, err
	}
	b.out.AtEnd(op.Region().AddBlock())
	for _, t := range p.typ.Inputs() {
		op.Body().AddArg(t, op.Pos())
	}
	outputs := make([]*ir.Value, len(p.typ.Results()))
	for at < b.span.end {
		inst := b.words.inst(at)
		if err := b.decodeInGraph(inst, outputs); err != nil {
			return nil, b.locate(at, err)
		}
		at = inst.next
	}
	if missing := slices.Index(outputs, nil); missing >= 0 {
		return nil, fmt.Errorf("the graph does not set output %d", missing)
	}
	b.out.Pos = diag.At(at)
	b.out.Simple(dialect.Info(dialect.OpGraphOutputs), nil, nil, outputs...)
	isEntryPoint := p.result.declared.Load().used.Load()
	return []ir.NamedAttr{attrEntry("function_type", b.ctx.TypeAttr(p.typ)), attrEntry("entry_point", b.ctx.BoolAttr(isEntryPoint))}, nil
}

func (b *bodyDecoder) decodeInGraph(inst rawInst, outputs []*ir.Value) error {
	b.out.Pos = diag.At(inst.at)
	switch grammar := inst.opcode.Instruction(); {
	case inst.opcode == spec.OpLine || inst.opcode == spec.OpNoLine:
		return b.setLine(inst)
	case inst.opcode == spec.OpGraphInputARM:
		return b.readGraphInput(inst)
	case inst.opcode == spec.OpGraphSetOutputARM:
		return b.readGraphOutput(inst, outputs)
	case inst.opcode == spec.OpUndef:
		return nil
	case inst.opcode != spec.OpExtInstWithForwardRefsKHR && opdef.Structural(grammar) || opdef.EndsBlock(grammar):
		return errors.New("the instruction cannot be inside a graph")
	}
	_, err := b.decodeOp(inst)
	return err
}

// graphIndex reads the operands that say which of count inputs or outputs is meant.
func (b *bodyDecoder) graphIndex(operands []rawOperand, count int) (int, error) {
	index, known := b.integer(operands[0].word)
	switch {
	case len(operands) > 1:
		return 0, errors.New("the text has no place for an element index of a graph's input or output")
	case !known || index >= uint64(count):
		return 0, fmt.Errorf("the index must be a constant below %d", count)
	}
	return int(index), nil
}

func (b *bodyDecoder) readGraphInput(inst rawInst) error {
	p, err := b.parse(inst, nil)
	if err != nil {
		return err
	}
	args := b.out.Block.Args()
	index, err := b.graphIndex(p.operands, len(args))
	if err != nil {
		return err
	}
	if args[index].Type() != p.typ {
		return errors.New("the input does not have the type that the graph's type gives it")
	}
	args[index].SetName(b.localName(p.result))
	b.define(p.result, args[index])
	return nil
}

func (b *bodyDecoder) readGraphOutput(inst rawInst, outputs []*ir.Value) error {
	operands, err := inst.operands()
	if err != nil {
		return err
	}
	index, err := b.graphIndex(operands[1:], len(outputs))
	if err != nil {
		return err
	}
	if outputs[index] != nil {
		return fmt.Errorf("output %d is already set", index)
	}
	outputs[index], err = b.value(operands[0].word)
	return err
}
