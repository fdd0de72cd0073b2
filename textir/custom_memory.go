package textir

import (
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// spirv.GlobalVariable @name initializer(@value) bind(0, 1) built_in("Name") {...} : !spirv.ptr<...>
func readGlobalVariable(r *reader) *ir.Op {
	r.symbolName()
	if r.AcceptText("initializer") {
		r.expect('(', "")
		r.set("initializer", r.attrOfKind(ir.AttrSymbol))
		r.expect(')', "")
	}
	r.variableDecorations()
	r.attrDict()
	r.set("type", r.ctx.TypeAttr(r.colonPointerType()))
	return r.create()
}

func printGlobalVariable(p *printer, op *ir.Op) bool {
	p.symbolName()
	if initializer := p.take("initializer"); initializer != nil {
		p.text(" initializer(")
		p.attr(initializer)
		p.char(')')
	}
	p.variableDecorations(op)
	p.attrDictAndType()
	return isPointerLike(op.Attr("type").Type())
}

// isPointerLike takes in the types of extensions, untyped pointers among them.
func isPointerLike(t *ir.Type) bool {
	return t.Kind() == ir.TypePointer || t.Kind() == ir.TypeInstruction
}

// spirv.Variable init(%value) {...} : !spirv.ptr<f32, Function>
func readVariable(r *reader) *ir.Op {
	if r.AcceptText("init") {
		r.expect('(', "")
		r.draft.uses = append(r.draft.uses, r.use())
		r.expect(')', "")
	}
	r.variableDecorations()
	r.attrDict()
	t := r.colonPointerType()
	if t.Kind() != ir.TypePointer {
		r.failOp(r.draft.offset, "expected spirv.ptr type")
	}
	for _, initializer := range r.draft.uses {
		r.addOperand(initializer, t.Elem())
	}
	r.set("storage_class", r.ctx.EnumAttr(spec.KindStorageClass, uint32(t.Storage())))
	r.addResults(t)
	return r.create()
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

func (r *reader) variableDecorations() {
	if r.AcceptText("bind") {
		r.expect('(', "")
		r.set("descriptor_set", r.attrOfKind(ir.AttrInt))
		r.expect(',', "")
		r.set("binding", r.attrOfKind(ir.AttrInt))
		r.expect(')', "")
	}
	if r.AcceptText("built_in") {
		r.expect('(', "")
		r.set("built_in", r.stringAttr())
		r.expect(')', "")
	}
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

// spirv.CopyMemory "Function" %target, "Input" %source ["Volatile"], ["Aligned", 4] : f32 {...}
func readCopyMemory(r *reader) *ir.Op {
	targetStorage, target := r.storageClass(), r.use()
	r.expect(',', "")
	sourceStorage, source := r.storageClass(), r.use()
	r.memoryAccess("memory_access", "alignment")
	if r.Accept(',') {
		r.memoryAccess("source_memory_access", "source_alignment")
	}
	r.attrDict() // where MLIR prints it; it reads it at the end
	pointee := r.colonType()
	r.attrDict()
	r.addOperand(target, r.pointer(pointee, targetStorage))
	r.addOperand(source, r.pointer(pointee, sourceStorage))
	return r.create()
}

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

// spirv.INTEL.SubgroupBlockWrite "StorageBuffer" %pointer, %value : i32
// MLIR prints it without the storage class, so the pointer's own type must then tell it.
func readBlockWrite(r *reader) *ir.Op {
	var storage *ir.Attr
	if r.Peek() != '%' {
		storage = r.storageClass()
	}
	uses := r.countedUses(2)
	t := r.colonType()
	if storage == nil {
		r.addOperand(uses[0], r.knownType(uses[0]))
	} else {
		r.addOperand(uses[0], r.pointer(t.Scalar(), storage))
	}
	r.addOperand(uses[1], t)
	return r.create()
}

func printBlockWrite(p *printer, op *ir.Op) bool {
	p.char(' ')
	p.operands(op, 0, 2)
	p.colonType(op.Operand(1).Type())
	return isDefinedAbove(op.Operand(0), op)
}

// isDefinedAbove reports whether the block that defines v comes no later in the text than user.
func isDefinedAbove(v *ir.Value, user *ir.Op) bool {
	for ; user != nil && user.Block() != nil && v.Block() != nil; user = user.Parent() {
		if user.Block().Region() == v.Block().Region() {
			return v.Block().Mark <= user.Block().Mark
		}
	}
	return false
}
