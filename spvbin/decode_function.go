package spvbin

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/parallel"
	"github.com/spvir/spvir/internal/structure"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A bodyDecoder decodes functions and graphs, one after another.
type bodyDecoder struct {
	opDecoder
	line   sourceLine
	buffer []rawOperand

	blocks  []*ir.Block // by idEntry.slot
	current uint32      // the slot of the block that is being filled
	inputs  []phiInput
	merge   rawInst // the merge instruction that waits for its branch; at is 0 if none does
	targets []ir.Target
}

func (d *decoder) decodeBodies() error {
	const wordsPerWorker = 1 << 13
	bodies := d.layout.bodies
	workers := make([]bodyDecoder, parallel.Workers(min(len(bodies), len(d.words)/wordsPerWorker)))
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
		d.placed = append(d.placed, placedOp{body.start, ops[i]})
	}
	return nil
}

func (b *bodyDecoder) decodeBody(span bodySpan) (op *ir.Op, err error) {
	b.span, b.values, b.blocks, b.inputs, b.merge = span, b.values[:0], b.blocks[:0], b.inputs[:0], rawInst{}
	b.out.AtEnd(nil)
	b.out.Pos, b.out.Loc = diag.At(span.start), nil
	if b.line, err = b.sourceLineAt(span.line); err != nil {
		return nil, err
	}
	if _, err := b.words.inst(span.end).operands(); err != nil {
		return nil, b.locate(span.end, err)
	}
	inst := b.words.inst(span.start)
	p, err := b.parse(inst, nil)
	if err != nil {
		return nil, err
	}
	row := opdef.ForOpcode(inst.opcode)
	op = b.out.Simple(row.Info(), nil, nil)
	op.SetLoc(b.keep(b.line))
	op.AddRegion(new(ir.Region))
	decode := b.decodeFunction
	if inst.opcode == spec.OpGraphARM {
		decode = b.decodeGraph
	}
	attrs, err := decode(op, &p, inst.next)
	if err != nil {
		return nil, err
	}
	dict, err := b.symbolAttrs(row, p.result, attrs...)
	op.SetAttrs(dict)
	return op, err
}

// decodeFunction fills the region of a function, and returns its attributes.
func (b *bodyDecoder) decodeFunction(op *ir.Op, p *parsedInst, at int) ([]ir.NamedAttr, error) {
	declared, err := b.declarationBy(p.operands[1].word, spec.OpTypeFunction)
	if err != nil {
		return nil, err
	}
	t := declared.typ
	if results := t.Results(); len(results) > 0 && results[0] != p.typ || len(results) == 0 && p.typ.Kind() != ir.TypeNone {
		return nil, errors.New("the result type is not that of the function's type")
	}
	parameters, at, err := b.parameters(t, at)
	if err != nil {
		return nil, err
	}
	if err := b.outlineBlocks(op.Region(), parameters, t, at); err != nil {
		return nil, err
	}
	if err := b.fillBlocks(at); err != nil {
		return nil, err
	}
	if !b.options.Flat {
		structure.Fold(b.out, b.ctx, op)
	}
	argAttrs, err := b.parameterAttrs(parameters, op.Body() != nil)
	return []ir.NamedAttr{attrEntry("function_type", b.ctx.TypeAttr(t)), attrEntry("arg_attrs", argAttrs),
		attrEntry("function_control", b.literalAttr(p.operands[0]))}, err
}

// parameters reads those that begin at a word, and returns where they end.
func (b *bodyDecoder) parameters(function *ir.Type, at int) (parameters []*idEntry, end int, err error) {
	for len(parameters) < len(function.Inputs()) {
		inst := b.words.inst(at)
		switch inst.opcode {
		case spec.OpLine, spec.OpNoLine:
			err = b.setLine(inst)
		case spec.OpFunctionParameter:
			var p parsedInst
			if p, err = b.parse(inst, nil); err == nil && p.typ != function.Inputs()[len(parameters)] {
				err = errors.New("the parameter does not have the type that the function's type gives it")
			}
			parameters = append(parameters, p.result)
		default:
			err = fmt.Errorf("expected OpFunctionParameter, since the function's type has %d", len(function.Inputs()))
		}
		if err != nil {
			return nil, 0, b.locate(at, err)
		}
		at = inst.next
	}
	return parameters, at, nil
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
	arg := block.AddArg(t, diag.At(int(entry.at)))
	arg.SetName(b.localName(entry))
	b.define(entry, arg)
	return arg
}

func (b *bodyDecoder) setLine(inst rawInst) (err error) {
	if inst.opcode == spec.OpLine {
		b.line, err = b.sourceLineAt(inst.at)
		return err
	}
	b.line = sourceLine{}
	_, err = inst.operands()
	return err
}

// fillBlocks decodes the instructions from a word to the end of the function.
func (b *bodyDecoder) fillBlocks(at int) error {
	for at < b.span.end {
		inst := b.words.inst(at)
		if err := b.decodeInBlock(inst); err != nil {
			return b.locate(at, err)
		}
		at = inst.next
	}
	if b.out.Block != nil {
		return b.locate(at, errors.New("the last block has no terminator"))
	}
	return b.checkInputsTaken()
}

func (b *bodyDecoder) decodeInBlock(inst rawInst) error {
	b.out.Pos = diag.At(inst.at)
	switch inst.opcode {
	case spec.OpLine, spec.OpNoLine:
		return b.setLine(inst)
	case spec.OpLabel:
		if b.out.Block != nil {
			return errors.New("the block before it has no terminator")
		}
		b.current = b.ids.find(inst.args[0]).slot
		b.out.AtEnd(b.blocks[b.current-1])
		return nil
	case spec.OpFunctionParameter:
		return errors.New("the function's type has no such parameter")
	}
	if b.out.Block == nil {
		return errors.New("the instruction must be inside a block")
	}
	switch inst.opcode {
	case spec.OpBranch, spec.OpBranchConditional, spec.OpSwitch:
		return b.decodeBranch(inst)
	}
	if b.merge.at != 0 {
		return fmt.Errorf("expected a branch after %v", b.merge.opcode)
	}
	switch inst.opcode {
	case spec.OpPhi, spec.OpUndef: // declared before
		return nil
	case spec.OpSelectionMerge, spec.OpLoopMerge:
		b.merge = inst
		return nil
	}
	op, err := b.decodeOp(inst)
	if op.Has(ir.Terminator) {
		b.endBlock()
	}
	return err
}

func (b *bodyDecoder) decodeOp(inst rawInst) (*ir.Op, error) {
	p, err := b.parse(inst, b.buffer[:0])
	if err != nil {
		return nil, err
	}
	b.buffer, b.loc = p.operands, b.keep(b.line)
	return b.create(&p)
}

func (b *bodyDecoder) endBlock() {
	b.out.AtEnd(nil)
	b.line, b.merge = sourceLine{}, rawInst{}
}
