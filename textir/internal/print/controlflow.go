package print

import (
	"strconv"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir/internal/conventions"
)

func printBranch(p *printer, op *ir.Op) bool {
	p.char(' ')
	p.target(&op.Edges()[0])
	p.attrDict()
	return true
}

func printConditional(p *printer, op *ir.Op) bool {
	p.char(' ')
	p.value(op.Operand(0))
	if weights := p.take("branch_weights"); weights != nil {
		if weights.Len() != 2 {
			return false
		}
		p.text(" [")
		p.attrValue(weights.Elems()[0])
		p.text(", ")
		p.attrValue(weights.Elems()[1])
		p.char(']')
	}
	for i := range op.Edges() {
		p.text(", ")
		p.target(&op.Edges()[i])
	}
	return op.Operand(0).Type() == p.module.Context.Bool()
}

func printSwitch(p *printer, op *ir.Op) bool {
	t, literals, cases := op.Operand(0).Type(), p.take("literals"), op.Edges()[1:]
	if literals == nil && len(cases) > 0 || literals != nil && (literals.Len() != int64(len(cases)) || literals.Type().Elem() != t) {
		return false
	}
	p.char(' ')
	p.value(op.Operand(0))
	p.colonType(t)
	p.text(", [\n")
	p.indent(p.depth + 1)
	p.text("default: ")
	p.target(&op.Edges()[0])
	for i := range cases {
		p.text(",\n")
		p.indent(p.depth + 1)
		p.buf = strconv.AppendUint(p.buf, literals.BitsAt(int64(i)), 10)
		p.text(": ")
		p.target(&cases[i])
	}
	if len(cases) > 0 {
		p.char('\n')
		p.indent(p.depth)
	}
	p.char(']')
	p.attrDict()
	return t.Kind() == ir.TypeInt
}

func printConstruct(p *printer, op *ir.Op) bool {
	p.control(op)
	if op.NumResults() > 0 {
		p.text(" -> ")
		p.resultTypes(op)
	}
	return p.body(op, entryUnsaid)
}

func printMarker(p *printer, op *ir.Op) bool {
	p.char(' ')
	for i := range op.Edges() {
		p.comma(i)
		p.label(op.Edges()[i].Block())
	}
	p.control(op)
	return true
}

func (p *printer) control(op *ir.Op) {
	field, hasParameters := conventions.ControlFields(opdef.Of(op))
	var parameters *ir.Attr
	if hasParameters {
		parameters = p.take("parameters")
	}
	if control := p.take(field.Name); control.Enum() != 0 || parameters.Len() > 0 {
		p.text(" control(")
		p.enumName(control)
		p.commaValues(parameters)
		p.char(')')
	}
}
