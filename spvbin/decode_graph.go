package spvbin

import (
	"errors"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// decodeGraph fills the one block of a graph, and returns its attributes. Inputs and outputs
// become arguments and the operands of the terminator if that loses nothing; else they stay ops.
func (b *bodyDecoder) decodeGraph(op *ir.Op, p *parsedInst, at int) ([]ir.NamedAttr, error) {
	if _, err := b.declarationBy(b.words[b.span.start+1], spec.OpTypeGraphARM); err != nil {
		return nil, err
	}
	var body, outputs []rawInst
	for ; at < b.span.end; at = body[len(body)-1].next {
		body = append(body, b.words.inst(at))
	}
	attrs := []ir.NamedAttr{attrEntry("function_type", b.ctx.TypeAttr(p.typ)),
		attrEntry("entry_point", b.ctx.BoolAttr(p.result.declared.Load().used.Load()))}
	b.out.AtEnd(op.Region().AddBlock())
	if inputs := p.typ.Inputs(); b.hasPlainInterface(body, p.typ) {
		for i, t := range inputs {
			b.addArg(op.Body(), b.ids.find(body[i].args[1]), t)
		}
		end := len(body) - len(p.typ.Results())
		body, outputs = body[len(inputs):end], body[end:]
	} else {
		for _, t := range inputs {
			op.Body().AddArg(t, op.Pos())
		}
		attrs = append(attrs, attrEntry(opdef.SpecRules, b.ctx.UnitAttr()))
	}
	for _, inst := range body {
		if err := b.decodeInGraph(inst); err != nil {
			return nil, b.locate(inst.at, err)
		}
	}
	return attrs, b.endGraph(outputs)
}

// hasPlainInterface reports whether a graph begins by taking each input whole and in order,
// ends by setting each output so, and touches them nowhere else.
func (b *bodyDecoder) hasPlainInterface(body []rawInst, graph *ir.Type) bool {
	inputs, firstOutput := graph.Inputs(), len(body)-len(graph.Results())
	isIndex := func(id uint32, index int) bool {
		value, known := b.plainWord(id)
		return known && int(value) == index
	}
	for i, inst := range body {
		var plain bool
		switch {
		case i < len(inputs):
			if plain = inst.opcode == spec.OpGraphInputARM && len(inst.args) == 3 && isIndex(inst.args[2], i); plain {
				t, _ := b.typeBefore(inst.args[0], inst.at) // the op reports an error
				notes := b.ids.find(inst.args[1]).notes
				plain = t == inputs[i] && (notes == nil || len(notes.decorations) == 0)
			}
		case i >= firstOutput:
			plain = inst.opcode == spec.OpGraphSetOutputARM && len(inst.args) == 2 && isIndex(inst.args[1], i-firstOutput)
		default:
			plain = inst.opcode != spec.OpGraphInputARM && inst.opcode != spec.OpGraphSetOutputARM
		}
		if !plain {
			return false
		}
	}
	return firstOutput >= len(inputs)
}

func (b *bodyDecoder) decodeInGraph(inst rawInst) error {
	b.out.Pos = diag.At(inst.at)
	switch grammar := inst.opcode.Instruction(); {
	case inst.opcode == spec.OpLine || inst.opcode == spec.OpNoLine:
		return b.setLine(inst)
	case inst.opcode == spec.OpUndef:
		return nil
	case inst.opcode != spec.OpExtInstWithForwardRefsKHR && opdef.Structural(grammar) || opdef.EndsBlock(grammar):
		return errors.New("the instruction cannot be inside a graph")
	}
	_, err := b.decodeOp(inst)
	return err
}

func (b *bodyDecoder) endGraph(outputs []rawInst) (err error) {
	values := make([]*ir.Value, len(outputs))
	for i, inst := range outputs {
		b.out.Pos = diag.At(inst.at)
		if values[i], err = b.value(inst.args[0]); err != nil {
			return b.locate(inst.at, err)
		}
	}
	b.out.Simple(dialect.Info(dialect.OpGraphOutputs), nil, nil, values...).SetLoc(b.keep(b.line))
	return nil
}
