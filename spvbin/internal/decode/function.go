package decode

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spvir/spvir/internal/analysis/structure"
	"github.com/spvir/spvir/internal/base/parallel"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/spvbin/internal/portable"
)

// A bodyDecoder decodes functions and graphs, one after another.
type bodyDecoder struct {
	opDecoder
	line   sourceLine
	buffer []rawOperand

	blocks      []*ir.Block // by idEntry.slot
	blockMemory []ir.Block
	current     uint32 // the slot of the latest block; 0 before the first
	passed      int    // how many parameters, or phis of that block, have been passed
	inputs      []phiInput
	merge       *stream.Inst // the merge instruction that waits for its branch, or nil
	targets     []ir.Target
}

func (d *decoder) decodeBodies() error {
	const wordsPerWorker = 1 << 13
	bodies := d.layout.bodies
	workers := make([]bodyDecoder, parallel.Workers(min(len(bodies), len(d.binary.Words)/wordsPerWorker)))
	for i := range workers {
		workers[i].decoder, workers[i].out = d, new(ir.Builder)
	}
	ops, errs := make([]*ir.Op, len(bodies)), make([]error, len(bodies))
	parallel.Each(len(bodies), len(workers), func(worker, job int) {
		ops[job], errs[job] = workers[worker].decodeBody(bodies[job])
	})
	for i, body := range bodies {
		if errs[i] != nil {
			return d.locate(body.start, errs[i])
		}
		d.placed = append(d.placed, placedOp{int(body.start.At), ops[i]})
	}
	return nil
}

func (b *bodyDecoder) decodeBody(span bodySpan) (op *ir.Op, err error) {
	b.span, b.blocks, b.inputs, b.merge = span, slices.Grow(b.blocks[:0], int(span.blocks)), b.inputs[:0], nil
	b.values = append(b.values[:0], make([]*ir.Value, span.values)...)
	b.current, b.passed = 0, 0
	b.out.AtEnd(nil)
	b.out.Pos, b.out.Loc = posOf(span.start), nil
	if b.line, err = b.sourceLineOf(span.line); err != nil {
		return nil, err
	}
	if _, err := operandsOf(span.end); err != nil {
		return nil, b.locate(span.end, err)
	}
	inst := span.start
	p, err := b.parse(inst, nil)
	if err != nil {
		return nil, err
	}
	row := opdef.ForOpcode(inst.Opcode)
	op = b.out.Simple(row.Info(), nil, nil)
	op.SetLoc(b.keep(b.line))
	op.AddRegion(new(ir.Region))
	decode := b.decodeFunction
	if inst.Opcode == spec.OpGraphARM {
		decode = b.decodeGraph
	}
	attrs, err := decode(op, &p, b.inside(span))
	if err != nil {
		return nil, err
	}
	dict, err := b.symbolAttrs(row, p.result, attrs...)
	op.SetAttrs(dict)
	return op, err
}

// decodeFunction fills the region of a function, and returns its attributes.
func (b *bodyDecoder) decodeFunction(op *ir.Op, p *parsedInst, body []stream.Inst) ([]ir.NamedAttr, error) {
	declared, err := b.declarationBy(p.operands[1].id(), spec.OpTypeFunction)
	if err != nil {
		return nil, err
	}
	t := declared.typ
	if results := t.Results(); len(results) > 0 && results[0] != p.typ || len(results) == 0 && p.typ.Kind() != ir.TypeNone {
		return nil, errors.New("the result type is not that of the function's type")
	}
	parameters, err := b.parameters(t, body)
	if err != nil {
		return nil, err
	}
	if err := b.outlineBlocks(op.Region(), parameters, t, body); err != nil {
		return nil, err
	}
	if err := b.fillBlocks(body); err != nil {
		return nil, err
	}
	if !b.options.Flat {
		structure.Fold(b.out, b.ctx, op)
	}
	if b.options.Portable {
		portable.JoinContinueConstructs(op)
	}
	argAttrs, err := b.parameterAttrs(parameters, op.Body() != nil)
	return []ir.NamedAttr{attrEntry("function_type", b.ctx.TypeAttr(t)), attrEntry("arg_attrs", argAttrs),
		attrEntry("function_control", b.literalAttr(p.operands[0]))}, err
}

// parameters checks those before the first label.
func (b *bodyDecoder) parameters(function *ir.Type, body []stream.Inst) (parameters []*idEntry, err error) {
	inputs := function.Inputs()
	for i := 0; i < len(body) && body[i].Opcode != spec.OpLabel; i++ {
		if body[i].Opcode != spec.OpFunctionParameter {
			continue
		}
		p, err := b.parse(&body[i], nil)
		if index := len(parameters); err == nil && index < len(inputs) && p.typ != inputs[index] {
			err = errors.New("the parameter does not have the type that the function's type gives it")
		}
		if err != nil {
			return nil, b.locate(&body[i], err)
		}
		parameters = append(parameters, p.result)
	}
	if len(parameters) != len(inputs) {
		return nil, fmt.Errorf("the function has %d parameter(s), but its type has %d", len(parameters), len(inputs))
	}
	return parameters, nil
}

// parameterAttrs returns arg_attrs, or nil if it would say nothing. Without a body, it holds the names too.
func (b *bodyDecoder) parameterAttrs(parameters []*idEntry, hasBody bool) (*ir.Attr, error) {
	dicts := make([]*ir.Attr, len(parameters))
	for i, parameter := range parameters {
		decorations, err := b.decorations(parameter.notes)
		if err != nil {
			return nil, err
		}
		if dicts[i] = opdef.DecorateParameter(b.ctx, decorations); !hasBody {
			dicts[i] = b.withName(dicts[i], parameter.notes)
		}
	}
	if !slices.ContainsFunc(dicts, func(dict *ir.Attr) bool { return len(dict.Entries()) > 0 }) {
		return nil, nil
	}
	return b.ctx.ArrayAttr(dicts...), nil
}

// addArg makes an id the next argument of a block.
func (b *bodyDecoder) addArg(block *ir.Block, entry *idEntry, t *ir.Type) *ir.Value {
	arg := block.AddArg(t, posOf(entry.Inst))
	arg.SetName(b.localName(entry))
	b.define(entry, arg)
	return arg
}

func (b *bodyDecoder) setLine(inst *stream.Inst) (err error) {
	if inst.Opcode == spec.OpLine {
		b.line, err = b.sourceLineOf(inst)
		return err
	}
	b.line = sourceLine{}
	_, err = operandsOf(inst)
	return err
}
