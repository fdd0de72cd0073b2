package print

import (
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/textir/internal/conventions"
)

func printGlobalVariable(p *printer, op *ir.Op) bool {
	p.symbolName()
	if initializer := p.take("initializer"); initializer != nil {
		p.text(" initializer(")
		p.attr(initializer)
		p.char(')')
	}
	p.variableDecorations(op)
	p.attrDictAndType()
	return conventions.IsPointerLike(op.Attr("type").Type())
}

func printVariable(p *printer, op *ir.Op) bool {
	t := op.Type()
	if t.Kind() != ir.TypePointer || p.take("storage_class").Enum() != uint32(t.Storage()) {
		return false
	}
	if op.NumOperands() > 0 {
		p.text(" init(")
		p.value(op.Operand(0))
		p.char(')')
	}
	p.variableDecorations(op)
	p.attrDict()
	p.colonType(t)
	return op.NumOperands() == 0 || op.Operand(0).Type() == t.Elem()
}

func (p *printer) variableDecorations(op *ir.Op) {
	if i32 := p.module.Context.I32(); isIntOf(i32, op.Attr("descriptor_set")) && isIntOf(i32, op.Attr("binding")) {
		p.text(" bind(")
		p.attrValue(p.take("descriptor_set"))
		p.text(", ")
		p.attrValue(p.take("binding"))
		p.char(')')
	}
	if op.Attr("built_in").Kind() == ir.AttrString {
		p.text(" built_in(")
		p.quoted(p.take("built_in").Text())
		p.char(')')
	}
}

func isIntOf(t *ir.Type, a *ir.Attr) bool { return a.Kind() == ir.AttrInt && a.Type() == t }

// printCopyMemory has the stray blanks and the comma that MLIR prints.
func printCopyMemory(p *printer, op *ir.Op) bool {
	pointee := plainPointee(op.Operand(0).Type())
	if pointee == nil || pointee != plainPointee(op.Operand(1).Type()) {
		return false
	}
	p.char(' ')
	for i, pointer := range op.Operands() {
		p.comma(i)
		p.char(' ')
		p.storageOf(pointer.Type())
		p.char(' ')
		p.value(pointer)
	}
	access, sourceAccess := p.take("memory_access"), p.take("source_memory_access")
	fits := p.memoryAccess(access, p.take("alignment"))
	if access == nil || sourceAccess != nil {
		p.text(", ")
	}
	fits = p.memoryAccess(sourceAccess, p.take("source_alignment")) && fits
	p.attrDict()
	p.colonType(pointee)
	return fits
}

func printBlockWrite(p *printer, op *ir.Op) bool {
	p.char(' ')
	p.operands(op, 0, 2)
	p.colonType(op.Operand(1).Type())
	return p.isDefinedAbove(op.Operand(0), op)
}

// isDefinedAbove reports whether the block that defines v comes no later in the text than user.
func (p *printer) isDefinedAbove(v *ir.Value, user *ir.Op) bool {
	for ; user != nil && user.Block() != nil && v.Block() != nil; user = user.Parent() {
		if user.Block().Region() == v.Block().Region() {
			return p.names.Place(v.Block()) <= p.names.Place(user.Block())
		}
	}
	return false
}
