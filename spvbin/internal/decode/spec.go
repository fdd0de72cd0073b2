package decode

import (
	"errors"
	"fmt"
	"math"

	"github.com/spvir/spvir/diag"
	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

func (d *decoder) declareSpecScalar(entry *idEntry) error {
	value, err := d.scalar(entry.Inst)
	if err == nil {
		_, err = d.placeSymbol(opdef.ForOpcode(spec.OpSpecConstant), entry, value.Type(), attrEntry("default_value", value))
	}
	return err
}

func (d *decoder) declareSpecComposite(entry *idEntry) error {
	p, err := d.parse(entry.Inst, nil)
	if err != nil {
		return err
	}
	parts, err := d.operandAttrs(p.operands, func(id stream.ID) (*ir.Attr, error) {
		if _, err := d.valueBefore(id, entry.Inst); err != nil {
			return nil, err
		}
		return d.argument(id)
	})
	if err != nil {
		return err
	}
	contents := attrEntry("constituents", d.ctx.ArrayAttr(parts...))
	if entry.Opcode == spec.OpSpecConstantCompositeReplicateEXT {
		contents = attrEntry("constituent", parts[0])
	}
	_, err = d.placeSymbol(opdef.ForOpcode(entry.Opcode), entry, p.typ, attrEntry("type", d.ctx.TypeAttr(p.typ)), contents)
	return err
}

// parseWrapped returns the instruction inside an OpSpecConstantOp, without its result id.
func (d *decoder) parseWrapped(inst *stream.Inst) (p parsedInst, err error) {
	if len(inst.Args) == 0 {
		return p, errors.New("the instruction ends before its operand 'opcode'")
	}
	if inst.Args[0] <= math.MaxUint16 {
		p.grammar = spec.Opcode(inst.Args[0]).Instruction()
	}
	if p.grammar == nil {
		return p, fmt.Errorf("unknown opcode %d", inst.Args[0])
	}
	if !stream.InSpecConstantOp(p.grammar) {
		return p, fmt.Errorf("%v cannot be inside OpSpecConstantOp", p.grammar.Opcode)
	}
	if p.typ, err = d.typeBefore(inst.Type, inst); err != nil {
		return p, err
	}
	if !holdsData(p.typ) {
		return p, d.mismatch(inst.Type, "the type of a value")
	}
	p.operands, err = appendOperands(nil, p.grammar.Operands, inst.Args[1:])
	return p, err
}

// readSpecOperation gives the declaration a use if bodies can hold the operation as MLIR does,
// with all that it depends on written out before it.
func (d *decoder) readSpecOperation(inst *stream.Inst) (*declaration, error) {
	const mostOps = 32
	p, err := d.parseWrapped(inst)
	if err != nil {
		return nil, err
	}
	declared, inBodies := &declaration{typ: p.typ, weight: 1}, mlirWraps(p.grammar.Opcode)
	for _, operand := range p.operands {
		if !operand.isID() {
			continue
		}
		part, err := d.declarationBefore(operand.id(), inst)
		if err != nil {
			return nil, err
		}
		declared.weight += part.weight
		inBodies = inBodies && part.use != nil && mlirWrapsUseOf(part.use.Opcode)
	}
	if inBodies && declared.weight <= mostOps {
		declared.use = dialect.Info(dialect.OpSpecConstantOperation)
	}
	return declared, nil
}

// mlirWraps reports whether MLIR's spirv.SpecConstantOperation can hold an instruction.
func mlirWraps(opcode spec.Opcode) bool {
	switch opcode {
	case spec.OpSConvert, spec.OpUConvert, spec.OpFConvert, spec.OpCompositeExtract, spec.OpCompositeInsert, spec.OpSelect,
		spec.OpSNegate, spec.OpIAdd, spec.OpISub, spec.OpIMul, spec.OpUDiv, spec.OpSDiv, spec.OpUMod, spec.OpSRem, spec.OpSMod,
		spec.OpShiftRightLogical, spec.OpShiftRightArithmetic, spec.OpShiftLeftLogical,
		spec.OpNot, spec.OpBitwiseOr, spec.OpBitwiseXor, spec.OpBitwiseAnd,
		spec.OpLogicalNot, spec.OpLogicalOr, spec.OpLogicalAnd, spec.OpLogicalEqual, spec.OpLogicalNotEqual:
		return true
	}
	return opcode >= spec.OpIEqual && opcode <= spec.OpSLessThanEqual // the comparisons of integers
}

func mlirWrapsUseOf(operand spec.Opcode) bool {
	return operand == spec.OpConstant || operand == dialect.OpReferenceOf || operand == dialect.OpSpecConstantOperation
}

// placeSpecOperation creates a spirv.SpecConstantOp, which reaches other operations by their symbols.
func (d *decoder) placeSpecOperation(entry *idEntry) error {
	p, err := d.parseWrapped(entry.Inst)
	if err != nil {
		return err
	}
	for _, operand := range p.operands {
		if operand.isID() && d.binary.Def(operand.id()).Opcode == spec.OpSpecConstantOp {
			if _, err := d.promote(operand.id()); err != nil {
				return err
			}
		}
	}
	op, err := d.placeSymbol(opdef.ForOpcode(spec.OpSpecConstantOp), entry, p.typ, attrEntry("type", d.ctx.TypeAttr(p.typ)))
	if err != nil {
		return err
	}
	inner := opDecoder{decoder: d, out: &ir.Builder{Block: addBody(op), Pos: op.Pos()}}
	wrapped, err := inner.create(&p)
	if err == nil {
		inner.out.Simple(dialect.Info(dialect.OpYield), nil, nil, wrapped.Result())
	}
	return err
}

// useSpecOperation writes an OpSpecConstantOp out in a body.
func (o *opDecoder) useSpecOperation(entry *idEntry, declared *declaration) (*ir.Value, error) {
	raise(&declared.used)
	p, err := o.parseWrapped(entry.Inst)
	if err != nil {
		return nil, err
	}
	defer func(pos diag.Pos) { o.out.Pos = pos }(o.out.Pos)
	o.out.Pos = posOf(entry.Inst)
	inner := opDecoder{decoder: o.decoder, out: o.out}
	wrapped, err := inner.create(&p)
	if err != nil {
		return nil, err
	}
	wrapper := o.out.Simple(declared.use, declared.typ, nil)
	body := addBody(wrapper)
	body.Insert(wrapped, nil)
	body.Insert(o.out.Simple(dialect.Info(dialect.OpYield), nil, nil, wrapped.Result()), nil)
	return wrapper.Result(), nil
}
