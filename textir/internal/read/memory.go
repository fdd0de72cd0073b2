package read

import (
	"github.com/spvir/spvir/ir"
	"github.com/spvir/spvir/spec"
)

// spirv.GlobalVariable @name initializer(@value) bind(0, 1) built_in("Name") {...} : !spirv.ptr<...>
// A later MLIR has data_type(f32) after the name, for an untyped pointer.
func readGlobalVariable(r *reader) *ir.Op {
	r.symbolName()
	if r.AcceptText(dataType) {
		r.Expect('(', "")
		r.set(dataType, r.Ctx.TypeAttr(r.ReadType()))
		r.Expect(')', "")
	}
	if r.AcceptText("initializer") {
		r.Expect('(', "")
		r.set("initializer", r.attrOfKind(ir.AttrSymbol))
		r.Expect(')', "")
	}
	r.variableDecorations()
	r.attrDict()
	r.set("type", r.Ctx.TypeAttr(r.colonPointerType()))
	return r.fromLater(r.create())
}

// spirv.Variable init(%value) {...} : !spirv.ptr<f32, Function>
func readVariable(r *reader) *ir.Op {
	if r.AcceptText("init") {
		r.Expect('(', "")
		r.draft.uses = append(r.draft.uses, r.use())
		r.Expect(')', "")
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
	r.set("storage_class", r.Ctx.EnumAttr(spec.KindStorageClass, uint32(t.Storage())))
	r.addResults(t)
	return r.create()
}

func (r *reader) variableDecorations() {
	if r.AcceptText("bind") {
		r.Expect('(', "")
		r.set("descriptor_set", r.attrOfKind(ir.AttrInt))
		r.Expect(',', "")
		r.set("binding", r.attrOfKind(ir.AttrInt))
		r.Expect(')', "")
	}
	if r.AcceptText("built_in") {
		r.Expect('(', "")
		r.set("built_in", r.stringAttr())
		r.Expect(')', "")
	}
}

// spirv.CopyMemory "Function" %target, "Input" %source ["Volatile"], ["Aligned", 4] : f32 {...}
func readCopyMemory(r *reader) *ir.Op {
	targetStorage, target := r.storageClass(), r.use()
	r.Expect(',', "")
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
