package print

import (
	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/conventions"
)

func printModule(p *printer, op *ir.Op) bool {
	p.symbolName()
	for _, name := range [...]string{"addressing_model", "memory_model"} {
		p.char(' ')
		p.enumName(p.take(name))
	}
	if triple := p.take("vce_triple"); triple != nil {
		p.text(" requires ")
		p.attr(triple)
	}
	p.keywordAttrDict()
	return conventions.HasPlainBody(op) && p.body(op, entryImplied)
}

func printForeignModule(p *printer, op *ir.Op) bool {
	p.symbolName()
	if op.Opcode() == opdef.OpGPUModule && op.Attr("targets") != nil {
		p.char(' ')
		p.attr(p.take("targets"))
	}
	p.keywordAttrDict()
	return conventions.HasPlainBody(op) && p.body(op, entryImplied)
}

func printEntryPoint(p *printer, op *ir.Op) bool {
	p.char(' ')
	if op.Opcode() == spec.OpEntryPoint {
		p.quotedEnum(p.take("execution_model"))
		p.char(' ')
	}
	p.attr(p.take("fn"))
	if name := p.take("name"); name != nil {
		p.text(" as ")
		p.quoted(name.Text())
	}
	p.commaValues(p.take("interface"))
	return true
}

func printExecutionMode(p *printer, op *ir.Op) bool {
	p.char(' ')
	p.attr(p.take("fn"))
	p.char(' ')
	p.quotedEnum(p.take("execution_mode"))
	values := p.take("values")
	if op.Opcode() == spec.OpExecutionMode {
		p.commaValues(values)
		return true
	}
	p.char(' ')
	p.attrList(values)
	return values.Len() > 0
}
