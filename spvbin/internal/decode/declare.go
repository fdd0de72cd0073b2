package decode

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/spvir/spvir/dialect"
	"github.com/spvir/spvir/internal/base/limit"
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// A declaration is what an id at module scope stands for.
type declaration struct {
	isType   bool
	typ      *ir.Type     // the type itself, or that of the value; nil for what is neither
	literal  *ir.Attr     // of a plain constant or a string
	set      *spec.ExtSet // of an import that the grammar knows
	isRemark bool         // of an import: its instructions are debug information or otherwise non-semantic

	// use makes the op that stands for the value in a body; it is nil if there is no value.
	use      *ir.OpInfo
	useAttrs *ir.Attr

	weight int // how many scalars or ops each use writes out
	depth  int // how deeply constants nest in it
	used   atomic.Bool
}

// declarationOf returns that of an id at module scope. Most are made in the order of the
// binary; one that is needed earlier, or that was put off, is made here.
func (d *decoder) declarationOf(id stream.ID) (*declaration, error) {
	entry, err := d.entry(id)
	if err != nil {
		return nil, err
	}
	if declared := entry.declared.Load(); declared != nil {
		return declared, nil
	}
	if entry.scope != idOfModule {
		return nil, fmt.Errorf("%s belongs to the body of a function, and cannot be used here", d.binary.DescribeID(id))
	}
	switch {
	case entry.Opcode == spec.OpDecorationGroup:
		return nil, d.mismatch(id, "a value or a type")
	case entry.isPutOff():
		err = d.declareNumber(entry)
	case d.resolving > limit.DependencyNesting:
		return nil, fmt.Errorf("declarations wait for each other more deeply than the nesting limit of %d", limit.DependencyNesting)
	default:
		d.resolving++
		err = d.declare(entry)
		d.resolving--
	}
	return entry.declared.Load(), d.locate(entry.Inst, err)
}

// isPutOff picks the constants that are declared when first used, perhaps by a body. Most of
// those in a module of weights are only ever read as elements.
func (e *idEntry) isPutOff() bool { return e.Opcode == spec.OpConstant && e.notes == nil }

// declarationBefore is declarationOf for an operand of an instruction.
// Only a pointer type may come after its use.
func (d *decoder) declarationBefore(id stream.ID, user *stream.Inst) (*declaration, error) {
	if entry := d.find(id); entry != nil && entry.At >= user.At && !declaresPointer(entry.Opcode) {
		return nil, fmt.Errorf("%s is used before it is defined", d.binary.DescribeID(id))
	}
	return d.declarationOf(id)
}

// declarationBy is declarationOf for an id that a certain instruction must define.
func (d *decoder) declarationBy(id stream.ID, opcode spec.Opcode) (*declaration, error) {
	if entry := d.find(id); entry != nil && entry.Opcode != opcode {
		return nil, d.mismatch(id, "an "+opcode.String())
	}
	return d.declarationOf(id)
}

func (d *decoder) typeBefore(id stream.ID, user *stream.Inst) (*ir.Type, error) {
	if entry := d.find(id); entry != nil && entry.At < user.At {
		if declared := entry.declared.Load(); declared != nil && declared.isType && declared.typ.Kind() != ir.TypeFunction {
			return declared.typ, nil
		}
	}
	declared, err := d.declarationBefore(id, user)
	if err != nil {
		return nil, err
	}
	if !declared.isType {
		return nil, d.mismatch(id, "a type")
	}
	if declared.typ.Kind() == ir.TypeFunction && d.binary.Def(id).Opcode == spec.OpTypeGraphARM && user.Opcode != spec.OpGraphARM {
		return nil, d.mismatch(id, "the type of a value")
	}
	return declared.typ, nil
}

// valueBefore is declarationBefore for an id that must be a constant or a variable.
func (d *decoder) valueBefore(id stream.ID, user *stream.Inst) (*declaration, error) {
	declared, err := d.declarationBefore(id, user)
	if err == nil && declared.use == nil {
		return nil, d.mismatch(id, "a constant")
	}
	return declared, err
}

// inlineArgument returns an id as an element of opdef.Arguments, or nil if it would first
// need a symbol.
func (d *decoder) inlineArgument(id stream.ID) (*ir.Attr, error) {
	if entry := d.find(id); entry != nil && entry.symbol() != nil && !d.isImport(id) {
		return entry.symbol(), nil
	}
	declared, err := d.declarationOf(id)
	switch {
	case err != nil:
		return nil, err
	case d.binary.Def(id).Opcode == spec.OpTypeGraphARM:
		return nil, d.mismatch(id, "a value or its type")
	case declared.isType:
		return d.ctx.TypeAttr(declared.typ), nil
	case declared.literal.Kind() == ir.AttrString:
		declared.used.Store(true)
		return declared.literal, nil
	case declared.literal != nil && declared.literal.Type() == declared.typ:
		return declared.literal, nil
	}
	return nil, nil
}

// argument is inlineArgument for an op at module scope, where no SSA value can step in.
func (d *decoder) argument(id stream.ID) (*ir.Attr, error) {
	if attr, err := d.inlineArgument(id); attr != nil || err != nil {
		return attr, err
	}
	return d.promote(id)
}

// promote returns the symbol of a value at module scope, and gives it one if it has none.
func (d *decoder) promote(id stream.ID) (*ir.Attr, error) {
	declared, err := d.declarationOf(id)
	if err != nil {
		return nil, err
	}
	entry := d.find(id)
	if entry.symbol() == nil {
		d.makeUpSymbol(entry)
		err = d.placeConstant(entry, declared)
	}
	return entry.symbol(), d.locate(entry.Inst, err)
}

// symbolOf returns the symbol of an id that one of some instructions must define.
func (d *decoder) symbolOf(id stream.ID, definers ...spec.Opcode) (*ir.Attr, error) {
	entry, err := d.entry(id)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(definers, entry.Opcode) || entry.symbol() == nil {
		return nil, d.mismatch(id, "an "+definers[0].String()+" at module scope")
	}
	return entry.symbol(), nil
}

// declare makes the declaration of an instruction's result, and its op if it needs one.
func (d *decoder) declare(entry *idEntry) error {
	switch entry.Opcode {
	case spec.OpFunction, spec.OpGraphARM:
		entry.declared.Store(new(declaration))
		return nil
	case spec.OpString, spec.OpExtInstImport:
		return d.declareString(entry)
	case spec.OpTypePointer:
		return d.declarePointer(entry)
	case spec.OpVariable:
		return d.declareVariable(entry)
	case spec.OpConstant, spec.OpConstantTrue, spec.OpConstantFalse, spec.OpConstantNull, spec.OpUndef, spec.OpConstantComposite,
		spec.OpConstantCompositeReplicateEXT, spec.OpGraphConstantARM, spec.OpSpecConstantOp:
		return d.declareConstant(entry)
	case spec.OpSpecConstant, spec.OpSpecConstantTrue, spec.OpSpecConstantFalse:
		return d.declareSpecScalar(entry)
	case spec.OpSpecConstantComposite, spec.OpSpecConstantCompositeReplicateEXT:
		return d.declareSpecComposite(entry)
	}
	if opdef.DeclaresType(entry.Opcode.Instruction()) {
		return d.declareType(entry)
	}
	return d.placeUniform(entry.Inst)
}

func (d *decoder) declareString(entry *idEntry) error {
	operands, err := operandsOf(entry.Inst)
	if err != nil {
		return err
	}
	text := operands[0].text
	declared := &declaration{literal: d.ctx.StringAttr(text)}
	if entry.Opcode == spec.OpExtInstImport {
		declared.isRemark = opdef.IsNonSemanticSet(text) || opdef.IsDebugInfoSet(text)
		if declared.set = spec.FindExtSet(text); declared.set == nil && !opdef.IsNonSemanticSet(text) {
			return fmt.Errorf("unknown extended instruction set %q", text)
		}
		if set := declared.set; set != nil && text != set.Name && opdef.IsNonSemanticSet(text) && d.header.importOf(set) == set.Name && !d.options.Portable {
			d.header.imports = append(d.header.imports, declared.literal)
		}
	}
	if entry.symbol() != nil {
		err = d.placeUniform(entry.Inst)
	}
	entry.declared.Store(declared)
	return err
}

func (d *decoder) declareVariable(entry *idEntry) error {
	p, err := d.parse(entry.Inst, nil)
	if err != nil {
		return err
	}
	if storage := spec.StorageClass(p.operands[0].word); p.typ.Kind() != ir.TypePointer || p.typ.Storage() != storage {
		return fmt.Errorf("the type of the variable must be a pointer into its storage class, %v", storage)
	}
	var initializer *ir.Attr
	if len(p.operands) > 1 {
		if _, err := d.valueBefore(p.operands[1].id(), entry.Inst); err != nil {
			return err
		}
		if initializer, err = d.promote(p.operands[1].id()); err != nil {
			return err
		}
	}
	_, err = d.placeSymbol(opdef.ForOpcode(dialect.OpGlobalVariable), entry, p.typ,
		attrEntry("type", d.ctx.TypeAttr(p.typ)), attrEntry("initializer", initializer))
	return err
}

// placeSymbol creates the op that defines the symbol of an id, through which bodies then reach
// its value. t is nil if there is no value.
func (d *decoder) placeSymbol(row *opdef.Row, entry *idEntry, t *ir.Type, attrs ...ir.NamedAttr) (*ir.Op, error) {
	declared := &declaration{typ: t, weight: 1}
	switch {
	case entry.IsVariable():
		declared.use, declared.useAttrs = dialect.Info(dialect.OpAddressOf), d.ctx.With(nil, "variable", entry.symbol())
	case t != nil:
		declared.use, declared.useAttrs = dialect.Info(dialect.OpReferenceOf), d.ctx.With(nil, "spec_const", entry.symbol())
	}
	entry.declared.Store(declared)
	dict, err := d.symbolAttrs(row, entry, attrs...)
	if err != nil {
		return nil, err
	}
	op := d.place(entry.Inst, row.Info(), dict)
	return op, d.locateInSource(op, entry)
}

// placeUniform creates an op at module scope that simply lists its instruction's operands.
func (d *decoder) placeUniform(inst *stream.Inst) error {
	p, err := d.parse(inst, nil)
	if err != nil {
		return err
	}
	if p.grammar.Set() != nil && !p.isRemark {
		return errors.New("only a non-semantic or debug instruction can be outside a function")
	}
	arguments, err := d.operandAttrs(p.operands, d.argument)
	if err != nil {
		return err
	}
	row, attrs := opdef.FromGrammar(p.grammar), append([]ir.NamedAttr(nil), p.attrs.Entries()...)
	if len(arguments) > 0 {
		attrs = append(attrs, attrEntry(opdef.Arguments, d.ctx.ArrayAttr(arguments...)))
	}
	if p.result == nil {
		d.place(inst, row.Info(), d.ctx.DictAttr(attrs...))
		return nil
	}
	if p.typ.Kind() == ir.TypeNone {
		p.typ = nil
	} else if p.typ != nil {
		attrs = append(attrs, attrEntry("type", d.ctx.TypeAttr(p.typ)))
	}
	_, err = d.placeSymbol(row, p.result, p.typ, attrs...)
	return err
}
