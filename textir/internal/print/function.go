package print

import (
	"slices"

	"github.com/spvir/spvir/internal/opdef"
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
	"github.com/spvir/spvir/textir/internal/conventions"
)

func printFunction(p *printer, op *ir.Op) bool {
	if op.Opcode() == opdef.OpFuncFunc && slices.Contains(conventions.Visibilities, op.Attr("sym_visibility").Text()) {
		p.char(' ')
		p.text(p.take("sym_visibility").Text())
	}
	p.symbolName()
	typ, entry := p.take("function_type").Type(), op.Body()
	argAttrs, resultAttrs := p.take("arg_attrs"), p.take("res_attrs")
	if !hasOneEach(argAttrs, typ.Inputs()) || !hasOneEach(resultAttrs, typ.Results()) || entry != nil && !isEntryOf(typ, entry) {
		return false
	}
	p.parameters(typ.Inputs(), argAttrs, entry)
	p.functionResults(typ.Results(), resultAttrs)
	if op.Opcode() == spec.OpFunction && p.isDeclaration && entry != nil && op.Attr("function_control").Enum() == 0 {
		p.take("function_control")
	} else if op.Opcode() == spec.OpFunction {
		p.char(' ')
		p.quotedEnum(p.take("function_control"))
	}
	p.keywordAttrDict()
	return entry == nil || p.body(op, entryImplied)
}

func hasOneEach(dicts *ir.Attr, types []*ir.Type) bool {
	return dicts == nil || len(dicts.Elems()) == len(types)
}

// isEntryOf reports whether a signature says all there is to say of the arguments of a block.
func isEntryOf(function *ir.Type, entry *ir.Block) bool {
	return entry.First() != nil && slices.EqualFunc(entry.Args(), function.Inputs(), func(arg *ir.Value, t *ir.Type) bool {
		return arg.Type() == t && arg.Attrs() == nil
	})
}

func elemAt(array *ir.Attr, i int) *ir.Attr {
	if array == nil {
		return nil
	}
	return array.Elems()[i]
}

// parameters prints a list in parentheses, with the names of the arguments of entry if there is one.
func (p *printer) parameters(types []*ir.Type, dicts *ir.Attr, entry *ir.Block) {
	p.char('(')
	for i, t := range types {
		p.comma(i)
		if entry != nil {
			p.argument(entry.Args()[i], elemAt(dicts, i))
		} else {
			p.typ(t)
			p.dict(elemAt(dicts, i).Entries())
		}
	}
	p.char(')')
}

func (p *printer) functionResults(types []*ir.Type, dicts *ir.Attr) {
	if len(types) == 0 {
		return
	}
	p.text(" -> ")
	if len(types) == 1 && types[0].Kind() != ir.TypeFunction && len(elemAt(dicts, 0).Entries()) == 0 {
		p.typ(types[0])
	} else {
		p.parameters(types, dicts, nil)
	}
}

func printCall(p *printer, op *ir.Op) bool {
	p.char(' ')
	first := 0
	if op.Opcode() == opdef.OpFuncCallIndirect {
		p.value(op.Operand(0))
		first = 1
	} else {
		p.attr(p.take("callee"))
	}
	p.char('(')
	p.operands(op, first, op.NumOperands())
	p.char(')')
	p.attrDict()
	p.functionalType(op, first)
	return first == 0 || op.Operand(0).Type() == indirectCallType(p.module.Context, op)
}

func indirectCallType(ctx *ir.Context, call *ir.Op) *ir.Type {
	var inputs, results []*ir.Type
	for _, operand := range call.Operands() {
		inputs = append(inputs, operand.Type())
	}
	for _, result := range call.Results() {
		results = append(results, result.Type())
	}
	return ctx.Function(inputs[1:], results)
}
