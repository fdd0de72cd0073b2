package decode

import (
	"errors"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// decodeGraph fills the one block of a graph, and returns its attributes. Inputs and outputs
// become arguments and the operands of the terminator if that loses nothing; else they stay ops.
func (b *bodyDecoder) decodeGraph(op *ir.Op, p *parsedInst, insts []stream.Inst) ([]ir.NamedAttr, error) {
	if _, err := b.declarationBy(b.span.start.Type, spec.OpTypeGraphARM); err != nil {
		return nil, err
	}
	var body, outputs []*stream.Inst
	for i := range insts {
		if stream.Continued(insts[i].Opcode) == spec.OpNop {
			body = append(body, &insts[i])
		}
	}
	attrs := []ir.NamedAttr{attrEntry("function_type", b.ctx.TypeAttr(p.typ)),
		attrEntry("entry_point", b.ctx.BoolAttr(p.result.declared.Load().used.Load()))}
	b.out.AtEnd(op.Region().AddBlock())
	if inputs := p.typ.Inputs(); b.hasPlainInterface(body, p.typ) {
		for i, t := range inputs {
			b.addArg(op.Body(), b.resultOf(body[i]), t)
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
			return nil, b.locate(inst, err)
		}
	}
	return attrs, b.endGraph(outputs)
}

// hasPlainInterface reports whether a graph begins by taking each input whole and in order,
// ends by setting each output so, and touches them nowhere else.
func (b *bodyDecoder) hasPlainInterface(body []*stream.Inst, graph *ir.Type) bool {
	inputs, firstOutput := graph.Inputs(), len(body)-len(graph.Results())
	isIndex := func(id stream.ID, index int) bool {
		value, known := b.plainWord(id)
		return known && int(value) == index
	}
	for i, inst := range body {
		var plain bool
		switch {
		case i < len(inputs):
			if plain = inst.Opcode == spec.OpGraphInputARM && len(inst.Args) == 1 && isIndex(inst.ID(0), i); plain {
				t, _ := b.typeBefore(inst.Type, inst) // the op reports an error
				notes := b.resultOf(inst).notes
				plain = t == inputs[i] && (notes == nil || len(notes.decorations) == 0)
			}
		case i >= firstOutput:
			plain = inst.Opcode == spec.OpGraphSetOutputARM && len(inst.Args) == 2 && isIndex(inst.ID(1), i-firstOutput)
		default:
			plain = inst.Opcode != spec.OpGraphInputARM && inst.Opcode != spec.OpGraphSetOutputARM
		}
		if !plain {
			return false
		}
	}
	return firstOutput >= len(inputs)
}

func (b *bodyDecoder) decodeInGraph(inst *stream.Inst) error {
	b.out.Pos = posOf(inst)
	switch grammar := inst.Opcode.Instruction(); {
	case inst.Opcode == spec.OpLine || inst.Opcode == spec.OpNoLine:
		return b.setLine(inst)
	case inst.Opcode == spec.OpUndef:
		return nil
	case inst.Opcode != spec.OpExtInstWithForwardRefsKHR && opdef.Structural(grammar) || opdef.EndsBlock(grammar):
		return errors.New("the instruction cannot be inside a graph")
	}
	_, err := b.decodeOp(inst)
	return err
}

func (b *bodyDecoder) endGraph(outputs []*stream.Inst) (err error) {
	values := make([]*ir.Value, len(outputs))
	for i, inst := range outputs {
		b.out.Pos = posOf(inst)
		if values[i], err = b.value(inst.ID(0)); err != nil {
			return b.locate(inst, err)
		}
	}
	b.out.Simple(dialect.Info(dialect.OpGraphOutputs), nil, nil, values...).SetLoc(b.keep(b.line))
	return nil
}
