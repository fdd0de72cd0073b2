package print

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/internal/stream"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/conventions"
)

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
	var cursor stream.Cursor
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

func (p *printer) literalArgument(cursor *stream.Cursor, kind spec.Kind, a *ir.Attr) bool {
	if !conventions.FitsOperand(kind, a) {
		return false
	}
	if stream.IsEnum(kind) {
		cursor.Enum(kind, a.Enum())
	}
	switch {
	case p.isDeclaration && a.Kind() == ir.AttrString:
		p.sourceLines(a.Text())
	case kind.Category() == spec.CategoryID:
		p.attr(a)
	default:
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
