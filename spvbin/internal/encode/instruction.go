package encode

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// beginInstruction returns the whole instruction that the row of op describes. It ignores
// the result's type and id if the instruction has none.
func (e *encoder) beginInstruction(op *ir.Op, resultType *ir.Type, id uint32) unfinished {
	row := opdef.Of(op)
	if row.Inst == nil || row.Regions > 0 {
		e.failf("unhandled operation serialization: '%s'", op.Name())
		return e.begin(spec.OpUndef, 0, 0)
	}
	start := e.begin(opcodeToWrite(op))
	hasID, typed := stream.Results(row.Inst)
	if typed {
		e.push(e.typeID(resultType))
	}
	if hasID {
		e.push(id)
	}
	if row.Inst.Set() != nil {
		name := opdef.ImportOf(op)
		if name != row.Inst.Set().Name && spec.FindExtSet(name) != row.Inst.Set() {
			e.failf("%q is no version of the set %s", name, row.Inst.Set().Name)
		}
		e.push(e.importID(name))
		e.push(uint32(row.Inst.Opcode))
	}
	e.pushOperands(op)
	return start
}

// encodeBare writes an op whose operands are all of its instruction's. Its result has an id, or is absent.
func (e *encoder) encodeBare(op *ir.Op, inst *spec.Instruction, id uint32, section outSection) {
	start := unfinished(len(e.stack))
	switch {
	case inst.Set() != nil:
		t, imported := e.typeID(op.Type()), e.importID(opdef.ImportOf(op))
		e.stack = append(e.stack, uint32(spec.OpExtInst), t, id, imported, uint32(inst.Opcode))
	case id != 0:
		t := e.typeID(op.Type())
		e.stack = append(e.stack, uint32(inst.Opcode), t, id)
	default:
		e.push(uint32(inst.Opcode))
	}
	for i := range op.NumOperands() {
		e.push(e.valueID(op.Operand(i)))
	}
	if e.keepNames || e.positions {
		e.moveToLineOf(op, section)
	}
	e.finish(section, start)
}

// opcodeToWrite returns the opcode of the instruction that op is, or 0.
func opcodeToWrite(op *ir.Op) spec.Opcode {
	switch inst := opdef.Of(op).Inst; {
	case inst == nil:
		return 0
	case inst.Set() == nil && inst.Opcode != spec.OpExtInst:
		return inst.Opcode
	case op.Attr(opdef.ForwardRefs) != nil:
		return spec.OpExtInstWithForwardRefsKHR
	}
	return spec.OpExtInst
}

func (e *encoder) pushOperands(op *ir.Op) {
	if row := opdef.Of(op); row.Syntax == opdef.SyntaxUniform {
		e.pushArguments(row.Inst, op.Attr(opdef.Arguments).Elems(), op)
	} else {
		e.pushFields(row, op)
	}
	if op.Opcode() == spec.OpGenericCastToPtrExplicit && opdef.Of(op).InMLIR {
		e.push(uint32(op.Type().Storage())) // MLIR's op leaves it to the type
	}
}

// pushFields pushes the operands of an op with a hand-written row.
func (e *encoder) pushFields(row *opdef.Row, op *ir.Op) {
	first, next := len(e.stack), 0
	needed := first // the stack's height without the empty masks at its top
	hasEnums := false
	for i := range row.Fields {
		field, before := &row.Fields[i], len(e.stack)
		var value *ir.Attr
		if field.Wire != opdef.WireNone {
			value = op.Attr(field.Name)
		}
		switch {
		case field.Attr == nil:
			count := 1
			if field.Quantifier != spec.One {
				count = op.NumOwnOperands() - row.Shape().Required
			}
			for end := next + count; next < end; next++ {
				e.push(e.valueID(op.Operand(next)))
			}
		case value != nil:
			e.pushField(field.Wire, value)
			hasEnums = hasEnums || field.Wire == opdef.WireLiteral && field.Attr.Kind == ir.AttrEnum
		case field.Wire == opdef.WireLiteral && field.Attr.Enum.Category() == spec.CategoryBitEnum:
			e.push(0) // in case more follows
			continue
		}
		if len(e.stack) > before {
			hasEnums = hasEnums || before > needed
			needed = len(e.stack)
		}
	}
	lacksMask := len(e.stack) > needed && row.Inst.Operands[len(row.Inst.Operands)-1].Quantifier == spec.One
	e.stack = e.stack[:needed]
	if hasEnums || lacksMask {
		e.checkWords(row.Inst, e.stack[first:])
	}
}

func (e *encoder) pushField(wire opdef.Wire, value *ir.Attr) {
	switch {
	case value.Kind() == ir.AttrArray:
		for _, elem := range value.Elems() {
			e.pushField(wire, elem)
		}
	case wire == opdef.WireConstant:
		e.push(e.wordID(value.Enum()))
	case wire == opdef.WireID:
		e.push(e.argumentID(value, mayBeForward))
	default:
		e.push(uint32(value.Int()))
	}
}

// checkWords makes sure that each enum among operands of one word each has its parameters.
func (e *encoder) checkWords(inst *spec.Instruction, words []uint32) {
	walk := operandWalk{Cursor: e.spareCursor, encoder: e, inst: inst}
	walk.Reset(inst.Operands)
	for _, word := range words {
		walk.enum(walk.next(), word)
	}
	walk.end()
	e.spareCursor = walk.Cursor
}

// An operandWalk follows the grammar of one instruction, and reports where its operands do not.
type operandWalk struct {
	stream.Cursor
	encoder   *encoder
	inst      *spec.Instruction
	lastEnum  spec.Kind
	lastValue uint32
}

func (w *operandWalk) next() spec.Kind {
	kind := w.Next()
	if kind == spec.KindNone {
		w.encoder.failf("too many operands for %s", w.subject())
	}
	return kind
}

func (w *operandWalk) enum(kind spec.Kind, value uint32) {
	if !stream.IsEnum(kind) {
		return
	}
	if !w.Enum(kind, value) {
		w.encoder.failf("%v has no value %d", kind, value)
	}
	w.lastEnum, w.lastValue = kind, value
}

func (w *operandWalk) end() {
	if missing := w.Missing(); missing != nil {
		w.encoder.failf("too few operands for %s: '%s' is missing", w.subject(), missing.Name)
	}
}

func (w *operandWalk) subject() string {
	if w.lastEnum == spec.KindNone {
		return w.inst.Name
	}
	return w.inst.Name + " with " + string(w.lastEnum.Append(nil, w.lastValue))
}

// pushArguments pushes operands that are listed as in [opdef.Arguments]. The op, whose values
// the units stand for, is nil for a type.
func (e *encoder) pushArguments(inst *spec.Instruction, args []*ir.Attr, op *ir.Op) {
	walk := operandWalk{encoder: e, inst: inst}
	walk.Reset(inst.Operands)
	used, values, order := 0, 0, definedFirst
	if op != nil {
		values, order = op.NumOwnOperands(), referenceOrderOf(op)
	}
	for i := 0; e.err == nil && (i < len(args) || used < values); i++ {
		switch kind := walk.next(); {
		case i >= len(args) || args[i].Kind() == ir.AttrUnit:
			if kind.Category() != spec.CategoryID || used == values {
				e.failf("expected %s attribute as operand #%d of %s", opdef.DescribeOperand(kind), i, inst.Name)
				return
			}
			e.push(e.valueID(op.Operand(used)))
			used++
		case !opdef.FitsOperand(kind, args[i]):
			e.failf("expected %s attribute as operand #%d of %s", opdef.DescribeOperand(kind), i, inst.Name)
		case i == 0 && inst == spec.OpExtInst.Instruction() && args[i].Kind() == ir.AttrString:
			if !opdef.IsNonSemantic(op) {
				e.failf("the set %q is not a NonSemantic one, so its instructions must be written by name", args[i].Text())
			}
			e.push(e.importID(args[i].Text()))
		default:
			e.pushArgument(kind, args[i], order)
			walk.enum(kind, args[i].Enum())
		}
	}
	walk.end()
}

// pushArgument pushes an attribute that fits an operand of the given kind.
func (e *encoder) pushArgument(kind spec.Kind, arg *ir.Attr, order referenceOrder) {
	switch {
	case kind.Category() == spec.CategoryID:
		e.push(e.argumentID(arg, order))
	case kind == spec.KindLiteralString:
		e.pushText(arg.Text())
	default:
		e.push(uint32(arg.Int()))
	}
}

func (e *encoder) argumentID(arg *ir.Attr, order referenceOrder) uint32 {
	switch arg.Kind() {
	case ir.AttrSymbol:
		return e.symbolID(arg.Text(), order)
	case ir.AttrString:
		return e.stringID(arg.Text())
	case ir.AttrType:
		return e.typeID(arg.Type())
	}
	return e.constantID(e.typeOfConstant(arg), arg)
}
