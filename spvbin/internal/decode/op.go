package decode

import (
	"math"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// An opDecoder turns instructions into ops, by their rows.
type opDecoder struct {
	*decoder
	out    *ir.Builder
	span   bodySpan    // of the body whose ids may be used
	values []*ir.Value // by idEntry.slot
	loc    *ir.Attr    // for the next op; what stands for its operands has none

	// Scratch space for one op.
	valueIDs []uint32
	operands []*ir.Value
	attrs    []ir.NamedAttr
}

func (o *opDecoder) owns(entry *idEntry) bool {
	return o.span.start != nil && entry.At > o.span.start.At && entry.At < o.span.end.At
}

// value returns that of an id. One from module scope gets a new op for each use, as in MLIR.
func (o *opDecoder) value(id stream.ID) (*ir.Value, error) {
	entry := o.find(id)
	if entry != nil && entry.scope == idOfValue && o.owns(entry) {
		return o.localValue(entry)
	}
	if entry != nil && entry.scope == idOfLabel {
		return nil, o.mismatch(id, "a value")
	}
	declared, err := o.declarationOf(id)
	switch {
	case err != nil:
		return nil, err
	case declared.use == nil:
		return nil, o.mismatch(id, "a value")
	case declared.use.Opcode == dialect.OpSpecConstantOperation:
		return o.useSpecOperation(entry, declared)
	}
	return o.out.Simple(declared.use, declared.typ, declared.useAttrs).Result(), nil
}

func (o *opDecoder) localValue(entry *idEntry) (v *ir.Value, err error) {
	if v = o.values[entry.slot-1]; v == nil {
		v, err = o.placeholder(entry)
		o.values[entry.slot-1] = v
	} else if v.Type() == nil {
		v.SetType(o.ctx.None()) // a void result exists only if it is used
	}
	return v, err
}

// placeholder returns a stand-in for a value of the body.
func (o *opDecoder) placeholder(entry *idEntry) (*ir.Value, error) {
	if !isTyped(entry.Inst) {
		return ir.Placeholder(o.ctx.None()), nil
	}
	t, err := o.typeBefore(entry.Type, entry.Inst)
	return ir.Placeholder(t), o.locate(entry.Inst, err)
}

// define makes v the value of an id, also for the ops that used it early.
func (o *opDecoder) define(entry *idEntry, v *ir.Value) {
	if early := o.values[entry.slot-1]; early != nil {
		v.SetType(early.Type())
		early.ReplaceUsesWith(v)
	}
	o.values[entry.slot-1] = v
}

// localName returns the name of a value or a label.
func (o *opDecoder) localName(entry *idEntry) string {
	name := entry.notes.name()
	if name != "" {
		raise(&o.keepNames)
	}
	return name
}

// create makes the op of an instruction: by its hand-written row if that fits, and else by the grammar's.
func (o *opDecoder) create(p *parsedInst) (*ir.Op, error) {
	row := opdef.ForInstruction(p.grammar)
	if row.Syntax != opdef.SyntaxUniform && !o.fit(row, p) {
		row = opdef.FromGrammar(p.grammar)
	}
	if row.Syntax == opdef.SyntaxUniform {
		if err := o.listArguments(p); err != nil {
			return nil, err
		}
	}
	attrs := p.attrs
	if len(o.attrs) > 0 {
		attrs = o.ctx.DictAttr(append(o.attrs, attrs.Entries()...)...)
	}
	return o.build(row, p, o.valueIDs, attrs)
}

// build makes the op of an instruction whose operands have been shared out.
func (o *opDecoder) build(row *opdef.Row, p *parsedInst, valueIDs []uint32, attrs *ir.Attr) (op *ir.Op, err error) {
	o.operands = o.operands[:0]
	for _, id := range valueIDs {
		v, err := o.value(stream.ID(id))
		if err != nil {
			return nil, err
		}
		o.operands = append(o.operands, v)
	}
	t := p.typ
	if t.Kind() == ir.TypeNone && row.Result.Quantifier != spec.One {
		t = nil
	}
	op = o.out.Simple(row.Info(), t, attrs, o.operands...)
	op.SetLoc(o.loc)
	if p.result != nil {
		o.define(p.result, op.ResultAt(0))
		err = o.annotate(op, row, p.result)
	}
	return op, err
}

func (o *opDecoder) annotate(op *ir.Op, row *opdef.Row, result *idEntry) error {
	if result.notes == nil {
		return nil
	}
	attrs, err := o.decorate(row, op.Attrs(), result.notes)
	if op.Type() == nil || op.Type().Kind() == ir.TypeNone {
		attrs = o.withName(attrs, result.notes)
	} else {
		op.Result().SetName(o.localName(result))
	}
	op.SetAttrs(attrs)
	return err
}

// fit shares out the operands among the fields of a row, into valueIDs and attrs.
// It reports whether every operand has a field, and every field that needs one an operand.
func (o *opDecoder) fit(row *opdef.Row, p *parsedInst) bool {
	o.valueIDs, o.attrs = o.valueIDs[:0], o.attrs[:0]
	rest := p.operands
	for i := range row.Fields {
		field, taken := &row.Fields[i], 0
		switch {
		case field.Type != nil:
			taken = o.fitValues(field, rest)
		case field.Wire == opdef.WireNone:
			continue
		case field.Attr.Kind == ir.AttrArray:
			rest = rest[o.fitWords(field, rest):]
			continue
		case len(rest) > 0:
			if attr := o.fieldAttr(field, rest[0]); attr != nil {
				o.attrs, taken = append(o.attrs, attrEntry(field.Name, attr)), 1
			}
		}
		if taken == 0 && field.Quantifier == spec.One {
			return false
		}
		rest = rest[taken:]
	}
	if row.Opcode == spec.OpGenericCastToPtrExplicit { // the result's type says the last operand
		return len(rest) == 1 && spec.StorageClass(rest[0].word) == p.typ.Storage()
	}
	return len(rest) == 0 && (row.Result.Name != "" || p.typ == nil)
}

func (o *opDecoder) fitValues(field *opdef.Field, operands []rawOperand) (taken int) {
	for _, operand := range operands {
		if !operand.isID() || !o.isValue(operand.id()) || taken == 1 && field.Quantifier != spec.Variadic {
			break
		}
		o.valueIDs = append(o.valueIDs, operand.word)
		taken++
	}
	return taken
}

func (o *opDecoder) fitWords(field *opdef.Field, operands []rawOperand) (taken int) {
	for taken < len(operands) && operands[taken].kind == spec.KindLiteralInteger {
		taken++
	}
	if taken > 0 || field.Quantifier == spec.One {
		o.attrs = append(o.attrs, attrEntry(field.Name, o.wordsAttr(operands[:taken])))
	}
	return taken
}

// isValue is false only for a function, which an op can name but not take as an SSA operand.
// Anything else that is no value is an error, which value reports.
func (o *opDecoder) isValue(id stream.ID) bool {
	return o.binary.Def(id).Opcode != spec.OpFunction
}

func (o *opDecoder) areValues(ids []uint32) bool {
	for _, id := range ids {
		if !o.isValue(stream.ID(id)) {
			return false
		}
	}
	return true
}

// fieldAttr returns an operand as the attribute of a field, or nil if it cannot be that.
func (o *opDecoder) fieldAttr(field *opdef.Field, operand rawOperand) (attr *ir.Attr) {
	switch {
	case operand.isID() == (field.Wire == opdef.WireLiteral):
	case field.Wire == opdef.WireLiteral:
		attr = o.literalAttr(operand)
	case field.Wire == opdef.WireConstant:
		attr = o.constantEnum(field.Attr.Enum, operand)
	default:
		attr, _ = o.inlineArgument(operand.id()) // the grammar's row reports the error
	}
	if attr == nil || !field.Attr.Allows(attr) {
		return nil
	}
	return attr
}

// constantEnum returns the enum that the id of a constant stands for, or nil. An enum is serialized
// as a plain word, which loses nothing of any constant if it is a scope or a memory semantics.
func (o *opDecoder) constantEnum(kind spec.Kind, operand rawOperand) *ir.Attr {
	value, known := o.integer(operand.id())
	if operand.kind == spec.KindIdRef {
		_, known = o.plainWord(operand.id())
	}
	if !known || value > math.MaxUint32 || !kind.Known(uint32(value)) {
		return nil
	}
	return o.ctx.EnumAttr(kind, uint32(value))
}

// listArguments is fit for a row made from the grammar.
func (o *opDecoder) listArguments(p *parsedInst) error {
	o.valueIDs, o.attrs = o.valueIDs[:0], o.attrs[:0]
	arguments, err := o.operandAttrs(p.operands, func(id stream.ID) (*ir.Attr, error) {
		if attr, err := o.inlineInBody(id, p.isRemark); attr != nil || err != nil {
			return attr, err
		}
		o.valueIDs = append(o.valueIDs, uint32(id))
		return o.ctx.UnitAttr(), nil
	})
	if err == nil && len(o.valueIDs) < len(arguments) {
		o.attrs = append(o.attrs, attrEntry(opdef.Arguments, o.ctx.ArrayAttr(arguments...)))
	}
	return err
}

// inlineInBody returns an id as an attribute, or nil if it is to be an SSA operand.
// A remark takes all that it can inline, which keeps it to one line.
func (o *opDecoder) inlineInBody(id stream.ID, isRemark bool) (*ir.Attr, error) {
	entry := o.find(id)
	if entry == nil || entry.scope != idOfModule {
		return nil, nil
	}
	declared, err := o.declarationOf(id)
	if err != nil || declared.use != nil && !isRemark {
		return nil, err
	}
	if entry.Opcode == spec.OpExtInstImport && !isRemark {
		return nil, o.mismatch(id, "a value")
	}
	return o.inlineArgument(id)
}
