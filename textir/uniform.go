package textir

import (
	"slices"
	"strings"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// uniform reads an op that lists the operands of its instruction in order.
func (r *reader) uniform() *ir.Op {
	if !r.atSymbolDefinition() {
		r.arguments(r.moreOnLine())
		r.attrDict()
		r.uniformTypes()
		return r.create()
	}
	r.symbolName()
	r.expect('(', "")
	r.arguments(r.Peek() != ')')
	r.expect(')', "")
	r.attrDict()
	if r.Accept(':') {
		r.set("type", r.ctx.TypeAttr(r.readType()))
	}
	if uses := r.draft.uses; len(uses) > 0 {
		r.failOp(int(uses[0].offset), "defines a symbol, and so cannot use a value")
	}
	return r.create()
}

func (r *reader) atSymbolDefinition() bool {
	if r.Peek() != '@' {
		return false
	}
	ahead := r.Scanner
	ahead.Scan()
	return ahead.Peek() == '('
}

// moreOnLine reports whether an operand follows the name of the op. Where all operands are
// optional, only the end of the line tells the first one from the next op.
func (r *reader) moreOnLine() bool {
	ahead := r.Scanner
	return !strings.Contains(r.text[r.draft.offset:r.Offset()], "\n") &&
		strings.IndexByte("\x00{}:^", r.Peek()) < 0 && !ahead.AcceptText("loc") && !ahead.AcceptText("->")
}

func (r *reader) arguments(present bool) {
	var cursor opdef.Cursor
	cursor.Reset(r.draft.row.Inst.Operands)
	unit, arguments := r.unit(), make([]*ir.Attr, 0, 16)
	for more := cursor.Missing() != nil || present && cursor.More(); more; more = r.Accept(',') {
		if !cursor.More() {
			r.failOp(r.Offset(), "has more operands than the %d that it takes", len(arguments))
		}
		arguments = append(arguments, r.argument(&cursor))
	}
	if missing := cursor.Missing(); missing != nil {
		r.failBefore(r.Offset(), "expected ',' and a further operand of kind %s", missing.Kind)
	}
	if slices.ContainsFunc(arguments, func(a *ir.Attr) bool { return a != unit }) {
		r.set(opdef.Arguments, r.ctx.ArrayAttr(arguments...))
	}
}

// unit stands for a value among the arguments.
func (r *reader) unit() *ir.Attr {
	if r.unitAttr == nil {
		r.unitAttr = r.ctx.UnitAttr()
	}
	return r.unitAttr
}

func (r *reader) argument(cursor *opdef.Cursor) *ir.Attr {
	switch kind, offset := cursor.Next(), r.Offset(); {
	case opdef.IsEnum(kind):
		enum := r.readEnum(kind)
		cursor.Enum(kind, enum.Enum())
		return enum
	case kind == spec.KindLiteralString, kind.Category() == spec.CategoryID && r.Peek() == '"':
		return r.stringAttr()
	case kind == spec.KindLiteralFloat:
		return r.readAttr(r.ctx.Float(32))
	case kind.Category() != spec.CategoryID:
		return r.attrOfKind(ir.AttrInt)
	case r.Peek() == '%':
		r.draft.uses = append(r.draft.uses, r.use())
		return r.unit()
	default:
		id := r.readAttr(nil)
		if !fitsOperand(kind, id) {
			r.failOp(offset, "expected a value, a symbol, a type, a constant or a string")
		}
		return id
	}
}

// uniformTypes reads the types of the values and of the result. One type can stand for all.
func (r *reader) uniformTypes() {
	d := &r.draft
	if len(d.uses) == 0 && !d.bound && r.Peek() != ':' {
		return
	}
	r.expect(':', "")
	offset, types := r.Offset(), make([]*ir.Type, 0, 8)
	if r.Peek() != '-' {
		types = r.typeList(types)
	}
	switch {
	case r.AcceptText("->"):
		r.addResults(r.readType())
	case len(types) == 1 && (d.bound || len(d.uses) != 1):
		if d.bound || len(d.uses) == 0 {
			r.addResults(types[0])
		}
		for _, u := range d.uses {
			r.addOperand(u, types[0])
		}
		return
	}
	d.operands = r.resolveAll(d.operands, d.uses, types, offset)
}

// fitsOperand reports whether the uniform syntax can spell a for an operand of a kind.
func fitsOperand(kind spec.Kind, a *ir.Attr) bool {
	switch {
	case opdef.IsEnum(kind):
		return a.EnumKind() == kind
	case kind == spec.KindLiteralString:
		return a.Kind() == ir.AttrString
	case kind == spec.KindLiteralFloat:
		return a.Kind() == ir.AttrFloat && a.Type() == a.Type().Context().Float(32)
	case kind.Category() == spec.CategoryLiteral:
		return a.Kind() == ir.AttrInt && a.Type() == a.Type().Context().I32()
	}
	return kind.Category() == spec.CategoryID &&
		(a.Type() != nil || a.Kind() == ir.AttrSymbol || a.Kind() == ir.AttrString || a.Kind() == ir.AttrArray)
}

func (p *printer) uniform(op *ir.Op, row *opdef.Row) bool {
	arguments, symbol := p.take(opdef.Arguments), p.take("sym_name")
	if symbol == nil {
		fits := p.arguments(op, row, arguments, " ")
		p.attrDict()
		p.uniformTypes(op)
		return fits
	}
	typ := p.take("type")
	p.char(' ')
	p.symbol(symbol.Text())
	p.char('(')
	fits := p.arguments(op, row, arguments, "")
	p.char(')')
	p.attrDict()
	if typ != nil {
		p.colonType(typ.Type())
	}
	return fits && op.NumOperands()+op.NumResults() == 0
}

func (p *printer) arguments(op *ir.Op, row *opdef.Row, arguments *ir.Attr, separator string) bool {
	var cursor opdef.Cursor
	cursor.Reset(row.Inst.Operands)
	count, values := op.NumOperands(), 0
	if arguments != nil {
		count = len(arguments.Elems())
	}
	for i := range count {
		p.text(separator)
		separator = ", "
		switch kind := cursor.Next(); {
		case arguments != nil && arguments.Elems()[i].Kind() != ir.AttrUnit:
			if !p.literalArgument(&cursor, kind, arguments.Elems()[i]) {
				return false
			}
		case kind.Category() == spec.CategoryID && values < op.NumOperands():
			p.value(op.Operand(values))
			values++
		default:
			return false
		}
	}
	return values == op.NumOperands() && cursor.Missing() == nil
}

func (p *printer) literalArgument(cursor *opdef.Cursor, kind spec.Kind, a *ir.Attr) bool {
	if !fitsOperand(kind, a) {
		return false
	}
	if opdef.IsEnum(kind) {
		cursor.Enum(kind, a.Enum())
	}
	if kind.Category() == spec.CategoryID {
		p.attr(a)
	} else {
		p.attrValue(a)
	}
	return true
}

func (p *printer) uniformTypes(op *ir.Op) {
	alike := op.NumResults() == 1
	for _, operand := range op.Operands() {
		alike = alike && operand.Type() == op.Type()
	}
	switch {
	case alike:
		p.colonType(op.Type())
	case op.NumOperands() > 0:
		p.text(" : ")
		p.operandTypes(op, 0, op.NumOperands())
		if op.NumResults() > 0 {
			p.text(" -> ")
			p.typ(op.Type())
		}
	}
}
